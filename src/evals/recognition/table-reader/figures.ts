import { memoise } from "../../../lab/memoise.ts";
import { readNumber } from "../../../lab/read-number.ts";
import type { Field } from "./field.ts";

/** How many times its bound a value may be before it looks like another row's or a misreading. */
const FAR = 10;
const FLOOR =
  /[>≥≧⩾＞]|^\W?(ab |above|über|sup|more|greater|acima|ma[iyg]|powy|от |более|не менее)|(-|f[eö]l[eö]tt|t[óő]l)\W?$/i;

/** Both readings of the likes of `-5,100`, and none of what is no number. */
export function readingsOf(signed: string): number[] {
  const sign = /^[-−–]/.test(signed) ? -1 : 1;
  return (readNumber(signed.replace(/^[-+−–]/, "")) ?? []).map((amount) => sign * amount);
}

const NUMBERS = /((?<![\d%] ?|\d-)[-−–])?\d+(?:[.,']\d+| \d{3}(?!\d))*/g;
const numbersIn = memoise((text) => text.match(NUMBERS)?.map(readingsOf) ?? []);

export const amountOf = (field?: Field): number =>
  numbersIn(field?.text ?? "")[0]?.[0] ?? Number.NaN;

/** How far a number is in size from a range's last bound, on the kindest reading of both. */
export function ordersApart(value: Field, range: Field): number {
  const [[amounts = []], bounds = []] = [numbersIn(value.text), numbersIn(range.text).at(-1)];
  const ratios = amounts.flatMap((amount) => bounds.map((bound) => amount / bound));
  return Math.min(...ratios.map((ratio) => Math.abs(Math.log(ratio)) || 0));
}

/** Where a number stands to a range, on the kindest reading of both. Undefined if either has no number. */
export function standingOf(value: Field, printed?: Field): "within" | "beyond" | "far" | undefined {
  const range = printed?.text ?? "";
  const [[amounts = []], [first, second]] = [numbersIn(value.text), numbersIn(range)];
  if (amounts.length === 0 || !first) return undefined;
  const isFloor = FLOOR.test(range);
  const low = second || isFloor ? Math.min(...first) : 0;
  const high = second ? Math.max(...second) : isFloor ? Infinity : Math.max(...first);
  if (amounts.some((amount) => low <= amount && amount <= high)) return "within";
  return amounts.some((amount) => low / FAR <= amount && amount <= high * FAR) || low < 0
    ? "beyond"
    : "far";
}
