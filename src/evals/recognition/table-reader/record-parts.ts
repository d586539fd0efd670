import { fromLeft, gapAcross } from "../../../documents/geometry.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { isCaptioned, isShort } from "./cells.ts";
import { type Entry, ownUnit } from "./entries.ts";
import { type Field, isNumber, isRange, isText, joinFields, ofKind } from "./field.ts";
import { ordersApart, standingOf } from "./figures.ts";
import { signsOf } from "./name-signs.ts";
import { isUnit as isKnownUnit } from "./shapes.ts";
import { chooseTier, type Sex, sexIn } from "./tiers.ts";

type Entries = readonly Entry[];

const isInSentence = ({ isInline, line }: Entry): boolean =>
  line.cells.some(({ runsOn, head }) => (isInline ? runsOn : signsOf(head.text).isProse));

const isWorded = ofKind("number", "text", "finding");

/** Any few words in the column of units are one. */
function isUnit(entry: Entry): boolean {
  const { role, kind, head } = entry;
  if (role !== "unit") return kind === "unit" && role !== "name" && isKnownUnit(head.text);
  return ofKind("unit", "text")(entry) && isShort(entry) && /[\p{L}%‰]/u.test(head.text);
}

const areInUnits = (values: Entries): boolean =>
  values.length > 1 && values.every(({ title }) => !title?.date);

/** A value's share of the units or ranges of its line: all of them, unless the values are in different units. */
function shareOf(parts: Entries, value: Entry, values: Entries): Entries {
  if (!areInUnits(values)) return parts;
  const at = values.indexOf(value);
  // "57 %  3,9 G/l  40 - 70  1,8 - 7,0" has its ranges after all its values, in the same order.
  if (parts.length === values.length) return parts.slice(at, at + 1);
  // One range after a result in two units is in the unit whose figure is of its size.
  const [only] = parts;
  const isAfterAll = only && isRange(only) && values.every(({ left }) => left < only.left);
  // A differential's share and count may be of one size, and its range is the count's.
  const isShare = /^%,(?!.*mol)/.test(values.map((one) => ownUnit(one)?.text).join());
  if (isAfterAll && parts.length === 1 && !isShare) {
    const gaps = values.map(({ head }) => ordersApart(head, only.head));
    return gaps.lastIndexOf(Math.min(...gaps)) === at ? parts : [];
  }
  const [from, to] = [at > 0 ? value.left : -Infinity, values[at + 1]?.left ?? Infinity];
  return parts.filter(({ left }) => left >= from && left < to);
}

/** Two limits in columns of their own, a lone one such as "- 200" or "40 -", or a range in words. */
function plainRange(value: Entry, beside: Entries): Field | undefined {
  const limits = beside.filter(({ role, kind }) => /^(low|high)$/.test(role) && kind !== "flag");
  const entry = limits[0] ?? beside.find((one) => one.role === "range" && isWorded(one));
  if (!entry) return undefined;
  const { head, flag, title, role } = entry;
  if (isNumber(entry) && flag?.text === "-" && limits.length < 2)
    return joinFields([flag, head].sort(fromLeft), "bound");
  if (role !== "range" && isNumber(entry)) {
    const heads = limits.slice(0, 2).map((limit) => limit.head);
    const limit = (text: string): Field => ({ ...joinFields(heads, "bound"), text });
    if (heads.length > 1) return limit(heads.map(({ text }) => text).join(" - "));
    return title && limit(`${role === "low" ? ">" : "<"} ${head.text}`);
  }
  const isExpected = title?.role === "range" || !isNumber(value) || /^[<>≤≥\d]/.test(head.text);
  const isLegible = isShort(entry) && /\p{L}{3}|\p{sc=Han}|\d/u.test(head.text);
  return isExpected && isLegible ? head : undefined;
}

