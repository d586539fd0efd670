import { existsSync } from "node:fs";
import { type CaseFilter, filterCases, tagWarnings } from "../core/case-filter.ts";
import type { EvalScoring, KeyHooks } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { isVerified, type Label } from "../core/label.ts";
import { describeMisnamed } from "../core/label-warnings.ts";
import { findMisnamedKeys } from "../core/misnamed-keys.ts";
import { REMEDIES } from "../core/remedies.ts";
import { shapeOf } from "../core/shape.ts";
import { validate } from "../core/validation.ts";
import { count } from "../report/wording.ts";
import { misnamedLabelKey } from "../store/cases-file.ts";
import { compiled } from "../store/compiled-schema.ts";
import { type Dataset, type DatasetCase, labelSource, readLabel } from "../store/dataset.ts";
import { documentStamp, referToDocument } from "../store/document-reference.ts";
import { hashJson } from "../store/hash.ts";
import type { PlannedCase } from "../store/run-format.ts";

export interface CaseSelection extends CaseFilter {
  /** Run cases that have no verified labels; they are scored once they do. */
  readonly includeUnlabelled?: boolean | undefined;
  /** Run and score against draft labels. */
  readonly includeDrafts?: boolean | undefined;
}

export interface SkippedCase {
  readonly id: string;
  readonly reason: "no truth" | "draft";
  /** Where its label seems to be, if under another key. */
  readonly hint?: string | undefined;
}

export interface CasePlan {
  readonly planned: PlannedCase;
  readonly source: DatasetCase;
}

export function isScorable(label: Label, includeDrafts: boolean | undefined): boolean {
  return includeDrafts ? label.expectedOutput !== undefined : isVerified(label);
}

/** Says where a case that has no label seems to have one under another key. */
export function hintAtLabel(source: DatasetCase): string | undefined {
  if (source.kind !== "json") return undefined;
  const key = misnamedLabelKey(source.line);
  const place = `${source.path}, line ${source.lineNumber}`;
  return key && `${place}: ${describeMisnamed({ key, meant: "expectedOutput" })}`;
}

function checkTruth(scoring: EvalScoring & KeyHooks, truth: unknown, source: string): void {
  const schema = compiled(scoring.truthSchema);
  if (schema.safeParse(truth).success) return;
  const misnamed = findMisnamedKeys(shapeOf(scoring.truthSchema), truth, scoring);
  validate(schema, truth, source, misnamed.map(describeMisnamed).join(" ") || undefined);
}

/** Throws for a broken label or input, naming file, row and field. */
export function readCheckedLabel(scoring: EvalScoring, source: DatasetCase): Label {
  const label = readLabel(source);
  if (label.expectedOutput !== undefined) {
    checkTruth(scoring, label.expectedOutput, labelSource(source));
  }
  if (source.kind === "json") {
    const where = `${source.path}, line ${source.lineNumber}, input`;
    validate(scoring.inputSchema, source.line.input, where, REMEDIES.checkEval);
  }
  return label;
}

/** A document that is missing or refused has no hash. It fails its own case when its turn comes. */
export function identifyInput(source: DatasetCase): Pick<PlannedCase, "inputHash" | "stamp"> {
  if (source.kind === "json") return { inputHash: hashJson(source.line.input) };
  try {
    if (!source.documentPath) return { inputHash: null };
    const stamp = documentStamp(source.documentPath);
    return { inputHash: referToDocument(source.documentPath).hash, stamp };
  } catch (error) {
    if (error instanceof InputError) return { inputHash: null };
    throw error;
  }
}

/** What the strategy is given, and all that it is given. */
export function readInput(scoring: EvalScoring, { planned, source }: CasePlan): unknown {
  if (source.kind === "json") return scoring.inputSchema.parse(source.line.input);
  const path = source.documentPath;
  if (!path || !existsSync(path)) {
    throw new InputError(`The case "${source.id}" has no document. Put it beside its truth file.`);
  }
  const isUntouched = planned.inputHash !== null && documentStamp(path) === planned.stamp;
  const document = referToDocument(
    path,
    isUntouched ? (planned.inputHash ?? undefined) : undefined,
  );
  if (document.hash === planned.inputHash) return document;
  throw new InputError(`${document.name} changed after the run began. Start a new run.`);
}

/** Checks every label before any work, so that a typing error costs nothing. */
export function planCases(
  scoring: EvalScoring,
  dataset: Dataset,
  selection: CaseSelection,
): { cases: CasePlan[]; skipped: SkippedCase[]; warnings: string[] } {
  const candidates = dataset.cases.map((source) => {
    const label = readCheckedLabel(scoring, source);
    const reason: SkippedCase["reason"] = label.expectedOutput === undefined ? "no truth" : "draft";
    const labelled = isScorable(label, selection.includeDrafts);
    return { id: source.id, metadata: { tags: label.metadata.tags }, source, labelled, reason };
  });
  const where = `The dataset "${dataset.name}"`;
  const matching = filterCases(candidates, { ...selection, limit: undefined }, where);
  const isRun = ({ labelled }: { labelled: boolean }): boolean =>
    labelled || selection.includeUnlabelled === true;
  const skipped = matching
    .filter((entry) => !isRun(entry))
    .map(({ id, reason, source }) => ({ id, reason, hint: hintAtLabel(source) }));
  const chosen = matching.filter(isRun).slice(0, selection.limit);
  if (chosen.length === 0) {
    const hint = skipped.find((one) => one.hint)?.hint;
    if (hint) throw new InputError(`${where} has no verified labels. ${hint}`);
    throw new InputError(
      skipped.length > 0
        ? `${where} has no verified labels. Label its ${count(skipped.length, "case")}, ${REMEDIES.includeMore}`
        : `${dataset.directory} has no cases. Put documents in it, each beside its ID.truth.json.`,
    );
  }
  const cases = chosen.map(({ id, source, labelled, metadata }) => ({
    source,
    planned: { id, ...identifyInput(source), labelled, tags: metadata.tags ?? undefined },
  }));
  return { cases, skipped, warnings: tagWarnings(candidates, selection, where) };
}
