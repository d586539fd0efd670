import type { Edges } from "../../../core/box.ts";
import { groupNeighbours } from "../../../core/group-by.ts";
import { heightOf, unionOfEdges } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { foldText } from "../../../lab/fold-text.ts";
import type { FieldKind } from "./shapes.ts";

/** A stretch of a line that is one thing: a number, a unit, a range, or a word of text. */
export interface Field extends Edges {
  readonly kind: FieldKind;
  readonly text: string;
  /** Fields of one cell share this number. */
  readonly cell: number;
  /** Whether it follows the field before it with no space. */
  readonly isGlued: boolean;
  readonly words: readonly PageWord[];
  /** What it was joined from. */
  readonly parts?: readonly Field[];
}

export const isQuantity = ({ kind }: Field): boolean => kind === "number" || kind === "bound";
export const isRangeShaped = ({ kind }: Field): boolean => kind === "interval" || kind === "bound";

export function partsOf(field: Field): readonly Field[] {
  return field.kind === "text" && field.parts ? field.parts.flatMap(partsOf) : [field];
}

/** One field made of several, with their text as printed. */
export function joinFields(parts: readonly Field[], kind: FieldKind = "text"): Field {
  return {
    ...unionOfEdges(parts),
    kind,
    text: parts
      .map(({ text, isGlued }, index) => (index === 0 || isGlued ? text : ` ${text}`))
      .join(""),
    cell: parts[0]?.cell ?? 0,
    isGlued: parts[0]?.isGlued ?? false,
    words: parts.flatMap((field) => field.words),
    parts,
  };
}

/** In the form that the vocabulary is matched against. */
export function foldedText(fields: readonly Field[]): string {
  return foldText(joinFields(fields).text);
}

export function cellsOf(fields: readonly Field[]): Field[][] {
  return groupNeighbours(fields, (previous, field) => previous.cell === field.cell);
}

/** How far two things are from sharing a left edge, a right edge or a centre. */
export function misalignment(first: Edges, second: Edges): number {
  const [left, right] = [first.left - second.left, first.right - second.right];
  return Math.min(Math.abs(left), Math.abs(right), Math.abs(left + right) / 2);
}

export function overlapAcross(first: Edges, second: Edges): boolean {
  return first.left < second.right && second.left < first.right;
}

export function areAligned(first: Edges, second: Edges): boolean {
  return overlapAcross(first, second) && misalignment(first, second) < heightOf(first);
}
