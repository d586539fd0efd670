import { groupBy } from "../../../../core/group-by.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { dayOf, isReadable, mayBeSameDay } from "../../../../lab/same-day.ts";
import { statedSpecimen } from "../../../../lab/stated-specimen.ts";
import type { FieldRules, NumberContext } from "../field-rules.ts";
import type { Merit } from "./best-matching.ts";
import { EQUAL_NAMES } from "./name-groups.ts";

export interface Preferences {
  readonly rules: FieldRules;
  readonly numbers: NumberContext;
  readonly isPreferred: (truth: ResultRow) => boolean;
}

/** Rows that compete for each other. */
export interface Contest {
  readonly truth: readonly ResultRow[];
  readonly predicted: readonly ResultRow[];
  /** For each pair: `EQUAL_NAMES`, their similarity plus 1, or 0 where they may not pair. */
  readonly likeness: readonly Uint16Array[];
}

interface Criterion {
  /** All of a predicted row that `holds` reads. */
  textOf(predicted: ResultRow): unknown;
  /** It can hold only between rows that share a key, and so the others are never compared. */
  keysOf(row: ResultRow): readonly unknown[];
  holds(truth: ResultRow, predicted: ResultRow): boolean;
  alwaysHolds?(truth: ResultRow): boolean;
}

/** Up to this many texts, comparing them all is quicker than finding their keys. */
const FEW_TEXTS = 4;

function meritOf({ truth, predicted, likeness }: Contest, criterion: Criterion): Merit {
  const cells = predicted.map((row, column) => ({ row, column }));
  const alike = [...groupBy(cells, ({ row }) => criterion.textOf(row)).values()].map((group) => ({
    row: group[0].row,
    columns: group.map(({ column }) => column),
  }));
  const keyed = (alike.length > FEW_TEXTS ? alike : []).flatMap((group) =>
    [...new Set(criterion.keysOf(group.row))].map((key) => ({ key, group })),
  );
  const byKey = groupBy(keyed, ({ key }) => key);
  const candidatesOf = (row: ResultRow): Iterable<(typeof alike)[number]> =>
    alike.length > FEW_TEXTS
      ? new Set(
          criterion.keysOf(row).flatMap((key) => byKey.get(key)?.map((one) => one.group) ?? []),
        )
      : alike;
  const merits = new Uint16Array(likeness[0]?.length ?? 0);
  return (index) => {
    const expected = truth[index];
    if (!expected || criterion.alwaysHolds?.(expected)) return merits.fill(1);
    merits.fill(0);
    for (const { row, columns } of candidatesOf(expected)) {
      if (!criterion.holds(expected, row)) continue;
      if (alike.length === 1) return merits.fill(1);
      for (const column of columns) merits[column] = 1;
    }
    return merits;
  };
}

const dateOf = ({ date }: ResultRow): string => dayOf(date).text;

const EQUAL_DATES: Criterion = {
  textOf: dateOf,
  keysOf: (row) => [dateOf(row)],
  holds: (truth, predicted) => dateOf(truth) !== "" && dateOf(truth) === dateOf(predicted),
};

const SAME_DAY: Criterion = {
  textOf: ({ date }) => `${dayOf(date).dayFirst} ${dayOf(date).monthFirst}`,
  keysOf: ({ date }) => [dayOf(date).dayFirst, dayOf(date).monthFirst],
  holds: ({ date }, predicted) =>
    isReadable(dayOf(date)) && mayBeSameDay(dayOf(date), dayOf(predicted.date)),
};

const SAME_SPECIMEN: Criterion = {
  textOf: statedSpecimen,
  keysOf: (row) => [statedSpecimen(row)],
  holds: (truth, predicted) => statedSpecimen(truth) === statedSpecimen(predicted),
};

function agreementOn(
  field: "value" | "unit" | "range" | "page",
  { rules, numbers }: Preferences,
): Criterion {
  return {
    textOf: (row) => row[field],
    keysOf: (row) => (field === "page" ? [row.page ?? 1] : rules.keysOf(field, row[field])),
    holds: (truth, predicted) => rules.agrees(field, truth, predicted, numbers),
    alwaysHolds: ({ unscored, page }) =>
      unscored?.includes(field) === true || (field === "page" && !page),
  };
}

/**
 * In the order of priority that docs/scoring.md gives. Those after the page change none of its
 * totals: they keep a tie from leaving the scope, or from making up an error.
 */
export function* meritsOf(contest: Contest, preferences: Preferences): Generator<Merit> {
  const scratch = new Uint16Array(contest.likeness[0]?.length ?? 0);
  /** The names' likeness, less `least` and no more than `most`. */
  const likenessFrom =
    (least: number, most: number): Merit =>
    (row) => {
      const own = contest.likeness[row] ?? scratch;
      for (let column = 0; column < own.length; column++)
        scratch[column] = Math.max(0, Math.min((own[column] ?? 0) - least, most));
      return scratch;
    };
  yield likenessFrom(EQUAL_NAMES - 1, 1);
  yield () => scratch.fill(1);
  yield likenessFrom(1, EQUAL_NAMES - 2);
  yield meritOf(contest, EQUAL_DATES);
  const [value, unit, range] = (["value", "unit", "range"] as const).map((field) =>
    meritOf(contest, agreementOn(field, preferences)),
  ) as [Merit, Merit, Merit];
  yield* [value, unit, range];
  yield meritOf(contest, agreementOn("page", preferences));
  const preferred = contest.truth.map(preferences.isPreferred);
  yield (row) => scratch.fill(Number(preferred[row]));
  yield meritOf(contest, SAME_DAY);
  yield meritOf(contest, SAME_SPECIMEN);
  yield (row) => {
    const [values, units, ranges] = [value(row), unit(row), range(row)];
    for (let column = 0; column < scratch.length; column++)
      scratch[column] = (values[column] ?? 0) & (units[column] ?? 0) & (ranges[column] ?? 0);
    return scratch;
  };
}
