import type { Edges } from "../../../core/box.ts";
import { unionOfEdges } from "../../../documents/geometry.ts";
import {
  type Field,
  foldedText,
  isFigure,
  isNumber,
  isPlain,
  isRange,
  isText,
  joinFields,
  ofKind,
  phrasesOf,
} from "./field.ts";
import { isKnownAnalyte, signsOf } from "./name-signs.ts";
import { UNIT_ENDING, YEARS } from "./vocabulary.ts";

/** In words: the most that label a range, and the fewest that are a comment beside a table. */
const LABEL_WORDS = 5;
const SHORT_CELL_WORDS = 4;

/** One entry of a table. Its edges leave out the unit and the flag, which stand ragged beside it. */
export interface Cell extends Edges {
  readonly kind: Field["kind"];
  /** The figure, or all the words. */
  readonly head: Field;
  /** What stands before a range, such as "Normal:" or "Women". */
  readonly label?: Field | undefined;
  readonly unit?: Field | undefined;
  readonly flag?: Field | undefined;
  /** The words that lead up to it, and whether no colon parts it from them. */
  readonly lead?: Field | undefined;
  readonly isInline?: boolean;
  /** Words follow, as in a sentence. */
  readonly runsOn?: boolean;
}

export const isShort = ({ head }: Cell): boolean => head.text.split(" ").length <= SHORT_CELL_WORDS;

export const isCaptioned = ({ label, lead }: Cell): boolean =>
  signsOf((label ?? lead)?.text).isCaption;

const isQuantity = ofKind("number", "bound");
const isWord = (field?: Field): boolean => field?.kind === "text" && /\p{L}/u.test(field.text);
const isGrade = (field?: Field): boolean => /^\++\P{N}*$/u.test(field?.text ?? "");
const goesOn = (next?: Field): boolean => isWord(next) || next?.kind === "colon";

/** Whether some fields open with a flag that stands before its value, as in "H 5.3" and "! ++". */
const leadsValue = ([flag, next]: readonly Field[]): boolean =>
  flag?.kind === "flag" && (isFigure(next) || isPlain(next) || (isGrade(next) && !isGrade(flag)));

function cellOf(head: Field, more: Partial<Cell> = {}): Cell {
  return { ...unionOfEdges([more.label ?? head, head]), kind: head.kind, head, ...more };
}

/** Whether a field is part of the words around it, as in "25 OH vitamin D" or "CA 125  33". */
function isAmongWords(field: Field, words: readonly Field[], line: readonly Field[]): boolean {
  const later = line.slice(line.indexOf(field) + 1);
  const rest = later.filter(({ phrase }) => phrase === field.phrase);
  const [next, isFirst, follows] = [rest[0], field === line[0], words.length > 0];
  const opens =
    /^\p{Lu}{3}|.{5}/u.test(field.text) || !line.slice(0, line.indexOf(field)).some(isWord);
  const isKnown = (fields: Field[]): boolean => isKnownAnalyte(joinFields(fields).text);
  if (field.kind === "text" || (opens && !isNumber(field) && isKnown([field, ...rest])))
    return true;
  const closes = [field, ...rest].some(({ text }) => text.includes(")"));
  if (closes && field.isInBrackets && /^[^(]/.test(words[0]?.text ?? "")) return true;
  // The colon of "A : G Ratio" is part of the name, and that of "Colour: amber" is not.
  if (field.kind === "colon")
    return follows && isWord(next) && !rest.some(isFigure) && later.some(isQuantity);
  const isLabel = next?.kind === "colon" && /\p{L}{4}/u.test(field.text);
  if (field.kind === "unit")
    return (
      follows || isWord(next) || isLabel || (isFirst && /^(% )?\p{Lu}[^/]{2,}$/u.test(field.text))
    );
  if (isGrade(field) && !later.some(isNumber)) return goesOn(next);
  if (field.kind === "flag")
    return isFigure(next) ? follows && /^[AN]$/.test(field.text) : follows || goesOn(next);
  const endsWords = follows && (words[0] !== line[0] || later.some(isQuantity));
  if (field.kind === "finding") return goesOn(next) || rest[1]?.kind === "colon" || endsWords;
  // As in "PTH 1-84" and "over 8-12 weeks".
  if (follows && /^\d+-\d+$/.test(field.text) && later.some(isNumber))
    return isWord(next) || later.some(isRange);
  if (isRange(field)) return !!next && YEARS.test(foldedText([next])) && next.text.length > 1;
  if (field.kind !== "number") return false;
  // A serial number stands before its name.
  if (next && isKnown(rest) && later.some(isNumber) && /^\d+$/.test(field.text)) return true;
  if (next?.kind === "unit") return next.isGlued && follows && later.some(isNumber);
  if (isWord(next)) return follows || isFirst || rest.filter(isWord).length > 2;
  const mayEndName =
    follows &&
    (/^\d+\)?$/.test(field.text) ||
      (isNumber(next) && rest[1]?.kind === "unit" && !rest.slice(2).some(isNumber)));
  return mayEndName && (later.some(isNumber) || isKnown([...words, field]));
}

