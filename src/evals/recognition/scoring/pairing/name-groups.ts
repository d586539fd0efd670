import { groupBy } from "../../../../core/group-by.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { dayOf } from "../../../../lab/same-day.ts";
import { type FieldRules, FULL_SIMILARITY, type Name } from "../field-rules.ts";
import { daysDiffer, type IndexedRow, scoredDay } from "./indexed-row.ts";

/** The rows of both sides that have one name. */
export interface Namesakes {
  readonly name: Name;
  truth: IndexedRow[];
  predicted: IndexedRow[];
  /** Its place among the names that have predicted rows to spare. */
  place?: number;
  /** By such a place: the similarity plus 1, or 0 where the names may not pair. */
  likeness?: Uint16Array;
  /** Leads to the one that stands for all the names that compete for each other's rows. */
  rival?: Namesakes;
}

export const EQUAL_NAMES = FULL_SIMILARITY + 2;

/** Most lists stay at one row, and pushing to an empty list reserves room for seventeen. */
function including(rows: IndexedRow[], row: IndexedRow): IndexedRow[] {
  if (rows.length === 0) return [row];
  rows.push(row);
  return rows;
}

export function groupByName(
  truth: readonly ResultRow[],
  predicted: readonly ResultRow[],
  rules: FieldRules,
): Iterable<Namesakes> {
  const groups = new Map<string, Namesakes>();
  function groupOf(row: ResultRow): Namesakes {
    const name = rules.nameOf(row.name);
    let group = groups.get(name.key);
    if (!group) {
      group = { name, truth: [], predicted: [] };
      groups.set(name.key, group);
    }
    return group;
  }
  truth.forEach((row, index) => {
    const group = groupOf(row);
    group.truth = including(group.truth, { index, row });
  });
  predicted.forEach((row, index) => {
    const group = groupOf(row);
    group.predicted = including(group.predicted, { index, row });
  });
  return groups.values();
}

function hasDifferentDates({ truth, predicted }: Namesakes): boolean {
  const days = [...new Set(predicted.map(({ row }) => dayOf(row.date)))];
  const expected = new Set(truth.map(({ row }) => scoredDay(row)));
  return [...expected].some((day) => days.some((other) => daysDiffer(day, other)));
}

function leaderOf(group: Namesakes): Namesakes {
  let leader = group;
  while (leader.rival) leader = leader.rival;
  if (leader !== group) group.rival = leader;
  return leader;
}

/** Measures the names against each other, and parts them into sets that can be paired alone. */
export function rivalGroups(groups: readonly Namesakes[], rules: FieldRules): Namesakes[][] {
  // Equal names outrank everything, so the shorter side of a name is used up by its namesakes and
  // need not be measured against any other name.
  const spareTruth: Namesakes[] = [];
  const sparePredicted: Namesakes[] = [];
  for (const group of groups) {
    const surplus = group.truth.length - group.predicted.length;
    const isUsedUp = !rules.switches.nameMeaning || !hasDifferentDates(group);
    if (surplus > 0 || !isUsedUp) spareTruth.push(group);
    if (surplus < 0 || !isUsedUp) group.place = sparePredicted.push(group) - 1;
  }
  if (spareTruth.length === 0 || sparePredicted.length === 0) return groups.map((one) => [one]);
  // Case can be meaning, and so each side is read as its own first row prints it.
  const nameIn = (rows: readonly IndexedRow[]): Name => rules.nameOf(rows[0]?.row.name ?? "");
  const similarityOf = rules.similarityTo(sparePredicted.map(({ predicted }) => nameIn(predicted)));
  for (const ours of spareTruth) {
    const similarityAt = similarityOf(nameIn(ours.truth));
    const leader = leaderOf(ours);
    for (let place = 0; place < sparePredicted.length; place++) {
      const theirs = sparePredicted[place] ?? ours;
      const similarity = ours === theirs ? undefined : similarityAt(place);
      if (similarity === undefined) continue;
      ours.likeness ??= new Uint16Array(sparePredicted.length);
      ours.likeness[place] = similarity + 1;
      const other = leaderOf(theirs);
      if (other !== leader) other.rival = leader;
    }
  }
  return [...groupBy(groups, leaderOf).values()];
}
