import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type { DocumentReference } from "../core/document.ts";
import { drain } from "../core/drain.ts";
import type { BenchmarkEvalDefinition, Finding, PageText } from "../core/eval.ts";
import { CaseFailure } from "../core/failure.ts";
import { groupBy } from "../core/group-by.ts";
import { InputError } from "../core/input-error.ts";
import type { Label } from "../core/label.ts";
import { EXPECTS_NOTHING, expectsNothing, labelWarnings } from "../core/label-warnings.ts";
import { describeDocument } from "../documents/describe-document.ts";
import { inspectTextLayer } from "../documents/text-layer.ts";
import { hintAtLabel, readCheckedLabel } from "../runner/plan-cases.ts";
import {
  type Dataset,
  type DatasetCase,
  type DocumentCase,
  labelSource,
  NO_LABEL,
} from "../store/dataset.ts";
import { referToDocument } from "../store/document-reference.ts";
import { hashJson } from "../store/hash.ts";
import { type CaseFacts, type DatasetSummary, summariseDataset } from "./summarise-dataset.ts";

/** Fewer words than this are a scanner's footer or a stamp, and not the report. */
const LEAST_WORDS = 10;

export interface CaseFinding extends Finding {
  readonly caseId: string;
}

export interface DatasetCheck {
  readonly summary: DatasetSummary;
  /** How many values could be looked for in a text layer. */
  readonly valuesSought: number;
  readonly findings: readonly CaseFinding[];
}

interface CheckedInput {
  readonly findings: readonly Finding[];
  readonly inputHash?: string;
  readonly valuesSought?: number;
}

interface CheckedCase extends CaseFacts, CheckedInput {
  readonly id: string;
  readonly truthHash?: string;
  readonly expectsNothing: boolean;
}

function warning(rule: string, message: string): Finding {
  return { severity: "warning", rule, message };
}

function toError(rule: string, error: unknown): Finding {
  if (!(error instanceof InputError || error instanceof CaseFailure)) throw error;
  return { severity: "error", rule, message: error.message };
}

async function readPage(document: DocumentReference, page: number): Promise<PageText> {
  const { words, isOverlay, isMostlyPicture } = await inspectTextLayer(document, page);
  return isOverlay || isMostlyPicture || words.length < LEAST_WORDS ? undefined : words;
}

async function checkDocument(
  definition: BenchmarkEvalDefinition,
  { documentPath }: DocumentCase,
  truth: unknown,
): Promise<CheckedInput> {
  const lint = (pages?: PageText[]): CheckedInput =>
    definition.lintOnPages?.(truth, pages) ?? { findings: [] };
  if (!documentPath) {
    const message =
      'It has no document, so "run" fails it. Put the document beside its truth file.';
    return { findings: [warning("no-document", message), ...lint().findings] };
  }
  try {
    const document = referToDocument(documentPath);
    const { pages } = await describeDocument(document);
    const needsText = definition.lintOnPages && truth !== undefined;
    const texts: PageText[] = [];
    for (const index of pages.keys())
      texts.push(needsText ? await readPage(document, index + 1) : undefined);
    return { inputHash: document.hash, ...lint(texts) };
  } catch (error) {
    return { findings: [toError("document", error), ...lint().findings] };
  }
}

type CheckedLabel = Label & Pick<CheckedCase, "state" | "findings">;