/** The cell with the first of the fields after it, if that belongs to it, and how many it took. */
function extend(cell: Cell, rest: readonly Field[]): [Cell, number] | undefined {
  const [field, next] = rest;
  if (!field || cell.kind === "text" || (cell.kind === "flag" && !isGrade(cell.head)))
    return undefined;
  const unit = cell.kind === "unit" ? cell.head : cell.unit;
  if (unit?.kind === "unit" && UNIT_ENDING.test(foldedText(rest))) {
    const whole = joinFields([unit, ...rest], "unit");
    return [cell.unit ? { ...cell, unit: whole } : cellOf(whole), rest.length];
  }
  const isLetter = /^[([]?\p{Lu}[)\]]?$/u.test(field.text) && !isFigure(next) && isText(field);
  if ((field.kind === "flag" || isLetter) && !cell.flag && !goesOn(next))
    return [{ ...cell, flag: field }, 1];
  // What closely follows a number is its unit, even if no list knows it or OCR has maimed it.
  const mayBeUnit =
    isNumber(cell) && isText(field) && /^[^(\d,;.].{0,8}$/.test(field.text) && !goesOn(next);
  return !unit && (field.kind === "unit" || mayBeUnit) ? [{ ...cell, unit: field }, 1] : undefined;
}

function readPhrase(phrase: readonly Field[], line: readonly Field[]): Cell[] {
  const isComment =
    phrase[0] !== line[0] && isWord(phrase[0]) && phrase.filter(isWord).length > LABEL_WORDS;
  if (isComment && phrase.every(({ kind }) => kind !== "colon"))
    return [cellOf(joinFields(phrase))];
  const cells: Cell[] = [];
  for (let rest = [...phrase]; rest.length > 0; ) {
    const words: Field[] = [];
    while (rest[0] && isAmongWords(rest[0], words, line)) words.push(...rest.splice(0, 1));
    const hasColon = rest[0]?.kind === "colon" && rest.shift() !== undefined;
    const lead = words.length > 0 ? joinFields(words) : undefined;
    const flag = leadsValue(rest) ? rest.shift() : undefined;
    const head =
      rest[0] && !(hasColon && isAmongWords(rest[0], [], line)) ? rest.shift() : undefined;
    const isName = words[0] === line[0] && !signsOf(lead?.text).isCategory;
    const label =
      head && isRange(head) && !isName && words.length <= LABEL_WORDS ? lead : undefined;
    const last = cells.at(-1);
    if (last && !hasColon && words.filter(isWord).length > 1)
      cells.splice(-1, 1, { ...last, runsOn: true });
    const opening = cells.findLast(({ kind }) => kind === "text")?.head;
    if (lead && !label)
      cells.push(cellOf(lead, { lead: opening, isInline: !!last && last.kind !== "text" }));
    if (!head) continue;
    const isInline = !!lead && !label && !hasColon;
    let cell = cellOf(head, { label, flag, isInline, lead: (!label && lead) || opening });
    for (let more = extend(cell, rest); more; more = extend(cell, rest))
      [cell, rest] = [more[0], rest.slice(more[1])];
    cells.push(cell);
  }
  return cells;
}

/** Cuts a line wherever white space, a rule or a change from words to figures shows a new entry. */
export function readCells(line: readonly Field[]): Cell[] {
  return phrasesOf(line).flatMap((phrase) => readPhrase(phrase, line));
}
