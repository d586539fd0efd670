import type { Edges } from "../../../core/box.ts";
import { groupNeighbours } from "../../../core/group-by.ts";
import { unionOfEdges } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { foldText } from "../../../lab/fold-text.ts";

export type FieldKind =
  | "number"
  /** `< 5`, which may be a result or a range. */
  | "bound"
  | "interval"
  /** A result in words, such as `negative`. */
  | "finding"
  | "unit"
  | "flag"
  | "date"
  | "time"
  /** A telephone or order number. */
  | "identifier"
  | "colon"
  | "text";

/** A stretch of a line that is one thing: a number, a unit, a range, or a word of text. */
export interface Field extends Edges {
  readonly kind: FieldKind;
  readonly text: string;
  /** Fields with no more than a space between them share this number. */
  readonly phrase: number;
  /** Whether it follows the field before it with no space. */
  readonly isGlued: boolean;
  /** Whether a bracket was opened before it, as in "(normal: 3 - 5)". */
  readonly isInBrackets?: boolean;
  readonly words: readonly PageWord[];
  /** What it was joined from. */
  readonly parts?: readonly Field[];
}

/** A test for fields or cells of these kinds. */
export function ofKind(...kinds: FieldKind[]): (thing?: Pick<Field, "kind">) => boolean {
  return (thing) => thing !== undefined && kinds.includes(thing.kind);
}

export const isText = ofKind("text");
export const isNumber = ofKind("number");
export const isRange = ofKind("interval", "bound");
export const isFigure = ofKind("number", "interval", "bound");
/** What a result mostly is. */
export const isPlain = ofKind("number", "bound", "finding");

export function partsOf(field: Field): readonly Field[] {
  const [first = field, ...rest] = (isText(field) && field.parts?.flatMap(partsOf)) || [];
  return [{ ...first, isGlued: field.isGlued }, ...rest];
}

/** One field made of several, with their text as printed. */
export function joinFields(parts: readonly Field[], kind: FieldKind = "text"): Field {
  const text = parts.map((part, at) => (at === 0 || part.isGlued ? "" : " ") + part.text).join("");
  const { phrase = 0, isGlued = false } = parts[0] ?? {};
  const words = parts.flatMap((field) => field.words);
  return { ...unionOfEdges(parts), kind, text, phrase, isGlued, words, parts };
}

/** The lines of a wrapped cell as one. A hyphen, a slash or Chinese needs no space after it. */
export function joinLines(lines: readonly Field[]): Field {
  const isGlued = ({ text }: Field, above?: Field): boolean =>
    /\S[-–/]$|\p{sc=Han}$/u.test(above?.text ?? "") || text.startsWith("/");
  return joinFields(lines.map((line, at) => ({ ...line, isGlued: isGlued(line, lines[at - 1]) })));
}

/** In the form that the vocabulary is matched against. */
export const foldedText = (fields: readonly Field[]): string => foldText(joinFields(fields).text);

export function phrasesOf(fields: readonly Field[]): Field[][] {
  return groupNeighbours(fields, (previous, field) => previous.phrase === field.phrase);
}

export function shareWords(first: Field | undefined, second: Field | undefined): boolean {
  return first?.words.some((word) => second?.words.includes(word)) ?? false;
}
