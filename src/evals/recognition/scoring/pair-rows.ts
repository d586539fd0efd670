import { inferDecimalMark } from "../../../lab/decimal-mark.ts";
import type { DecimalMark, NumberOptions } from "../../../lab/read-number.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { type Day, dayOf, isReadable, mayBeSameDay } from "../../../lab/same-day.ts";
import { statedSpecimen } from "../../../lab/stated-specimen.ts";
import { bestMatching, type Edge } from "./best-matching.ts";
import { type FieldRules, FULL_SIMILARITY, type NumberContext } from "./field-rules.ts";

export interface IndexedRow {
  readonly index: number;
  readonly row: ResultRow;
}

export interface RowPair {
  readonly truth: IndexedRow;
  readonly predicted: IndexedRow;
  readonly hasEqualNames: boolean;
}

interface Candidate extends Edge, RowPair {
  readonly similarity: number;
}

export const SCORED_FIELDS = ["value", "unit", "range", "page"] as const;

/** Only a mark before exactly three digits can be read two ways. */
export function mayBeGrouped(text: string | null | undefined): boolean {
  return /\d[.,]\d{3}(?!\d)/.test(text ?? "");
}

/** `markOf` is asked first, and then the values and ranges together. */
export function numberContextOf(
  rows: readonly ResultRow[],
  markOf?: (rows: readonly ResultRow[]) => DecimalMark | undefined,
): NumberContext {
  let options: NumberOptions | undefined;
  return (...texts) => {
    if (!texts.some(mayBeGrouped)) return {};
    options ??= {
      decimalMark:
        markOf?.(rows) ?? inferDecimalMark(rows.flatMap(({ value, range }) => [value, range])),
    };
    return options;
  };
}

function dateOf({ date }: ResultRow): string {
  return date?.trim() ?? "";
}

function scoredDay(truth: ResultRow): Day {
  return dayOf(truth.unscored?.includes("date") ? "" : truth.date);
}

function differ(first: Day, second: Day): boolean {
  if (first.text === "" || second.text === "" || mayBeSameDay(first, second)) return false;
  return isReadable(first) || first.text !== second.text;
}

/** One day in two formats is the same date. */
export function haveDifferentDates(truth: ResultRow, predicted: ResultRow): boolean {
  return Boolean(truth.date && predicted.date) && differ(scoredDay(truth), dayOf(predicted.date));
}

/** The rows of both sides that have one name. */
interface Namesakes {
  truth: IndexedRow[];
  predicted: IndexedRow[];
}

/** Most lists stay at one row, and pushing to an empty list reserves room for seventeen. */
function including(rows: IndexedRow[], row: IndexedRow): IndexedRow[] {
  if (rows.length === 0) return [row];
  rows.push(row);
  return rows;
}

function groupByName(
  truth: readonly ResultRow[],
  predicted: readonly ResultRow[],
  rules: FieldRules,
): Iterable<Namesakes> {
  const groups = new Map<string, Namesakes>();
  function groupOf({ name }: ResultRow): Namesakes {
    const { key } = rules.nameOf(name);
    let group = groups.get(key);
    if (!group) {
      group = { truth: [], predicted: [] };
      groups.set(key, group);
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

/** `settled` pairs have no rival, as most have not, and so need no search. */
function findCandidates(
  truth: readonly ResultRow[],
  predicted: readonly ResultRow[],
  rules: FieldRules,
): { settled: RowPair[]; contested: Candidate[] } {
  const settled: RowPair[] = [];
  const contested: Candidate[] = [];
  const mayPair = (one: IndexedRow, other: IndexedRow): boolean =>
    !rules.switches.nameMeaning || !haveDifferentDates(one.row, other.row);

  /** Whether every row may pair with every other. */
  function connect(ours: Namesakes, theirs: Namesakes, similarity: number): boolean {
    const before = contested.length;
    for (const one of ours.truth) {
      for (const other of theirs.predicted) {
        if (!mayPair(one, other)) continue;
        contested.push({
          left: one.index,
          right: other.index,
          truth: one,
          predicted: other,
          similarity,
          hasEqualNames: ours === theirs,
        });
      }
    }
    return contested.length - before === ours.truth.length * theirs.predicted.length;
  }

  // Equal names outrank everything, so the shorter side of a name is used up by its namesakes and
  // need not be measured against any other name.
  const spareTruth: Namesakes[] = [];
  const sparePredicted: Namesakes[] = [];
  for (const group of groupByName(truth, predicted, rules)) {
    const one = group.truth[0];
    const other = group.predicted[0];
    const surplus = group.truth.length - group.predicted.length;
    if (one && other && surplus === 0 && group.truth.length === 1 && mayPair(one, other)) {
      settled.push({ truth: one, predicted: other, hasEqualNames: true });
      continue;
    }
    const isUsedUp = connect(group, group, FULL_SIMILARITY);
    if (surplus > 0 || !isUsedUp) spareTruth.push(group);
    if (surplus < 0 || !isUsedUp) sparePredicted.push(group);
  }
  for (const ours of spareTruth) {
    for (const theirs of sparePredicted) {
      if (ours === theirs) continue;
      const similarity = rules.similarity(nameIn(ours.truth), nameIn(theirs.predicted));
      if (similarity !== undefined) connect(ours, theirs, similarity);
    }
  }
  return { settled, contested };
}

function nameIn(rows: readonly IndexedRow[]): string {
  return rows[0]?.row.name ?? "";
}

function sortKey(row: Partial<ResultRow> = {}): string {
  const { name, date, value, unit, range, page, flag, bbox, unscored, specimen } = row;
  return JSON.stringify([name, date, value, unit, range, page, flag, bbox, unscored, specimen]);
}

/** An order that does not depend on the order given, so that ties fall alike. */
export function inCanonicalOrder(rows: readonly IndexedRow[]): readonly IndexedRow[] {
  if (rows.length < 2) return rows;
  return rows
    .map((indexed) => ({ indexed, key: sortKey(indexed.row) }))
    .sort((a, b) => (a.key === b.key ? a.indexed.index - b.indexed.index : a.key < b.key ? -1 : 1))
    .map(({ indexed }) => indexed);
}

/**
 * The optimal one-to-one pairing, in the order of priority that docs/scoring.md gives. The last
 * word goes to truth rows that are `isPreferred`, which keeps a tie from leaving the scope.
 */
export function pairRows(
  truth: readonly ResultRow[],
  predicted: readonly ResultRow[],
  rules: FieldRules,
  isPreferred: (row: ResultRow) => boolean = () => true,
): RowPair[] {
  const numbers = numberContextOf(truth);
  const { settled, contested } = findCandidates(truth, predicted, rules);
  const chosen = bestMatching(contested, {
    leftKey: (index) => sortKey(truth[index]),
    rightKey: (index) => sortKey(predicted[index]),
    merits({ truth: { row: expected }, predicted: { row: actual }, hasEqualNames, similarity }) {
      return [
        Number(hasEqualNames),
        1,
        similarity,
        Number(dateOf(expected) !== "" && dateOf(expected) === dateOf(actual)),
        ...SCORED_FIELDS.map((field) => Number(rules.agrees(field, expected, actual, numbers))),
        Number(isPreferred(expected)),
        Number(!haveDifferentDates(expected, actual)),
        Number(statedSpecimen(expected) === statedSpecimen(actual)),
      ];
    },
  });
  return settled.concat(chosen);
}
