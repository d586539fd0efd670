import type { Box } from "../../core/box.ts";
import type { DocumentReference, Word } from "../../core/document.ts";
import type { StrategyContext } from "../../core/stage.ts";
import type { PlannedCall, StrategyProfile } from "../../core/strategy.ts";
import { describeDocument } from "../../documents/describe-document.ts";

export interface OcrCell {
  /** Empty for a cell that only keeps its column in place. */
  readonly text: string;
  /** Where the engine places words. `text` is then these joined by spaces. */
  readonly words?: readonly Word[];
}

/** A table's row, or a line of text as one cell. */
export interface OcrLine {
  readonly cells: readonly OcrCell[];
  /** Of the block that it came from, which for a hosted engine is the whole table. */
  readonly box?: Box | undefined;
}

export interface OcrPage {
  /** Counts from 1. */
  readonly page: number;
  readonly markdown: string;
  readonly lines: readonly OcrLine[];
}

/** What every OCR gives, so that any of them goes with any model. */
export interface OcrEngine {
  readonly profile: Partial<StrategyProfile>;
  readonly unusedOptions?: Readonly<Record<string, string>>;
  /** Equal for engines that read alike. */
  readonly identity: unknown;
  /** One entry for each page of the document, in order. */
  read(document: DocumentReference, context: StrategyContext): Promise<OcrPage[]>;
  estimate(document: DocumentReference): Promise<PlannedCall[]>;
}

export const TAKES_NO_PROMPT = "only an OCR model on a compatible server takes a prompt";

export interface OcrOptions {
  /** For PDF pages that are read as images. */
  readonly dpi?: number | undefined;
}

export async function pageNumbersOf(
  document: DocumentReference,
  signal?: AbortSignal,
): Promise<number[]> {
  const { pages } = await describeDocument(document, { signal });
  return pages.map((_, index) => index + 1);
}

export function linesToMarkdown(lines: readonly OcrLine[]): string {
  const rows = lines.map(({ cells }) => cells.map(({ text }) => text.replaceAll("|", "\\|")));
  return rows.map((row) => (row.length > 1 ? `| ${row.join(" | ")} |` : row.join(""))).join("\n");
}
