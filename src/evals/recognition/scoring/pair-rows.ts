import type { ResultRow } from "../../../lab/result-row.ts";
import { dayOf } from "../../../lab/same-day.ts";
import type { FieldRules } from "./field-rules.ts";
import { numberContextOf } from "./number-context.ts";
import { bestMatching } from "./pairing/best-matching.ts";
import {
  daysDiffer,
  haveDifferentDates,
  type IndexedRow,
  inCanonicalOrder,
  scoredDay,
} from "./pairing/indexed-row.ts";
import { meritsOf, type Preferences } from "./pairing/merits.ts";
import { EQUAL_NAMES, groupByName, type Namesakes, rivalGroups } from "./pairing/name-groups.ts";

export interface RowPair {
  readonly truth: IndexedRow;
  readonly predicted: IndexedRow;
  readonly hasEqualNames: boolean;
}

interface NamedRow extends IndexedRow {
  readonly group: Namesakes;
}

function rowsOf(groups: readonly Namesakes[], side: "truth" | "predicted"): readonly NamedRow[] {
  return inCanonicalOrder(
    groups.flatMap((group) => group[side].map(({ index, row }) => ({ index, row, group }))),
  );
}

function likenessOf(
  truth: readonly NamedRow[],
  predicted: readonly NamedRow[],
  { switches }: FieldRules,
): Uint16Array[] {
  const days = predicted.map(({ row }) => dayOf(row.date));
  const places = predicted.map(({ group }) => group.place ?? -1);
  return truth.map(({ group: ours, row }) => {
    const likeness = new Uint16Array(Math.max(truth.length, predicted.length));
    const expected = scoredDay(row);
    const checksDates = switches.nameMeaning && expected.text !== "";
    for (let column = 0; column < predicted.length; column++) {
      if (checksDates && daysDiffer(expected, days[column] ?? expected)) continue;
      const place = places[column] ?? -1;
      if (predicted[column]?.group === ours) likeness[column] = EQUAL_NAMES;
      else if (place >= 0 && ours.likeness) likeness[column] = ours.likeness[place] ?? 0;
    }
    return likeness;
  });
}

function pairRivals(groups: readonly Namesakes[], preferences: Preferences): RowPair[] {
  const [truth, predicted] = [rowsOf(groups, "truth"), rowsOf(groups, "predicted")];
  if (truth.length === 0 || predicted.length === 0) return [];
  const likeness = likenessOf(truth, predicted, preferences.rules);
  const bare = (rows: readonly NamedRow[]): ResultRow[] => rows.map(({ row }) => row);
  const contest = { truth: bare(truth), predicted: bare(predicted), likeness };
  const columns = bestMatching(likeness, meritsOf(contest, preferences));
  return truth.flatMap((one, row) => {
    const other = predicted[columns[row] ?? -1];
    return other ? { truth: one, predicted: other, hasEqualNames: one.group === other.group } : [];
  });
}

/** The pair of a name, or of two names, with one row on each side. Most need no more search. */
function onlyPair(ours: Namesakes, theirs: Namesakes, rules: FieldRules): RowPair | undefined {
  const truth = ours.truth[0];
  const predicted = theirs.predicted[0];
  if (!truth || !predicted || ours.truth.length > 1 || theirs.predicted.length > 1)
    return undefined;
  const hasEqualNames = ours === theirs;
  if (!hasEqualNames && ours.predicted.length + theirs.truth.length > 0) return undefined;
  if (rules.switches.nameMeaning && haveDifferentDates(truth.row, predicted.row)) return undefined;
  return { truth, predicted, hasEqualNames };
}

/**
 * The optimal one-to-one pairing, in the order of priority that docs/scoring.md gives. A tie goes
 * to truth rows that are `isPreferred`, which keeps it from leaving the scope.
 */
export function pairRows(
  truth: readonly ResultRow[],
  predicted: readonly ResultRow[],
  rules: FieldRules,
  isPreferred: (row: ResultRow) => boolean = () => true,
): RowPair[] {
  const pairs: RowPair[] = [];
  const unsettled: Namesakes[] = [];
  for (const group of groupByName(truth, predicted, rules)) {
    const pair = onlyPair(group, group, rules);
    if (pair) pairs.push(pair);
    else unsettled.push(group);
  }
  const preferences = { rules, numbers: numberContextOf(truth), isPreferred };
  for (const groups of rivalGroups(unsettled, rules)) {
    // Namesakes are made from the truth first, so its name comes before the predicted one.
    const [ours, theirs] = groups;
    if (ours && !theirs && ours.truth.length * ours.predicted.length === 0) continue;
    const pair = ours && theirs && groups.length === 2 && onlyPair(ours, theirs, rules);
    pairs.push(...(pair ? [pair] : pairRivals(groups, preferences)));
  }
  return pairs;
}
