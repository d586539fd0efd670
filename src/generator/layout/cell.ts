import type { Result } from "../content/report.ts";
import { widthOf } from "../pdf/fonts.ts";
import { type Alignment, alignedLeft, type Ink, LINE_HEIGHT, Sheet } from "./sheet.ts";

export interface Span {
  readonly text: string;
  readonly ink: Ink;
  readonly results?: readonly Result[];
  /** Follows the span before it with no space. */
  readonly glued?: boolean;
}

export type Line = readonly Span[];

export type Cell = readonly Line[];

/** A span for `text`, or none where there is nothing to print. */
export function spans(text: string | null, ink: Ink, results: readonly Result[] = []): Span[] {
  return text ? [{ text, ink, results }] : [];
}

function spaceBefore(span: Span, index: number): number {
  return index === 0 || span.glued ? 0 : Math.max(widthOf(" ", span.ink), span.ink.size * 0.35);
}

export function lineWidth(line: Line): number {
  return line.reduce(
    (sum, span, index) => sum + spaceBefore(span, index) + widthOf(span.text, span.ink),
    0,
  );
}

function lineHeight(line: Line, fontSize: number): number {
  return (line[0]?.ink.size ?? fontSize) * LINE_HEIGHT;
}

export function cellWidth(cell: Cell): number {
  return Math.max(0, ...cell.map(lineWidth));
}

export function cellHeight(cell: Cell, fontSize: number): number {
  return cell.reduce((sum, line) => sum + lineHeight(line, fontSize), 0);
}

export function drawCell(
  sheet: Sheet,
  cell: Cell,
  at: { x: number; y: number; alignment: Alignment; fontSize: number },
): void {
  let y = at.y;
  for (const line of cell) {
    let x = alignedLeft(at.x, lineWidth(line), at.alignment);
    for (const [index, span] of line.entries()) {
      x += spaceBefore(span, index);
      const { text, ink, results } = span;
      sheet.marks.push({ type: "text", text, ink, results, x, y });
      x += widthOf(text, ink);
    }
    y += lineHeight(line, at.fontSize);
  }
}

/** A cell as a drawing of their own. */
export function cellSheet(cell: Cell, x: number, fontSize: number): Sheet {
  const sheet = new Sheet();
  drawCell(sheet, cell, { x, y: 0, alignment: "left", fontSize });
  sheet.height = cellHeight(cell, fontSize);
  return sheet;
}

/** A span for each word, so that a line may break between them. */
export function words(text: string, ink: Ink, results: readonly Result[] = []): Span[] {
  return text.split(" ").flatMap((word) => spans(word, ink, results));
}

/** Runs spans on as a typist does: one real space between them, and a new line at `width`. */
export function runOn(text: Line, width: number): Cell {
  const lines: Span[][] = [];
  for (const span of text) {
    const line = lines.at(-1);
    const space = span.glued ? [] : [{ text: " ", ink: span.ink, glued: true }];
    const added = [...space, { ...span, glued: true }];
    if (line && (span.glued || lineWidth([...line, ...added]) <= width)) line.push(...added);
    else lines.push([span]);
  }
  return lines;
}