function flagOf(value: Entry, values: Entries, beside: Entries, range?: Field): Field | undefined {
  const isBeyond = (standingOf(value.head, range) ?? "within") !== "within";
  // Each language has its own letters. One that no list knows counts where it has cause.
  const letters = isBeyond ? /^([([]?\p{Lu}{1,2}[)\]]?|[Bb]orderline)$/u : /^[Bb]orderline$/;
  const isMark = ({ kind, text }: Field): boolean => kind === "flag" || letters.test(text);
  const marks = beside.flatMap(({ head, flag, kind, role, title }) => {
    // A star on the unit or the range of a normal result points to a footnote.
    const ofOther = kind !== "number" && isBeyond && flag;
    const mark = ofKind("flag", "text", "finding")(head) ? head : ofOther;
    // A dash stands for "nothing", but among flags or straight after a result that has cause.
    const mayBeDash = role === "flag" || (isBeyond && gapAcross(head, value) < 2 * value.line.size);
    if (!mark || (/^[-–−]+$/.test(mark.text) && !mayBeDash) || title?.role === "other") return [];
    const isNearest = values.every((other) => gapAcross(mark, other) >= gapAcross(mark, value));
    return isNearest && !(kind === "text" && /name|unit/.test(role)) ? mark : [];
  });
  marks.sort((first, second) => gapAcross(first, value) - gapAcross(second, value));
  return [value.flag ?? [], marks].flat().find(isMark);
}

/** The unit, range and flag that belong to one of the values of a record. */
export function partsAt(value: Entry, values: Entries, record: Entries, sex: Sex | undefined) {
  // In a sentence, all that follows the next number belongs to that.
  const next = record.find((one) => isNumber(one) && one.isInline && one.left > value.left);
  const isEarlier = ({ title, kind }: Entry) => title?.role === "earlier" && kind !== "interval";
  const rest = record.filter((entry) => !values.includes(entry) && !isEarlier(entry));
  const inOwnLine = rest.filter(({ line }) => line === value.line);
  const beside = inOwnLine.filter(({ lead }) => !next || lead !== next.lead);
  const isExpected = (entry: Entry): boolean =>
    !isNumber(value) && entry.line.cells.length === 1 && gapAcross(entry, value) > 0;
  const isStated = (entry: Entry): boolean =>
    isRange(entry)
      ? (entry.role === "range" && (entry.line === value.line || !isInSentence(entry))) ||
        entry.line.cells.length === 1 ||
        isCaptioned(entry)
      : entry.kind === "finding" && (isCaptioned(entry) || isExpected(entry));
  const isEvident = (entry: Entry): boolean => entry.kind === "interval" && !entry.label;
  const ranges = beside.filter((entry) => isStated(entry) || isEvident(entry));
  const inLine = shareOf(ranges, value, values);
  const bySex = inLine.find(({ title }) => sex && sexIn(foldText(title?.text ?? "")) === sex);
  const own = bySex ?? inLine.find(({ role }) => role === "range") ?? inLine[0];
  const plain = plainRange(value, shareOf(beside, value, values));
  const isSettled = own ? !own.label && !own.runsOn : plain && !isText(plain);
  const sharesLine = areInUnits(values);
  const tiers = rest.filter(isStated);
  const tier = isSettled || sharesLine ? own : (chooseTier(tiers, sex) ?? own);
  const range = tier?.head ?? plain;
  const isBelow = (unit: Entry) => unit.role === "unit" || gapAcross(unit, value) < 0;
  const inColumn = rest.filter((entry) => entry.kind === "unit" && isBelow(entry));
  const unitsBeside = shareOf(beside.filter(isUnit), value, values);
  const units = [
    ownUnit(value),
    (unitsBeside.find(ofKind("unit")) ?? unitsBeside[0])?.head,
    tier?.unit ?? (sharesLine ? undefined : tiers.find(({ unit }) => unit)?.unit),
    ...(sharesLine ? [] : values.map(({ unit }) => unit)),
    inColumn.find(({ line }) => line !== value.line)?.head,
    tier?.title?.unit,
  ];
  const unit = units.find(ofKind("unit")) ?? units[1] ?? units[0];
  return { unit, range, flag: flagOf(value, values, beside, range) };
}
