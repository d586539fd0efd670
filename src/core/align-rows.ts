import { canonicalJson, isRecord } from "./canonical-json.ts";
import { groupBy } from "./group-by.ts";

export type Row = Readonly<Record<string, unknown>>;

/** Where a row is in a later version of its list. */
export interface Counterpart {
  readonly index: number;
  /** False when only its place suggests it: it may as well be a new row in the old one's stead. */
  readonly isSure: boolean;
}

/** The fields that say something, as text. */
type Facts = ReadonlyMap<string, string>;

interface Likeness {
  readonly shared: readonly string[];
  readonly differing: number;
}

export function isRowList(value: unknown): value is readonly Row[] {
  return Array.isArray(value) && value.every(isRecord);
}

function factsOf(row: Row): Facts {
  const stated = Object.entries(row).filter(([, value]) => (value ?? "") !== "");
  return new Map(stated.map(([field, value]) => [field, canonicalJson(value)]));
}

/** Rows that differ in one of these are two results, even if they have the same value. */
const IDENTITY = ["name", "date", "specimen", "page"];

function compare(first: Facts, second: Facts): Likeness {
  const common = [...first.keys()].filter((field) => second.has(field));
  const shared = common.filter((field) => first.get(field) === second.get(field));
  return { shared, differing: common.length - shared.length };
}

function margin({ shared, differing }: Likeness): number {
  return shared.length - differing;
}

/** A unit and a page are shared by many rows, so what stayed must fit this row and no other. */
function identifies(likeness: Likeness, row: Facts, list: readonly Facts[]): boolean {
  const { shared } = likeness;
  const [title = ""] = row.keys();
  if (margin(likeness) < (shared.includes(title) ? 0 : 1)) return false;
  const agreesOn = (fields: readonly string[], other: Facts): boolean =>
    fields.every((field) => other.get(field) === row.get(field));
  return list.every((other) => !agreesOn(shared, other) || agreesOn([...row.keys()], other));
}

/** Whether two rows that were added apart from each other are one. `list` holds the second. */
export function areTwins(first: Row, second: Row, list: readonly Row[]): boolean {
  const [mine, theirs] = [factsOf(first), factsOf(second)];
  const likeness = compare(mine, theirs);
  const areApart = IDENTITY.some(
    (field) => mine.has(field) && theirs.has(field) && !likeness.shared.includes(field),
  );
  return !areApart && likeness.differing <= 1 && identifies(likeness, theirs, list.map(factsOf));
}

/** Rows have no ids, so this tells for each row of `before` which of `after` it has become. */
export function alignRows(
  before: readonly Row[],
  after: readonly Row[],
): (Counterpart | undefined)[] {
  const found: (Counterpart | undefined)[] = before.map(() => undefined);
  const free = new Set(after.keys());
  function pair(old: number, index: number | undefined, isSure = true): void {
    if (index !== undefined && !found[old] && free.delete(index)) found[old] = { index, isSure };
  }

  const [oldTexts, newTexts] = [before.map(canonicalJson), after.map(canonicalJson)];
  // First by place, so that of two equal rows the one that was edited is the one left over.
  for (const [old, text] of oldTexts.entries()) if (text === newTexts[old]) pair(old, old);
  const unchanged = groupBy(free, (index) => newTexts[index]);
  for (const [old, text] of oldTexts.entries()) {
    if (!found[old]) pair(old, unchanged.get(text)?.shift());
  }
  if (free.size === 0) return found;

  const oldFacts = before.map(factsOf);
  const candidates = [...free].map((index) => ({ index, facts: factsOf(after[index] ?? {}) }));
  const edits = oldFacts.flatMap((row, old) => {
    if (found[old]) return [];
    const best = candidates
      .map(({ index, facts }) => ({ old, index, ...compare(row, facts) }))
      .reduce((first, second) => (margin(second) > margin(first) ? second : first));
    return identifies(best, row, oldFacts) ? [best] : [];
  });
  for (const { old, index } of edits.sort((a, b) => margin(b) - margin(a))) pair(old, index);

  let next = 0;
  for (const old of before.keys()) {
    pair(old, next, false);
    next = (found[old]?.index ?? next - 1) + 1;
  }
  return found;
}
