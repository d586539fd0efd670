import { memoise } from "../../../lab/memoise.ts";
import { readNumber } from "../../../lab/read-number.ts";
import type { Field } from "./field.ts";

/** How many times its bound a value may be before it looks like another row's or a misreading. */
const FAR = 10;

/** Each number in a text, with both readings of the likes of `5,100`. */
const numbersIn = memoise((text): (readonly number[])[] =>
  Array.from(
    text.matchAll(/((?<![\d%] ?)[-−])?(\d+(?:[.,']\d+| \d{3}(?!\d))*)/g),
    ([, minus, digits = ""]) =>
      (readNumber(digits) ?? []).map((amount) => (minus ? -amount : amount)),
  ),
);

export const amountOf = (field?: Field): number =>
  numbersIn(field?.text ?? "")[0]?.[0] ?? Number.NaN;

/** Where a number stands to a range, on the kindest reading of both. Undefined if either has no number. */
export function standingOf(value: Field, printed?: Field): "within" | "beyond" | "far" | undefined {
  const range = printed?.text ?? "";
  const [[amounts = []], [first, second]] = [numbersIn(value.text), numbersIn(range)];
  if (amounts.length === 0 || !first) return undefined;
  const isFloor = /[>≥≧]|^(ab|über|sup|above|more|greater|от) |-$/i.test(range);
  const low = second || isFloor ? Math.min(...first) : 0;
  const high = second ? Math.max(...second) : isFloor ? Infinity : Math.max(...first);
  if (amounts.some((amount) => low <= amount && amount <= high)) return "within";
  return amounts.some((amount) => low / FAR <= amount && amount <= high * FAR) || low < 0
    ? "beyond"
    : "far";
}
