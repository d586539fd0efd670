import { unionOfBoxes } from "../../../core/box.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { Field } from "./field.ts";
import { amountOf, standingOf } from "./figures.ts";
import type { Result } from "./result.ts";
import { FOOTNOTE, UNIT_FOOTNOTE } from "./shapes.ts";

const RAISED_MARK = new RegExp(`${FOOTNOTE}$`, "u");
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

/** A leading sign is the missing flag of a value beyond a range of numbers, none of them negative. */
function splitSign(
  head: Field,
  range?: Field,
  flag?: Field,
): { value: string; sign?: string | undefined } {
  const value = head.text.replace(RAISED_MARK, "").replace(GLUED_MARK, "");
  const [, sign, text] = /^([-+−–])(\d.*)$/.exec(value) ?? [];
  if (!text || !range || flag) return { value };
  const isPositive = amountOf(range) >= 0 && !/^[([]?[-+−–]|±/.test(range.text);
  const unsigned = { ...head, text };
  const isAbove = amountOf(unsigned) > amountOf(range);
  const isBeyond = standingOf(unsigned, range) !== "within" && isAbove === (sign === "+");
  return isPositive && isBeyond ? { value: text, sign } : { value };
}

export function toRow({ name, value: { head }, unit, range, flag }: Result): ResultRow {
  const { value, sign } = splitSign(head, range, flag);
  const words = [name, head, unit, range, flag].flatMap((field) => field?.words ?? []);
  return {
    name: cleanName(name?.text ?? ""),
    value,
    unit: unit ? cleanUnit(unit.text) : null,
    range: range ? cleanRange(range) : null,
    flag: flag?.text.replace(/^[([](.*)[)\]]$/, "$1") ?? sign ?? null,
    bbox: unionOfBoxes(words.map((word) => word.box)) ?? null,
  };
}
