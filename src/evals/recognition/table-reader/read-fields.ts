import type { Edges } from "../../../core/box.ts";
import { heightOf, unionOfEdges, widthOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { type Field, isFigure, joinFields } from "./field.ts";
import { amountOf } from "./figures.ts";
import { looksLikeUnit, OPEN_RANGE, type Shape, shapesAt } from "./shapes.ts";

/** Dot leaders and drawn rules part phrases as white space does. Two or three dots between digits are a range. */
const LEADER =
  /^[.·]$|(?<![\d.])\.{2,}|\.{4,}|\.{2,3}(?![\d.])|[·…_]{2,}|(?<!\d)…|[-=*]{4,}|(?<!\/)\|/g;
const LONGEST_SHAPE = 80;
/** More than any printed line holds. The limit keeps the work on a line constant. */
const MOST_FIELDS = 80;
/** In font sizes. */
const WIDEST_GAP_IN_RANGE = 3;

/** Print that no leader or wide gap interrupts. `start` is its place in the text of all its `words`. */
interface Phrase {
  readonly text: string;
  readonly start: number;
  readonly words: readonly PageWord[];
}

function splitAtLeaders(words: readonly PageWord[]): Phrase[] {
  const blank = (leader: string): string => "\n".repeat(leader.length);
  const print = words.map(({ text }) => text.replace(LEADER, blank)).join(" ");
  const phrases = print.matchAll(/\S(?:.*\S)?/g);
  return Array.from(phrases, ({ 0: text, index }) => ({ text, start: index, words }));
}

/** Where a stretch of a phrase stands. Part of a word is placed by its share of the word's letters. */
function locate({ start, words }: Phrase, from: number, to: number): Edges & Pick<Field, "words"> {
  let offset = -start;
  const parts = words.flatMap((word) => {
    const { text, upright } = word;
    const [first, end] = [Math.max(0, from - offset), Math.min(text.length, to - offset)];
    offset += text.length + 1;
    const at = (letter: number): number => upright.left + (widthOf(upright) * letter) / text.length;
    return first < end ? { ...upright, left: at(first), right: at(end), word } : [];
  });
  return { ...unionOfEdges(parts), words: parts.map(({ word }) => word) };
}

/** Shapes that together end where a word ends, so that "5.3H" is two fields and "25-OH" is none. */
function shapesToWordEnd(text: string, depth = 0): Shape[] | undefined {
  for (const shape of shapesAt(text)) {
    const rest = text.slice(shape.length);
    if (/^[,;)#]?(?: |$)/.test(rest)) return [shape];
    // Telephone and order numbers.
    if (shape.kind === "number" && /^[-–/]\d+(?![\d.,]*\p{L})/u.test(rest)) return undefined;
    const following = depth < 3 ? shapesToWordEnd(rest, depth + 1) : undefined;
    const head = text.slice(0, shape.length);
    const isCode =
      shape.kind === "flag" && /\p{L}$/u.test(head) && /^\/|^\d\d?(?![\d.,])/.test(rest);
    const isRepeat = following?.[0]?.kind === shape.kind && !/^\++$/.test(head);
    if (following && !isCode && !isRepeat) return [shape, ...following];
  }
  return undefined;
}

function plainWord(text: string): Shape {
  const word = /^(?:[^ :]|:(?=\p{L}))+/u.exec(text)?.[0] ?? text.slice(0, 1);
  return { kind: word === ":" ? "colon" : "text", length: word.length };
}

function readPhrase(print: Phrase, phrase: number): Field[] {
  const { text } = print;
  const fields: Field[] = [];
  for (let at = 0; at < text.length && fields.length < MOST_FIELDS; ) {
    const ahead = text.slice(at, at + LONGEST_SHAPE);
    for (const { kind, length } of shapesToWordEnd(ahead) ?? [plainWord(ahead)]) {
      const [to, isGlued] = [at + length, at > 0 && text[at - 1] !== " "];
      const place = { phrase, isGlued, isInBrackets: /\([^)]*$/.test(text.slice(0, at)) };
      fields.push({ ...locate(print, at, to), ...place, kind, text: text.slice(at, to) });
      at = to;
    }
    while (text[at] === " ") at++;
  }
  return fields;
}

/** Reports that line up their dashes and signs print one range as two or three phrases. */
function joinSpreadRanges(fields: readonly Field[]): Field[] {
  const joined: Field[] = [];
  for (const field of fields) {
    const [first, sign] = [joined.at(-2), joined.at(-1)];
    const follows = (before: Field, after: Field): boolean =>
      after.left - before.right < WIDEST_GAP_IN_RANGE * heightOf(after);
    const isSigned = field.kind === "number" && sign && follows(sign, field);
    const isSpread = isSigned && first && follows(first, sign) && amountOf(first) < amountOf(field);
    if (isSigned && /^[<>≤≥]=?$/.test(sign.text))
      joined.splice(-1, 1, joinFields([sign, field], "bound"));
    else if (isSpread && OPEN_RANGE.test(`${first.text} ${sign.text}`))
      joined.splice(-2, 2, joinFields([first, sign, field], "interval"));
    else joined.push(field);
  }
  return joined;
}

/** An unknown word with the build of a unit is one, if it follows a number. */
function markUnknownUnits(fields: readonly Field[]): Field[] {
  return fields.map((field, index) => {
    const before = fields.slice(0, index).findLast(({ kind }) => kind !== "flag");
    const isUnknown = field.kind === "text" && isFigure(before) && looksLikeUnit(field.text);
    return isUnknown ? { ...field, kind: "unit" } : field;
  });
}

/** Small raised marks that follow a word after a space, such as the number of the site that ran a test. */
function withoutFootnoteMarks(words: readonly PageWord[]): PageWord[] {
  return words.filter(({ text, upright }, index) => {
    const before = words[index - 1];
    if (!before || /^\D?10$/.test(before.text)) return true;
    const size = heightOf(before.upright);
    const isRaised =
      heightOf(upright) < 0.9 * size && upright.bottom < before.upright.bottom - size / 4;
    return !(isRaised && /^\(?(\d{1,2}|[a-dA-D])[),]?$/.test(text));
  });
}

/** The fields of one line, from its words in the groups that white space and rules make. */
export function readFields(groups: readonly (readonly PageWord[])[]): Field[] {
  const fields = groups
    .flatMap((words) => splitAtLeaders(withoutFootnoteMarks(words)))
    .slice(0, MOST_FIELDS)
    .flatMap(readPhrase)
    .slice(0, MOST_FIELDS);
  return markUnknownUnits(joinSpreadRanges(fields));
}
