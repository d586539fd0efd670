import { type Field, foldedText, isRange, joinFields, partsOf } from "./field.ts";
import { standingOf } from "./figures.ts";
import type { Result } from "./result.ts";
import { METHOD } from "./vocabulary.ts";

const RANGE_LABEL = /^\(?(N|VN|VR|Ref\.?)?$/i;
const BULLET_OR_CODE = /^(\d{3,}|\d+[.)]|[•·>-]+)$/;

/** "(g/L)" and ", mg/dl" are units. "Ratio" is part of the name, and so is "%" beside a column of units. */
function isUnitOfName(parts: readonly Field[], hasOwnUnit: boolean): boolean {
  const [before, last] = [parts.at(-2), parts.at(-1)];
  if (last?.kind !== "unit") return false;
  const isSetOff = /^[([]/.test(last.text) || (before?.text.endsWith(",") ?? false);
  if (/^\(?\p{Lu}\p{L}+\)?$/u.test(last.text)) return false;
  return hasOwnUnit ? isSetOff && last.text.includes("/") : isSetOff || /[/%]/.test(last.text);
}

function withoutMethod(parts: readonly Field[]): readonly Field[] {
  const opening = parts.findLastIndex(({ text }) => text.startsWith("("));
  if (opening < 1) return parts;
  const remark = foldedText(parts.slice(opening));
  // "(calculated)" or "(IFCC)" tells one test from another.
  const isPartOfName = /calc|berechn|^\(\p{L}{1,5}\)$/u.test(remark);
  const isMethod = METHOD.test(remark) && remark.endsWith(")") && !isPartOfName;
  return isMethod ? parts.slice(0, opening) : parts;
}

const serialOf = (result?: Result): number => Number(/^\d+ /.exec(result?.name?.text ?? "")?.[0]);

/** Moves out of a name what belongs to its result: "Albumin (g/L)", "MCV (N: 80 - 100)", "* Sodium". */
export function trimName(result: Result, at: number, all: readonly Result[]): Result {
  const { name, value, unit, range, flag } = result;
  if (!name) return result;
  const parts = [...partsOf(name)];
  const taken: Field[] = [];
  for (let last = parts.at(-1); last && parts.length > 1; last = parts.at(-1)) {
    const isStated = isRange(last) && /[)\]]$/.test(last.text) && !range;
    const isLabel = taken.some(isRange) && RANGE_LABEL.test(last.text);
    if (last.kind !== "colon" && !isStated && !isLabel && !isUnitOfName(parts, !!unit)) break;
    taken.push(...parts.splice(-1));
  }
  const isCounted = [-1, 1].some((step) => serialOf(all[at + step]) === serialOf(result) + step);
  if (isCounted && parts.length > 1) parts.shift();
  const isMark = ({ kind, text }: Field): boolean =>
    kind === "flag" ? !/\p{L}/u.test(text) : BULLET_OR_CODE.test(text);
  const firstWord = parts.findIndex((part) => !isMark(part));
  const marks = parts.splice(0, Math.max(0, firstWord));
  // A star on the name of a normal result points to a footnote.
  const isNormal = standingOf(value.head, range) === "within";
  const mark = marks.find(({ kind, text }) => kind === "flag" && !/^[->]/.test(text) && !isNormal);
  return {
    ...result,
    name: joinFields(withoutMethod(parts)),
    unit: unit ?? taken.find(({ kind }) => kind === "unit"),
    range: range ?? taken.find(isRange),
    flag: flag ?? mark,
  };
}
