import { basename } from "node:path";
import { isRecord } from "../core/canonical-json.ts";
import type { CaseMetadata } from "../core/case-metadata.ts";
import type { EvalScoring } from "../core/eval.ts";
import { messageOf, unlessBroken } from "../core/input-error.ts";
import { type Side, sideOf } from "../core/sides.ts";
import { UPLOADS } from "../core/uploads.ts";
import { validate } from "../core/validation.ts";
import type { SnapshotReason } from "../report/score-case.ts";
import { statusOfCase } from "../store/case-status.ts";
import { compiled } from "../store/compiled-schema.ts";
import {
  type DatasetCase,
  inputKindOf,
  labelSource,
  openDataset,
  openEveryDataset,
  readLabel,
} from "../store/dataset.ts";
import { isDirectory } from "../store/document-files.ts";
import { casesWithDocument, currentDocument, documentStamp } from "../store/document-reference.ts";
import { FileMemo } from "../store/file-memo.ts";
import { fileStamp, hashJson, hashTruth } from "../store/hash.ts";
import type { PlannedCase, RunSummary } from "../store/run-format.ts";
import { readSplitRecord, type SplitRecord } from "../store/split-record.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";

export interface Truth {
  readonly hash: string;
  readonly metadata: CaseMetadata;
  /** Checked against the eval's schema. */
  read(): unknown;
  /** With the keys that the schema may drop. */
  readWritten(): unknown;
}

/** The truth stored with a result. It saves reading a truth file that has not been touched since. */
export interface Snapshot extends Truth {
  readonly labelStamp: string | undefined;
}

type TruthLookup =
  | { readonly kind: "labelled"; readonly truth: Truth }
  /** `metadata` is known where only the eval's schema refuses the label. */
  | { readonly kind: "broken"; readonly problem: string; readonly metadata?: CaseMetadata }
  | { readonly kind: "unlabelled" | "input-changed" | "gone" | "dataset-gone" };

type KnownLabel = Exclude<TruthLookup, { kind: "labelled" }> | Pick<Truth, "hash" | "metadata">;

type Input = Pick<PlannedCase, "id" | "inputHash" | "stamp">;

interface ReadLabel {
  readonly source: DatasetCase;
  readonly truth: unknown;
  readonly written: unknown;
}

const knownLabels = new FileMemo<KnownLabel>();

/** A JSON case may say its language in its input alone, and reports slice by it. */
export function withInputLanguage(metadata: CaseMetadata, input: unknown): CaseMetadata {
  const language = isRecord(input) ? input.language : undefined;
  return metadata.language || typeof language !== "string" ? metadata : { ...metadata, language };
}

/** A dataset's labels as they are now. Make one for each report, so that it sees every edit. */
export class CurrentTruth {
  readonly name: string;
  readonly split: SplitRecord | undefined;
  readonly #scoring: EvalScoring;
  readonly #cases = new Map<string, DatasetCase>();
  /** What applies to every case, when the dataset cannot be opened. */
  readonly #whole: TruthLookup | undefined;
  /** By case id, since every run and repeat of a report asks again. */
  readonly #labels = new Map<string, KnownLabel>();
  readonly #labelStamps = new Map<string, string | undefined>();
  readonly #documentStamps = new Map<string, string>();
  /** Only the label last read is kept, since it is about to be scored. */
  #lastRead: ReadLabel | undefined;

  constructor(scoring: EvalScoring, directory: string) {
    this.#scoring = scoring;
    this.name = basename(directory);
    if (!isDirectory(directory) || inputKindOf(directory) !== scoring.inputKind) {
      this.#whole = { kind: "dataset-gone" };
      return;
    }
    this.split = readSplitRecord(directory);
    try {
      for (const source of openDataset(directory).cases) this.#cases.set(source.id, source);
    } catch (error) {
      this.#whole = { kind: "broken", problem: messageOf(error) };
    }
  }

  sourceOf(caseId: string): DatasetCase | undefined {
    return this.#cases.get(caseId);
  }

