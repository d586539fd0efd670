import type { Cell } from "./cells.ts";
import { type Field, gapAcross, isQuantity, isRangeShaped, joinFields } from "./field.ts";
import { standingOf } from "./figures.ts";
import type { Line } from "./line.ts";
import { signsOf } from "./name-signs.ts";
import type { Candidate } from "./result.ts";
import { type Entry, type Grid, ownUnit } from "./roles.ts";
import { chooseTier, type Sex } from "./tiers.ts";

const MOST_WORDS = 4;

export const isShort = ({ head }: Cell): boolean => head.text.split(" ").length <= MOST_WORDS;

/** One of the values of a record. */
interface Place {
  readonly line: Line;
  readonly lines: readonly Line[];
  readonly grid: Grid;
  readonly values: readonly Entry[];
  readonly value: Entry;
}

/** What a line holds beside its values, but for earlier results and the next result of a sentence. */
function besideValues({ grid, values, value }: Place, line: Line): Entry[] {
  const next = line.cells.find(
    ({ kind, isInline, left }) => kind === "number" && isInline && left > value.left,
  );
  const isOwn = (entry: Entry): boolean =>
    entry.title !== "earlier" && !(next && entry.lead === next.lead);
  return grid.entriesOf(line).filter((entry) => !values.includes(entry) && isOwn(entry));
}

/** A value's share of the units or ranges of its line: all of them, unless the values are in different units. */
function shareOf(parts: Entry[], { values, value }: Place): Entry[] {
  if (values.length < 2 || value.date) return parts;
  const index = values.indexOf(value);
  // "57 %  3,9 G/l  40 - 70  1,8 - 7,0" has its ranges after all its values, in the same order.
  if (parts.length === values.length) return parts.slice(index, index + 1);
  const [from, to] = [index > 0 ? value.left : -Infinity, values[index + 1]?.left ?? Infinity];
  return parts.filter(({ left }) => left >= from && left < to);
}

/** A range such as "3 - 5" or "< 5": in the value's line, or the tier that applies in any line of the record. */
function shapedRange(place: Place, sex: Sex | undefined): Cell | undefined {
  const rangesIn = (line: Line): Entry[] =>
    besideValues(place, line).filter(({ role, kind, label }) => {
      const isEvident =
        (line === place.line && kind === "interval") || signsOf(label?.text).isCaption;
      return isRangeShaped({ kind }) && (role === "range" || isEvident);
    });
  const inLine = shareOf(rangesIn(place.line), place);
  const own = inLine.find(({ role }) => role === "range") ?? inLine[0];
  const sharesLine = place.values.length > 1 && !place.value.date;
  if (sharesLine || (own && !own.label && (place.lines.length === 1 || !own.runsOn))) return own;
  const tiers = place.lines.flatMap((line) =>
    rangesIn(line).map(({ cell }) => ({ range: cell, line })),
  );
  return chooseTier(tiers, sex);
}

/** Two limits in columns of their own, a lone one such as "- 200" or "40 -", or a range in words. */
function plainRange(place: Place): Field | undefined {
  const entries = besideValues(place, place.line);
  const [first, second] = entries.filter(
    (entry) => ["low", "high"].includes(entry.role) && isQuantity(entry),
  );
  if (first && second)
    return {
      ...joinFields([first.head, second.head], "interval"),
      text: `${first.head.text} - ${second.head.text}`,
    };
  const sign = first?.kind === "number" ? (first.role === "low" ? "> " : "< ") : "";
  if (first && (first.title || !sign))
    return { ...first.head, kind: "bound", text: sign + first.head.text };
  const [entry] = shareOf(
    entries.filter(
      ({ role, kind }) =>
        (role === "range" && (kind === "number" || kind === "text")) ||
        (kind === "finding" && ["range", "low", "high"].includes(role)),
    ),
    place,
  );
  if (!entry) return undefined;
  const { head, flag, kind, title } = entry;
  if (kind === "number")
    return flag?.text === "-"
      ? joinFields(flag.left < head.left ? [flag, head] : [head, flag], "bound")
      : head;
  const isExpected = title === "range" || place.value.kind !== "number";
  return isExpected && isShort(entry) && /\p{L}{3}|\p{sc=Han}|\d/u.test(head.text)
    ? head
    : undefined;
}

function unitOf(place: Place, range: Cell | undefined): Field | undefined {
  const { value, values, line, lines } = place;
  const unitsIn = (other: Line): Entry[] =>
    besideValues(place, other).filter((entry) => {
      if (entry.role === "name" || (other !== line && entry.role !== "unit")) return false;
      const isUnknown =
        entry.role === "unit" && entry.kind === "text" && other === line && isShort(entry);
      return entry.kind === "unit" || (isUnknown && /[\p{L}%]/u.test(entry.head.text));
    });
  const own = ownUnit(value);
  return (
    (own?.kind === "unit" ? own : shareOf(unitsIn(line), place)[0]?.head) ??
    range?.unit ??
    (value.date ? values.find(({ unit }) => unit?.kind === "unit")?.unit : undefined) ??
    own ??
    lines.flatMap((other) => (other === line ? [] : unitsIn(other)))[0]?.head ??
    besideValues(place, line).find(({ cell }) => cell === range)?.column.title?.unit
  );
}

function flagOf(place: Place, range: Field | undefined): Field | undefined {
  const { value, values, line } = place;
  const isBeyond = (standingOf(value.head.text, range?.text ?? "") ?? "within") !== "within";
  // Each language has its own letters. One that no list knows counts where it has cause.
  const isMark = ({ kind, text }: Field): boolean =>
    kind === "flag" ||
    /^borderline$/i.test(text) ||
    (isBeyond && /^[([]?\p{Lu}{1,2}[)\]]?$/u.test(text));
  if (value.flag && isMark(value.flag)) return value.flag;
  const marks = besideValues(place, line).flatMap(({ head, flag, kind, role, title }) => {
    // A star on the unit or the range of a normal result points to a footnote.
    const mark = ["flag", "text", "finding"].includes(kind)
      ? head
      : kind !== "number" && isBeyond && flag;
    // A dash stands for "nothing" in any column but that of flags.
    const isBlank = mark && /^[-–−]+$/.test(mark.text) && role !== "flag";
    const isElsewhere =
      title === "other" || (kind === "text" && (role === "name" || role === "unit"));
    return mark && !isBlank && !isElsewhere && isMark(mark) ? mark : [];
  });
  return marks
    .filter((mark) => values.every((other) => gapAcross(mark, other) >= gapAcross(mark, value)))
    .sort((first, second) => gapAcross(first, value) - gapAcross(second, value))[0];
}

/** What belongs to one value of a record. */
export function partsAt(
  place: Place,
  sex: Sex | undefined,
): Pick<Candidate, "unit" | "range" | "flag"> {
  const plain = plainRange(place);
  const shaped = shapedRange(
    plain && plain.kind !== "text" ? { ...place, lines: [place.line] } : place,
    sex,
  );
  const range = shaped?.head ?? plain;
  return { unit: unitOf(place, shaped), range, flag: flagOf(place, range) };
}
