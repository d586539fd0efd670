import { anyPhrase, foldText } from "../fold-text.ts";
import { NUMBER_PATTERN } from "../read-number.ts";
import { unitReadings } from "../read-unit.ts";
import { COMPARATORS_AFTER, COMPARATORS_BEFORE, DASHES, withPlainDashes } from "../vocabulary.ts";
import { AGE_UNITS, SEX_WORDS } from "./range-words.ts";

const PATTERNS = {
  /** With a power of ten, which must not be taken for a bound. */
  scaledUnit: String.raw`(?:[x×х*·] ?10(?:[\^*e]?\d{1,2}|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|10(?:[\^*e]\d{1,2}|[⁰¹²³⁴⁵⁶⁷⁸⁹]+))(?: ?\/ ?[\p{L}³]+3?)?`,
  number: NUMBER_PATTERN,
  plusMinus: String.raw`±|\+\/?-`,
  after: anyPhrase(COMPARATORS_AFTER.keys()),
  before: anyPhrase(COMPARATORS_BEFORE.keys()),
  dash: String.raw`[${DASHES}]|\.{2,3}|…`,
  plus: String.raw`\+`,
  compoundUnit: String.raw`[\p{L}.]{0,12}(?:\/(?:1[.,]73 ?|\d{1,3} ?(?=\p{L}))?\p{L}+(?:\^?[23](?![\d.,])|[²³])?)+|[%‰]`,
  word: String.raw`\p{L}+|[♂♀]`,
  colon: ":",
} as const;

export interface RangeToken {
  readonly type: Exclude<keyof typeof PATTERNS, `${string}Unit`> | "unit";
  /** In lower case and without accents, except that a unit is as printed. */
  readonly text: string;
}

const TYPES = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const TOKEN = new RegExp(TYPES.map((type) => `(${PATTERNS[type]})`).join("|"), "gu");

/** Folds letter by letter, so that a position in the result is the same position in the print. */
function foldInPlace(text: string): string {
  return text.replace(/[^ -@a-z]/g, (letter) => {
    const folded = foldText(letter);
    return folded.length === 1 ? folded : letter;
  });
}

function isPlainUnit(word: string, printed: string): boolean {
  const isLabel = SEX_WORDS.has(word) || AGE_UNITS.has(word);
  return !isLabel && unitReadings(printed).length > 0;
}

const DOUBLED_DASH = /(?<![\d.,])(-?\d[\d.,]*) ?-{2,3} ?(?=(\+?\d[\d.,]*))/g;

/** `3.5--5.5` has one long dash. In `-5--2` the second is a sign, which it can be only if the bounds then rise. */
function withSingleDashes(text: string): string {
  const amountOf = (number: string): number => Number.parseFloat(number.replace(",", "."));
  return text.replace(DOUBLED_DASH, (whole, low: string, high: string) =>
    !high.startsWith("+") && -amountOf(high) > amountOf(low) ? whole : `${low}-`,
  );
}

export function tokeniseRange(printed: string): RangeToken[] {
  // A line break parts two numbers that a space would join.
  const text = withSingleDashes(withPlainDashes(printed))
    .normalize("NFC")
    .replace(/[\r\n]+/g, ";")
    .replace(/\s+/g, " ")
    .replaceAll("ß", "ss");
  const tokens: RangeToken[] = [];
  for (const match of foldInPlace(text).matchAll(TOKEN)) {
    const type = TYPES.find((_, index) => match[index + 1] !== undefined) ?? "word";
    const asPrinted = text.slice(match.index, match.index + match[0].length);
    const followsNumber = tokens.at(-1)?.type === "number";
    if (type === "scaledUnit" || type === "compoundUnit")
      tokens.push({ type: "unit", text: asPrinted });
    else if (type === "word" && followsNumber && isPlainUnit(match[0], asPrinted))
      tokens.push({ type: "unit", text: asPrinted });
    else tokens.push({ type, text: match[0] });
  }
  return tokens;
}
