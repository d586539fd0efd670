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
  /** Fields with no more than a space between them share this number. */
  readonly phrase: number;
  /** Whether it follows the field before it with no space. */
  readonly isGlued: boolean;
  readonly words: readonly PageWord[];
  /** What it was joined from. */
  readonly parts?: readonly Field[];
}

type Kinded = Pick<Field, "kind">;

export const isQuantity = ({ kind }: Kinded): boolean => kind === "number" || kind === "bound";
export const isRangeShaped = ({ kind }: Kinded): boolean => kind === "interval" || kind === "bound";
export const middleOf = ({ top, bottom }: Edges): number => (top + bottom) / 2;

export function partsOf(field: Field): readonly Field[] {
  const [first, ...rest] = (field.kind === "text" && field.parts?.flatMap(partsOf)) || [field];
  return [{ ...(first ?? field), isGlued: field.isGlued }, ...rest];
}

/** One field made of several, with their text as printed. */
export function joinFields(parts: readonly Field[], kind: FieldKind = "text"): Field {
  return {
    ...unionOfEdges(parts),
    kind,
    text: parts
      .map(({ text, isGlued }, index) => (index === 0 || isGlued ? text : ` ${text}`))
      .join(""),
    phrase: parts[0]?.phrase ?? 0,
    isGlued: parts[0]?.isGlued ?? false,
    words: parts.flatMap((field) => field.words),
    parts,
  };
}

/** The lines of a wrapped name as one. A hyphen, or Chinese, needs no space after it. */
export function joinLines(lines: readonly Field[]): Field {
  const isGlued = (at: number): boolean => /\S-$|\p{sc=Han}$/u.test(lines[at - 1]?.text ?? "");
  return joinFields(lines.map((line, at) => ({ ...line, isGlued: isGlued(at) })));
}

/** In the form that the vocabulary is matched against. */
export function foldedText(fields: readonly Field[]): string {
  return foldText(joinFields(fields).text);
}

export function phrasesOf(fields: readonly Field[]): Field[][] {
  return groupNeighbours(fields, (previous, field) => previous.phrase === field.phrase);
}

/** How far two things are from sharing a left edge, a right edge or a centre. */
export function misalignment(first: Edges, second: Edges): number {
  const [left, right] = [first.left - second.left, first.right - second.right];
  return Math.min(Math.abs(left), Math.abs(right), Math.abs(left + right) / 2);
}

/** The white space between two things, which is negative where they overlap. */
export function gapAcross(first: Edges, second: Edges): number {
  return Math.max(first.left - second.right, second.left - first.right);
}

export function areAligned(first: Edges, second: Edges): boolean {
  return gapAcross(first, second) < 0 && misalignment(first, second) < heightOf(first);
}
