import { gapAcross } from "../../../documents/geometry.ts";
import type { Cell } from "./cells.ts";
import { type Entry, ownUnit } from "./entries.ts";
import { type Field, isNumber, isRange, isText, joinFields, ofKind } from "./field.ts";
import { standingOf } from "./figures.ts";
import { signsOf } from "./name-signs.ts";
import { chooseTier, type Sex } from "./tiers.ts";

const MOST_WORDS = 4;

type Entries = readonly Entry[];

export const isShort = ({ head }: Cell): boolean => head.text.split(" ").length <= MOST_WORDS;

/** A value's share of the units or ranges of its line: all of them, unless the values are in different units. */
function shareOf(parts: Entries, value: Entry, values: Entries): Entries {
  if (values.length < 2 || value.title?.date) return parts;
  const at = values.indexOf(value);
  // "57 %  3,9 G/l  40 - 70  1,8 - 7,0" has its ranges after all its values, in the same order.
  if (parts.length === values.length) return parts.slice(at, at + 1);
  const [from, to] = [at > 0 ? value.left : -Infinity, values[at + 1]?.left ?? Infinity];
  return parts.filter(({ left }) => left >= from && left < to);
}

/** Two limits in columns of their own, a lone one such as "- 200" or "40 -", or a range in words. */
function plainRange(value: Entry, beside: Entries): Field | undefined {
  const [first, second] = beside.filter(
    ({ role, kind }) => /^(low|high)$/.test(role) && kind !== "flag",
  );
  const limit = first && {
    ...joinFields([first.head, second?.head ?? []].flat()),
    kind: "bound" as const,
  };
  if (limit && second && isNumber(first))
    return { ...limit, text: `${first.head.text} - ${second.head.text}` };
  if (limit && isNumber(first))
    return first.title && { ...limit, text: `${first.role === "low" ? ">" : "<"} ${limit.text}` };
  const entry =
    first ?? beside.find((one) => one.role === "range" && ofKind("number", "text", "finding")(one));
  if (!entry) return undefined;
  const { head, flag, title } = entry;
  if (isNumber(entry) && flag?.text === "-")
    return joinFields(
      [flag, head].sort((one, other) => one.left - other.left),
      "bound",
    );
  const isExpected = title?.role === "range" || !isNumber(value) || /^[<>≤≥\d]/.test(head.text);
  return isExpected && isShort(entry) && /\p{L}{3}|\p{sc=Han}|\d/u.test(head.text)
    ? head
    : undefined;
}

function flagOf(value: Entry, values: Entries, beside: Entries, range?: Field): Field | undefined {
  const isBeyond = (standingOf(value.head, range) ?? "within") !== "within";
  // Each language has its own letters. One that no list knows counts where it has cause.
  const isMark = ({ kind, text }: Field): boolean =>
    kind === "flag" ||
    /^borderline$/i.test(text) ||
    (isBeyond && /^[([]?\p{Lu}{1,2}[)\]]?$/u.test(text));
  const marks = beside.flatMap(({ head, flag, kind, role, title }) => {
    // A star on the unit or the range of a normal result points to a footnote.
    const mark = ofKind("flag", "text", "finding")(head)
      ? head
      : kind !== "number" && isBeyond && flag;
    // A dash stands for "nothing" in any column but that of flags.
    if (!mark || (/^[-–−]+$/.test(mark.text) && role !== "flag") || title?.role === "other")
      return [];
    const isNearest = values.every((other) => gapAcross(mark, other) >= gapAcross(mark, value));
    return isNearest && !(kind === "text" && /name|unit/.test(role)) ? mark : [];
  });
  marks.sort((first, second) => gapAcross(first, value) - gapAcross(second, value));
  return [value.flag ?? [], marks].flat().find(isMark);
}

/** The unit, range and flag that belong to one of the values of a record. */
export function partsAt(value: Entry, values: Entries, record: Entries, sex: Sex | undefined) {
  // In a sentence, all that follows the next number belongs to that.
  const next = value.line.cells.find(
    (cell) => isNumber(cell) && cell.isInline && cell.left > value.left,
  );
  const rest = record.filter((entry) => !values.includes(entry) && entry.title?.role !== "earlier");
  const beside = rest.filter(
    ({ line, lead }) => line === value.line && !(next && lead === next.lead),
  );
  const isStated = (entry: Entry): boolean =>
    isRange(entry) && (entry.role === "range" || signsOf(entry.label?.text).isCaption);
  const inLine = shareOf(
    beside.filter((entry) => isStated(entry) || entry.kind === "interval"),
    value,
    values,
  );
  const own = inLine.find(({ role }) => role === "range") ?? inLine[0];
  const plain = plainRange(value, shareOf(beside, value, values));
  const isSettled = own ? !own.label && !own.runsOn : plain && !isText(plain);
  const sharesLine = values.length > 1 && !value.title?.date;
  const tier = isSettled || sharesLine ? own : (chooseTier(rest.filter(isStated), sex) ?? own);
  const range = tier?.head ?? plain;
  const isUnit = (entry: Entry): boolean =>
    entry.kind === "unit"
      ? entry.role !== "name"
      : entry.role === "unit" &&
        isText(entry) &&
        isShort(entry) &&
        /[\p{L}%]/u.test(entry.head.text);
  const units = [
    ownUnit(value),
    shareOf(beside.filter(isUnit), value, values)[0]?.head,
    tier?.unit,
    ...(sharesLine ? [] : values.map(({ unit }) => unit)),
    rest.find(({ line, role, kind }) => line !== value.line && role === "unit" && kind === "unit")
      ?.head,
    tier?.title?.unit,
  ];
  const unit = units.find(ofKind("unit")) ?? units[1] ?? units[0];
  return { unit, range, flag: flagOf(value, values, beside, range) };
}
