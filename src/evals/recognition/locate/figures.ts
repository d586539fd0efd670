import { NUMBER_PATTERN } from "../../../lab/read-number.ts";
import { readValue } from "../../../lab/read-value.ts";
import { sameValue } from "../../../lab/same-meaning.ts";
import { DASHES } from "../../../lab/vocabulary.ts";
import { type Cell, type Mark, markOf, squeeze } from "./printed-page.ts";

const INTERVAL = new RegExp(String.raw`\d ?(?:[${DASHES}…]|\.\.) ?[-+]?\d`);

/** A number with all that changes its meaning, so that `5` is not found in `<5`, `15` or `3 - 5`. */
const FIGURE = new RegExp(
  String.raw`(?:[<>≤≥]=? ?|(?<![\p{L}\d] ?)[-−](?=\d))?(?<![\d^]|\d[.,]|\.\.(?=\.))${NUMBER_PATTERN}(?: ?(?:[${DASHES}:]|\.{2,3}|…) ?[-+]?${NUMBER_PATTERN}|/\d+)*`,
  "gu",
);
/** As in `10^9/L`, `x10E3/µL` and `mL/min/1.73m²`. */
const UNIT_POWER =
  /[x×*]? ?10(?:[\^*eE]?\d{1,2}|[⁰¹²³⁴-⁹]+| \d{1,2})? ?\/ ?\p{L}|\/ ?[\d.,]+ ?\p{L}|(?<=\p{L}{2}|\/\p{L})\d+/gu;
/** The `1)` of `5.41)`, with no bracket for it to close. */
const FOOTNOTE = /^([^(]*?)\d\)/;

function blank(text: string): string {
  return "_".repeat(text.length);
}

export function findFigures(cell: Cell): Mark[] {
  const text = cell.text
    .replace(FOOTNOTE, "$1__")
    .replace(/\.{4,}/g, blank)
    .replace(UNIT_POWER, blank);
  return [...text.matchAll(FIGURE)].map(({ 0: figure, index }) =>
    markOf(cell, index, index + figure.length),
  );
}

/** One number alone, which no range is. */
export function isBare({ text }: Mark): boolean {
  const value = readValue(text);
  return value.kind === "number" && value.comparator === null;
}

export function isInterval({ text }: Mark): boolean {
  return INTERVAL.test(text);
}

/** Pipelines change the decimal mark, drop the grouping and drop a last zero. */
export function saysValue(printed: string, value: string): boolean {
  return (
    squeeze(printed) === squeeze(value) ||
    sameValue(printed, value) ||
    // Only a number with no mark at all settles what `5,100` means.
    (/^\d{4,}$/.test(value) && printed.replace(/[., ](?=\d{3}\b)/g, "") === value)
  );
}