function checkLabel(definition: BenchmarkEvalDefinition, source: DatasetCase): CheckedLabel {
  try {
    const label = readCheckedLabel(definition, source);
    if (label.expectedOutput === undefined) {
      const finding = warning("unlabelled", "It has no labels, and is not scored.");
      const hint = hintAtLabel(source);
      const misnamed = hint ? [warning("misnamed-key", hint)] : [];
      return { ...label, state: "unlabelled", findings: [finding, ...misnamed] };
    }
    const faults = definition.lintTruth?.(definition.truthSchema.parse(label.expectedOutput)) ?? [];
    const input = source.kind === "json" ? source.line.input : undefined;
    const file = source.kind === "json" ? source.path : labelSource(source);
    const ofKeys = labelWarnings(definition, label.expectedOutput, input);
    const findings = [
      ...faults.map((message) => warning("truth", message)),
      ...ofKeys
        .filter(({ rule }) => rule === "misnamed-key")
        .map(({ rule, message }) => warning(rule, `${basename(file)}: ${message}`)),
    ];
    if (label.metadata.status === "draft") {
      const finding = warning(
        "draft",
        "Its labels are a draft, and are not scored until verified.",
      );
      return { ...label, state: "draft", findings: [finding, ...findings] };
    }
    if (definition.outlineTruth?.(label.expectedOutput)?.rows === 0) {
      const message = "It is verified with no rows, which says that the document has no results.";
      findings.push(warning("no-rows", message));
    } else {
      findings.push(...ofKeys.filter(({ rule }) => rule !== "misnamed-key"));
    }
    return { ...label, state: "verified", findings };
  } catch (error) {
    return { ...NO_LABEL, state: "broken", findings: [toError("label", error)] };
  }
}

async function checkCase(
  definition: BenchmarkEvalDefinition,
  source: DatasetCase,
): Promise<CheckedCase> {
  const { expectedOutput, metadata, state, findings } = checkLabel(definition, source);
  const input: CheckedInput =
    source.kind === "json"
      ? { inputHash: hashJson(source.line.input), findings: [] }
      : await checkDocument(definition, source, expectedOutput);
  const truthHash = expectedOutput === undefined ? undefined : hashJson(expectedOutput);
  return {
    ...input,
    id: source.id,
    metadata,
    state,
    truthHash,
    expectsNothing: expectsNothing(definition, expectedOutput),
    resultCount: definition.outlineTruth?.(expectedOutput)?.rows,
    findings: [...findings, ...input.findings],
  };
}

function findDuplicates(cases: readonly CheckedCase[], noun: string): CaseFinding[] {
  const groups = groupBy(
    cases.filter(({ inputHash }) => inputHash),
    ({ inputHash }) => inputHash,
  );
  return [...groups.values()].flatMap(([first, ...copies]) =>
    copies.map(({ id, truthHash }): CaseFinding => {
      const disagrees = truthHash && first.truthHash && truthHash !== first.truthHash;
      const message = `It has the same ${noun} as ${first.id}, ${disagrees ? "with other labels" : "which so counts twice"}. Remove one.`;
      return {
        caseId: id,
        severity: disagrees ? "error" : "warning",
        rule: `duplicate-${noun}`,
        message,
      };
    }),
  );
}

function findAllEmpty(cases: readonly CheckedCase[]): CaseFinding[] {
  const verified = cases.filter(({ state }) => state === "verified");
  if (!verified.every((one) => one.expectsNothing)) return [];
  return verified.map(({ id }) => ({ caseId: id, ...warning("unscored", EXPECTS_NOTHING) }));
}

/** Reads every label and document, and goes on past each fault. */
export async function checkDataset(
  definition: BenchmarkEvalDefinition,
  dataset: Dataset,
): Promise<DatasetCheck> {
  const cases: CheckedCase[] = [];
  const jobs = dataset.cases.map((source, index) => async () => {
    cases[index] = await checkCase(definition, source);
  });
  await drain(jobs.values(), availableParallelism());
  return {
    summary: summariseDataset(cases),
    valuesSought: cases.reduce((sum, { valuesSought = 0 }) => sum + valuesSought, 0),
    findings: [
      ...cases.flatMap(({ id, findings }) =>
        findings.map((finding) => ({ caseId: id, ...finding })),
      ),
      ...findAllEmpty(cases),
      ...findDuplicates(cases, dataset.inputKind === "json" ? "input" : "document"),
    ],
  };
}