  hasTag(tag: string): boolean {
    return [...this.#cases.values()].some((source) => statusOfCase(source).tags?.includes(tag));
  }

  /** As the dataset has it now, so that a split applies to the runs from before it too. */
  sideOf(caseId: string, { kind, truth }: Pick<TruthChoice, "kind" | "truth">): Side | undefined {
    if (!this.split) return undefined;
    const source = kind === "current" ? undefined : this.sourceOf(caseId);
    const now = source && statusOfCase(source);
    return sideOf(now && now.status !== "broken" ? now.tags : truth?.metadata.tags);
  }

  /** For a report, which may be passed on, and so names no folder above the dataset. */
  fileOf(caseId: string): string {
    const source = this.sourceOf(caseId);
    if (source?.kind === "json")
      return `${this.name}/${basename(source.path)} line ${source.lineNumber}`;
    return source?.truthPath ? `${this.name}/${basename(source.truthPath)}` : caseId;
  }

  /** The case, as long as its input is the one that ran. */
  sourceThatRan({ id, inputHash, stamp }: Input): DatasetCase | undefined {
    const source = this.sourceOf(id);
    if (!source || inputHash === null) return source;
    if (source.kind === "json") {
      return hashJson(source.line.input) === inputHash ? source : undefined;
    }
    const path = source.documentPath;
    if (!path) return undefined;
    if (!this.#documentStamps.has(id)) this.#documentStamps.set(id, documentStamp(path));
    if (this.#documentStamps.get(id) === stamp) return source;
    return unlessBroken(() => currentDocument(path).hash) === inputHash ? source : undefined;
  }

  /** Labels apply to a result only while the input is the one that it was made from. */
  lookUp(planned: Input, snapshot?: Snapshot): TruthLookup {
    if (this.#whole) return this.#whole;
    const source = this.sourceThatRan(planned);
    if (!source) return { kind: this.#cases.has(planned.id) ? "input-changed" : "gone" };
    const path = source.kind === "document" ? source.truthPath : undefined;
    const stamp = path && (this.#labelStamps.get(source.id) ?? fileStamp(path));
    this.#labelStamps.set(source.id, stamp);
    if (stamp && snapshot?.labelStamp === stamp) return { kind: "labelled", truth: snapshot };

    const identify = (): KnownLabel => this.#identify(source);
    const label =
      this.#labels.get(source.id) ??
      (path ? knownLabels.get(`${this.#scoring.evalId} ${path}`, stamp, identify) : identify());
    this.#labels.set(source.id, label);
    if ("kind" in label) return label;
    const read = (): unknown => this.#read(source).truth;
    const readWritten = (): unknown => this.#read(source).written;
    return { kind: "labelled", truth: { ...label, read, readWritten } };
  }

  #identify(source: DatasetCase): KnownLabel {
    let metadata: CaseMetadata | undefined;
    try {
      const label = readLabel(source);
      if (label.expectedOutput === undefined) return { kind: "unlabelled" };
      const input = source.kind === "json" ? source.line.input : undefined;
      metadata = withInputLanguage(label.metadata, input);
      this.#check(source, label.expectedOutput);
      return { hash: hashTruth(label.expectedOutput), metadata };
    } catch (error) {
      return { kind: "broken", problem: messageOf(error), metadata };
    }
  }

  #read(source: DatasetCase): ReadLabel {
    if (this.#lastRead?.source === source) return this.#lastRead;
    return this.#check(source, readLabel(source).expectedOutput);
  }

  #check(source: DatasetCase, written: unknown): ReadLabel {
    const truth = validate(compiled(this.#scoring.truthSchema), written, labelSource(source));
    this.#lastRead = { source, truth, written };
    return this.#lastRead;
  }
}

export interface TruthRules {
  readonly truth?: "current" | "snapshot" | undefined;
  readonly includeDrafts?: boolean | undefined;
}

export interface TruthChoice {
  /** A `broken` label stops a command. A page names it, and shows the snapshot if there is one. */
  readonly kind: "current" | "snapshot" | "broken" | "none";
  readonly truth: Truth | undefined;
  /** The dataset's labels are no longer those that the case ran with. */
  readonly truthChanged: boolean;
  /** Why the snapshot stands in. Undefined where it was asked for. */
  readonly snapshotReason?: SnapshotReason | undefined;
  readonly labelProblem?: string | undefined;
  /** The case, or its whole dataset, is gone. */
  readonly removed?: true | undefined;
}

/** Which truth a result is scored against: the dataset's usable label, or else the run's snapshot. */
export function chooseTruth(
  dataset: CurrentTruth,
  planned: PlannedCase,
  snapshot: Snapshot | undefined,
  { truth: wanted, includeDrafts }: TruthRules,
): TruthChoice {
  const label = dataset.lookUp(planned, snapshot);
  const described = label.kind === "labelled" ? label.truth : label;
  const isDraft = "metadata" in described && described.metadata?.status === "draft";
  const found: TruthLookup = isDraft && !includeDrafts ? { kind: "unlabelled" } : label;
  const current = found.kind === "labelled" ? found.truth : undefined;
  const facts = {
    truthChanged: snapshot !== undefined && current !== undefined && current.hash !== snapshot.hash,
    labelProblem: found.kind === "broken" ? found.problem : undefined,
    removed: found.kind === "gone" || found.kind === "dataset-gone" || undefined,
  };
  // A labelled case that never ran has no snapshot, and must still count against its run.
  if (wanted === "snapshot" && (snapshot || !planned.labelled)) {
    return { kind: snapshot ? "snapshot" : "none", truth: snapshot, ...facts };
  }
  if (found.kind === "labelled") return { kind: "current", truth: current, ...facts };
  const kind = found.kind === "broken" ? "broken" : snapshot ? "snapshot" : "none";
  return { kind, truth: snapshot, snapshotReason: snapshot && found.kind, ...facts };
}

/**
 * For a dropped file with no truth of its own: a verified label of the same document elsewhere. It
 * is shown beside the answer, and enters no score of the run.
 */
export function borrowTruth(
  workspace: WorkspaceFolder,
  scoring: EvalScoring,
  run: RunSummary,
  { choice, source }: { choice: TruthChoice; source: DatasetCase | undefined },
): { dataset: string; caseId: string; truth: unknown; side: Side | undefined } | undefined {
  const path = source?.kind === "document" && source.documentPath;
  if (run.dataset !== UPLOADS || choice.kind !== "none" || !path) return undefined;
  const document = unlessBroken(() => currentDocument(path));
  if (!document) return undefined;
  for (const dataset of openEveryDataset(workspace)) {
    for (const { id } of casesWithDocument(dataset, document)) {
      const labels = new CurrentTruth(scoring, dataset.directory);
      const found = chooseTruth(labels, { id, inputHash: null, labelled: true }, undefined, {});
      const side = labels.sideOf(id, found);
      if (found.truth)
        return { dataset: dataset.name, caseId: id, truth: found.truth.read(), side };
    }
  }
  return undefined;
}
