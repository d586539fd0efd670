import type { ResultRow } from "../../../lab/result-row.ts";
import { toIsoDate } from "./dates.ts";
import type { Draft } from "./draft.ts";
import type { Facts } from "./facts.ts";
import { cellsOf, type Field, joinFields, overlapAcross } from "./field.ts";
import type { Measurement } from "./measurement.ts";
import { dayOf, type ReadDraft } from "./read-results.ts";
import { toRow } from "./to-row.ts";

/** One date's result in a line of a cumulative table. */
interface Entry {
  readonly value: Field;
  readonly row: ResultRow;
  /** The days that its column may stand for: two where day and month can change places. */
  readonly days: readonly string[];
}

function possibleDays(draft: Draft, date: string | undefined, facts: Facts): string[] {
  const day = dayOf(draft, { date }, facts);
  if (day || !date) return day ? [day] : [];
  return [toIsoDate(date, "month-first"), toIsoDate(date, "day-first")].flatMap((one) => one ?? []);
}

/** Unasked, the reader passes over further results in words or grades. A box vouches for them. */
function resultsInWords({ line, name, measurements, columns }: Draft): Measurement[] {
  const [first] = measurements;
  const taken = [name, first?.unit, first?.range];
  return cellsOf(line.fields).flatMap((cell) => {
    const last = cell.at(-1);
    const flag = cell.length > 1 && last?.kind === "flag" ? last : undefined;
    const value = joinFields(cell.filter((field) => field !== flag));
    const date = columns.dateOf(value);
    const isResult =
      /[\p{L}\d+]/u.test(value.text) &&
      columns.titleOf(value) === "value" &&
      measurements.every((other) => other.date !== date) &&
      !taken.some((field) => field && overlapAcross(field, value));
    return isResult ? { ...first, value, flag, date } : [];
  });
}

/** From left to right. */
function entriesOf({ draft, rows }: ReadDraft, facts: Facts): Entry[] {
  const specimen = rows[0]?.specimen;
  return [...draft.measurements, ...resultsInWords(draft)]
    .map((measurement, index) => {
      const date = dayOf(draft, measurement, facts);
      const row = rows[index] ?? {
        ...toRow(draft.name, measurement, draft.line.fields),
        ...(date && { date }),
        ...(specimen && { specimen }),
      };
      return { value: measurement.value, row, days: possibleDays(draft, measurement.date, facts) };
    })
    .sort((first, second) => first.value.left - second.value.left);
}

function latestOf(entries: readonly Entry[]): Entry | undefined {
  const dayOfEntry = ({ days }: Entry): string => days[0] ?? "";
  return entries.toSorted((one, other) => dayOfEntry(one).localeCompare(dayOfEntry(other))).at(-1);
}

/**
 * The result that a box means in a cumulative table, or undefined if it covers none. Of several
 * under the box, that of `date` wins. Without one:
 *
 *     Sodium   141   139   144   135 - 145
 *     [------------------]                   from the name up to a column: that column
 *     [------------------------]             all of the results, or some without the name:
 *                    [-------------------]   the latest of them
 */
export function readDatedColumn(
  drafts: readonly ReadDraft[],
  covers: (field: Field) => boolean,
  facts: Facts,
  date: string | undefined,
): ResultRow | undefined {
  const lines = drafts
    .filter(({ draft }) => draft.columns.isCumulative && draft.name)
    .map((read) => ({ ...read, entries: entriesOf(read, facts) }))
    .filter(({ entries }) => entries.some(({ value }) => covers(value)));
  const line = lines.find(({ rows }) => rows.length > 0) ?? lines[0];
  if (!line) return undefined;
  const { draft, entries } = line;
  const covered = entries.filter(({ value }) => covers(value));
  const wanted = covered.find(({ days }) => date && days.includes(date));
  if (wanted) return { ...wanted.row, date };

  const hasName = draft.name !== undefined && covers(draft.name);
  if (hasName && covered.length < entries.length) return covered.at(-1)?.row;
  const latest = latestOf(covered)?.row;
  // Another day's value must not stand in for a test that was not done on this one.
  const isBlank =
    hasName &&
    draft.columns.dates.some((printed) => date && dayOf(draft, { date: printed }, facts) === date);
  return latest && isBlank ? { ...latest, value: "", flag: null, date } : latest;
}
