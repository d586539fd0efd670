import type { CaseMetadata } from "../core/case-metadata.ts";
import type { GeneratedCase } from "../core/eval.ts";
import type { Label } from "../core/label.ts";
import type { ReadOptions } from "./read-imports.ts";

export interface ImportRequest extends ReadOptions {
  /** Files of labels or items, or folders of them. */
  readonly paths: readonly string[];
  /** The folder from which documents are copied. By default, that of each file of labels. */
  readonly documents?: string | undefined;
  /** Writes labels whose document is not found, which is enough for `score`. */
  readonly allowMissing?: boolean | undefined;
  /** For the cases that do not say otherwise. Tags are added, and a status holds for all. */
  readonly metadata?: CaseMetadata | undefined;
}

export interface ImportedCase extends Label {
  readonly id: string;
  /** For messages. */
  readonly source: string;
  /** A JSON case's input. */
  readonly input?: unknown;
  /** A document that an item holds. */
  readonly files?: Extract<GeneratedCase, { files: unknown }>["files"];
  /** A document to copy, or one that the dataset has. */
  readonly documentPath?: string | undefined;
}
