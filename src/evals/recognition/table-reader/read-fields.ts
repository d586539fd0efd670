import type { Edges } from "../../../core/box.ts";
import { heightOf, unionOfEdges, widthOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { type Field, isFigure, joinFields } from "./field.ts";
import { amountOf } from "./figures.ts";
import { looksLikeUnit, type Shape, shapesAt } from "./shapes.ts";

/** Dot leaders and drawn rules part phrases as white space does. Two or three dots between digits are a range. */
const LEADER = /(?<![\d.])\.{2,}|\.{4,}|\.{2,3}(?![\d.])|[·…_]{2,}|(?<!\d)…|[-=*]{4,}|(?<!\/)\|/g;
const LONGEST_SHAPE = 80;
/** More than any printed line holds. The limit keeps the work on a line constant. */
const MOST_FIELDS = 80;
/** In font sizes. */
const WIDEST_GAP_IN_RANGE = 3;

/** Part of a word, placed by its share of the word's letters. */
interface Piece extends Edges {
  readonly text: string;
  readonly word: PageWord;
}

function slice(piece: Piece, from: number, to: number): Piece {
  const at = (offset: number): number => piece.left + (widthOf(piece) * offset) / piece.text.length;
  return { ...piece, text: piece.text.slice(from, to), left: at(from), right: at(to) };
}

function splitAtLeaders(words: readonly PageWord[]): Piece[][] {
  const phrases: Piece[][] = [[]];
  for (const word of words) {
    const piece = { ...word.upright, text: word.text, word };
    const breaks = /^[.·]$/.test(word.text) ? word.text.matchAll(/./g) : word.text.matchAll(LEADER);
    let from = 0;
    for (const { index, 0: leader } of breaks) {
      if (index > from) phrases.at(-1)?.push(slice(piece, from, index));
      phrases.push([]);
      from = index + leader.length;
    }
    if (from < word.text.length) phrases.at(-1)?.push(slice(piece, from, word.text.length));
  }
  return phrases.filter((phrase) => phrase.length > 0);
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

function readPhrase(pieces: readonly Piece[], phrase: number): Field[] {
  const text = pieces.map((piece) => piece.text).join(" ");
  const fields: Field[] = [];
  let offset = 0;
  const placed = pieces.map((piece) => {
    offset += piece.text.length + 1;
    return { piece, start: offset - piece.text.length - 1, end: offset - 1 };
  });
  for (
    let at = 0;
    at < text.length && fields.length < MOST_FIELDS;
    at += Number(text[at] === " ")
  ) {
    const ahead = text.slice(at, at + LONGEST_SHAPE);
    for (const { kind, length } of shapesToWordEnd(ahead) ?? [plainWord(ahead)]) {
      const [to, isGlued] = [at + length, at > 0 && text[at - 1] !== " "];
      const taken = placed
        .filter(({ start, end }) => start < to && end > at)
        .map(({ piece, start, end }) =>
          slice(piece, Math.max(at, start) - start, Math.min(to, end) - start),
        );
      const [edges, words] = [unionOfEdges(taken), taken.map(({ word }) => word)];
      const place = { phrase, isGlued, isInBrackets: /\([^)]*$/.test(text.slice(0, at)) };
      fields.push({ ...edges, ...place, kind, text: text.slice(at, to), words });
      at = to;
    }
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
    else if (isSpread && /^\(?[\d., ]+ ([-–—−~aà]|to|bis)$/.test(`${first.text} ${sign.text}`))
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
    .flatMap(readPhrase)
    .slice(0, MOST_FIELDS);
  return markUnknownUnits(joinSpreadRanges(fields));
}
