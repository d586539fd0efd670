import { basename } from "node:path";
import { isRecord } from "../core/canonical-json.ts";
import type { CaseMetadata } from "../core/case-metadata.ts";
import type { EvalScoring } from "../core/eval.ts";
import { validate } from "../core/validation.ts";
import { compiled } from "../store/compiled-schema.ts";
import {
  type DatasetCase,
  inputKindOf,
  labelSource,
  openDataset,
  readLabel,
} from "../store/dataset.ts";
import { isDirectory } from "../store/document-files.ts";
import { documentStamp, referToDocument } from "../store/document-reference.ts";
import { fileStamp, hashJson } from "../store/hash.ts";
import type { PlannedCase } from "../store/run-format.ts";

export interface Truth {
  readonly hash: string;
  readonly metadata: CaseMetadata;
  /** Checked against the eval's schema. */
  read(): unknown;
}

/** The truth stored with a result. It saves reading a truth file that has not been touched since. */
export interface Snapshot extends Truth {
  readonly labelStamp: string | undefined;
}

export type TruthLookup =
  | { readonly kind: "labelled"; readonly truth: Truth }
  | { readonly kind: "unlabelled" | "input-changed" | "gone" };

/** What a file held when it had this stamp. It saves a long-lived server from reading it again. */
const labelMemory = new Map<string, { stamp: unknown; hash: string; metadata: CaseMetadata }>();
const documentMemory = new Map<string, { stamp: string; hash: string | null }>();

/** A JSON case may say its language in its input alone, and reports slice by it. */
export function withInputLanguage(metadata: CaseMetadata, input: unknown): CaseMetadata {
  const language = isRecord(input) ? input.language : undefined;
  return metadata.language || typeof language !== "string" ? metadata : { ...metadata, language };
}

function documentHash(path: string, stamp: string): string | null {
  const known = documentMemory.get(path);
  if (known?.stamp === stamp) return known.hash;
  let hash: string | null = null;
  try {
    hash = referToDocument(path).hash;
  } catch {
    // A document that can no longer be read is not the one that ran.
  }
  documentMemory.set(path, { stamp, hash });
  return hash;
}

/** A dataset's labels as they are now. Make one for each report, so that it sees every edit. */
export class CurrentTruth {
  readonly #scoring: EvalScoring;
  readonly #cases: ReadonlyMap<string, DatasetCase> | undefined;
  readonly #truths = new Map<string, Truth | undefined>();
  readonly #documentStamps = new Map<string, string>();
  readonly #labelStamps = new Map<string, string | undefined>();
  /** Only the label last read is kept, since it is about to be scored. */
  #lastRead: { source: DatasetCase; data: unknown } | undefined;
  readonly name: string;

  constructor(scoring: EvalScoring, directory: string) {
    this.#scoring = scoring;
    this.name = basename(directory);
    const isThere = isDirectory(directory) && inputKindOf(directory) === scoring.inputKind;
    const cases = isThere ? openDataset(directory, scoring.inputKind).cases : undefined;
    this.#cases = cases && new Map(cases.map((source) => [source.id, source]));
  }

  get isGone(): boolean {
    return this.#cases === undefined;
  }

  sourceOf(caseId: string): DatasetCase | undefined {
    return this.#cases?.get(caseId);
  }

  /** Labels apply to a result only while the input is the one that it was made from. */
  lookUp(
    planned: Pick<PlannedCase, "id" | "inputHash" | "stamp">,
    snapshot?: Snapshot,
  ): TruthLookup {
    const source = this.sourceOf(planned.id);
    if (!source) return { kind: "gone" };
    if (!this.#hasSameInput(source, planned)) return { kind: "input-changed" };
    if (snapshot?.labelStamp && snapshot.labelStamp === this.#labelStamp(source)) {
      return { kind: "labelled", truth: snapshot };
    }
    if (!this.#truths.has(source.id)) this.#truths.set(source.id, this.#identify(source));
    const truth = this.#truths.get(source.id);
    return truth ? { kind: "labelled", truth } : { kind: "unlabelled" };
  }

  #hasSameInput(source: DatasetCase, planned: Pick<PlannedCase, "inputHash" | "stamp">): boolean {
    if (planned.inputHash === null) return true;
    if (source.kind === "json") return hashJson(source.line.input) === planned.inputHash;
    if (!source.documentPath) return false;
    const stamp = this.#documentStamps.get(source.id) ?? documentStamp(source.documentPath);
    this.#documentStamps.set(source.id, stamp);
    return (
      stamp === planned.stamp || documentHash(source.documentPath, stamp) === planned.inputHash
    );
  }

  #labelStamp(source: DatasetCase): string | undefined {
    if (source.kind === "json" || !source.truthPath) return undefined;
    const stamp = this.#labelStamps.get(source.id) ?? fileStamp(source.truthPath);
    this.#labelStamps.set(source.id, stamp);
    return stamp;
  }

  #identify(source: DatasetCase): Truth | undefined {
    const read = (): unknown => this.#read(source);
    const path = source.kind === "document" ? source.truthPath : undefined;
    const stamp = this.#labelStamp(source);
    const known = path ? labelMemory.get(path) : undefined;
    if (known && known.stamp === stamp) return { hash: known.hash, metadata: known.metadata, read };

    const label = readLabel(source);
    if (label.expectedOutput === undefined) return undefined;
    this.#lastRead = { source, data: label.expectedOutput };
    const hash = hashJson(label.expectedOutput);
    const input = source.kind === "json" ? source.line.input : undefined;
    const metadata = withInputLanguage(label.metadata, input);
    if (path) labelMemory.set(path, { stamp, hash, metadata });
    return { hash, metadata, read };
  }

  #read(source: DatasetCase): unknown {
    const last = this.#lastRead;
    const data = last?.source === source ? last.data : readLabel(source).expectedOutput;
    return validate(compiled(this.#scoring.truthSchema), data, labelSource(source));
  }
}
