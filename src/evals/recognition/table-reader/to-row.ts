import { unionOfBoxes } from "../../../core/box.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { Field } from "./field.ts";
import type { Result } from "./result.ts";
import { UNIT_FOOTNOTE } from "./shapes.ts";

const RAISED_MARK = /[⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵃᵇᶜᵈ†‡]{1,4}$/u;
/** The "1)" of a footnote, printed at full size straight after a number. */
const GLUED_MARK = /(?<=^[^(]*\d)\d\)$/;

function cleanName(name: string): string {
  return name
    .replace(RAISED_MARK, "")
    .replace(/(?<=^[^(]*\D) ?\d\)$| ?(?:\*{1,3}|\(\d\)|\[\d\])$/, "")
    .replace(/[ :,]{1,3}$/, "");
}

function cleanUnit(unit: string): string {
  const bare = unit.replace(UNIT_FOOTNOTE, "").replace(/^[([](?!calc)(.*)[)\]]$/, "$1");
  return bare.replace(/(?<=^[^(]*)\)$/, "");
}

function cleanRange({ text, isInBrackets }: Field): string {
  const range = text.replace(RAISED_MARK, "");
  if (/^\([^)]*$/.test(range)) return `${range})`;
  if (/^\[[^\]]*$/.test(range)) return `${range}]`;
  return range.replace(isInBrackets ? / ?\)$/ : GLUED_MARK, "");
}

/** A leading sign is a flag where the range has no negative numbers and the value lies on that side of it. */
function splitSign(value: string, range: string | undefined): { value: string; flag?: string } {
  const [, sign, digits = ""] = /^([-+−–])(\d.*)$/.exec(value) ?? [];
  if (!sign || !range || /^[([]?[-+−–]/.test(range)) return { value };
  const amount = (text: string): number => Number(text.replace(",", "."));
  const bounds = (range.match(/\d+(?:[.,]\d+)?/g) ?? []).map(amount);
  const isBeyond =
    sign === "+"
      ? amount(digits) > Math.max(...bounds)
      : amount(digits) < Math.min(...bounds) && !range.includes("<");
  return isBeyond ? { value: digits, flag: sign } : { value };
}

export function toRow({ name, value: { head }, unit, range, flag }: Result): ResultRow {
  const printedRange = range && cleanRange(range);
  const value = head.text.replace(RAISED_MARK, "").replace(GLUED_MARK, "");
  // Where the range has negative numbers, a dash before the value is its sign.
  const isMinus =
    !!flag && flag.left < head.left && /^[-−–] [([]?[-−–]\d/.test(`${flag.text} ${printedRange}`);
  const signed = splitSign(isMinus ? flag.text + value : value, printedRange);
  const words = [name, head, unit, range, flag].flatMap((field) => field?.words ?? []);
  return {
    name: cleanName(name?.text ?? ""),
    value: signed.value,
    unit: unit ? cleanUnit(unit.text) : null,
    range: printedRange ?? null,
    flag: isMinus ? null : (flag?.text.replace(/^[([](.*)[)\]]$/, "$1") ?? signed.flag ?? null),
    bbox: unionOfBoxes(words.map((word) => word.box)) ?? null,
  };
}
