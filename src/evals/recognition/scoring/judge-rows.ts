import { groupBy } from "../../../core/group-by.ts";
import type { FieldVerdict, RowLocation, Verdict } from "../../../core/verdict.ts";
import { memoise } from "../../../lab/memoise.ts";
import type { ResultRow, RowField } from "../../../lab/result-row.ts";
import { sameValue } from "../../../lab/same-meaning.ts";
import type { FieldRules, NumberContext } from "./field-rules.ts";
import {
  haveDifferentDates,
  type IndexedRow,
  mayBeGrouped,
  numberContextOf,
  pairRows,
  type RowPair,
  SCORED_FIELDS,
} from "./pair-rows.ts";
import { scopeOf } from "./scope.ts";
import { CRITICAL_KINDS, criticalKindsOf, isAbnormal, valueErrorKind } from "./value-errors.ts";

interface Sheet {
  readonly truth: readonly ResultRow[];
  readonly rules: FieldRules;
  readonly numbers: NumberContext;
}

type Printed = string | null | undefined;
type RowFields = Record<string, FieldVerdict> &
  Record<(typeof SCORED_FIELDS)[number], FieldVerdict>;

const keyOfName = memoise((name) =>
  name.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase(),
);

/**
 * The name as printed, numbered where it recurs, after a tab that no tidied name has. No switch and
 * no prediction can change it.
 */
function keyMaker(prefix: string): (row: ResultRow) => string {
  const seen = new Map<string, number>();
  return (row) => {
    const name = keyOfName(row.name);
    const occurrence = (seen.get(name) ?? 0) + 1;
    seen.set(name, occurrence);
    return occurrence > 1 ? `${prefix}${name}\t${occurrence}` : prefix + name;
  };
}

function pageOf(row: ResultRow | undefined): string | undefined {
  return row?.page?.toString();
}

function locate({ index, row }: IndexedRow): RowLocation {
  return { index, page: row.page ?? 1, box: row.bbox ?? undefined };
}

/** Flag and date are shown and counted where the truth has them, and are part of no score. */
function fieldsOf(
  truth: ResultRow | undefined,
  predicted: ResultRow | undefined,
  { rules, numbers }: Sheet,
): RowFields {
  const isPair = truth !== undefined && predicted !== undefined;
  const judge = (field: RowField | "name", expected: Printed, actual: Printed): FieldVerdict => ({
    expected: expected ?? null,
    actual: actual ?? null,
    agrees:
      isPair &&
      (field === "name" || expected === actual || rules.agrees(field, truth, predicted, numbers)),
  });
  // Each field is read by its name, since reading by a variable key is several times slower.
  const fields: RowFields = {
    name: judge("name", truth?.name, predicted?.name),
    value: judge("value", truth?.value, predicted?.value),
    unit: judge("unit", truth?.unit, predicted?.unit),
    range: judge("range", truth?.range, predicted?.range),
    page: judge("page", pageOf(truth), pageOf(predicted)),
  };
  if (truth?.flag || ((!truth || truth.flag !== undefined) && predicted?.flag)) {
    fields.flag = judge("flag", truth?.flag, predicted?.flag);
  }
  if ((truth ?? predicted)?.date) fields.date = judge("date", truth?.date, predicted?.date);
  return fields;
}

/** Why `clinical` would refuse what this comparator accepted. */
function suspicion(
  { truth: { row: expected }, predicted: { row: actual }, hasEqualNames }: RowPair,
  hasSameValue: boolean,
  sheet: Sheet,
): string | undefined {
  const { rules, numbers } = sheet;
  if (!rules.switches.nameMeaning) {
    if (!hasEqualNames && rules.relationOf(expected.name)(actual.name) === "different") {
      return `"${actual.name}" may be a different test`;
    }
    if (haveDifferentDates(expected, actual)) return "the rows have different dates";
  }
  const isRespelt =
    hasSameValue && expected.value && actual.value && expected.value !== actual.value;
  if (!isRespelt || rules.switches.valueMeaning || expected.unscored?.includes("value")) {
    return undefined;
  }
  if (!mayBeGrouped(expected.value) && !mayBeGrouped(actual.value)) return undefined;
  const context = { ...numbers(expected.value, actual.value), range: expected.range };
  return sameValue(expected.value ?? "", actual.value ?? "", context)
    ? undefined
    : "the values may be different numbers";
}

function judgePair(key: string, pair: RowPair, sheet: Sheet): Verdict {
  const { truth, predicted } = pair;
  const fields = fieldsOf(truth.row, predicted.row, sheet);
  const hasSameValue = fields.value.agrees;
  const isRight = hasSameValue && fields.unit.agrees && fields.range.agrees && fields.page.agrees;
  const doubt = suspicion(pair, hasSameValue, sheet);
  const label = truth.row.name;
  const expected = locate(truth);
  const actual = locate(predicted);
  if (isRight && !doubt) {
    return { key, label, outcome: "correct", fields, critical: false, expected, actual };
  }
  const wrong = SCORED_FIELDS.filter((field) => !fields[field].agrees);
  const criticalKinds = hasSameValue
    ? []
    : criticalKindsOf(truth.row, predicted.row, sheet.numbers);
  const kindOf = (field: string): string =>
    field === "value"
      ? valueErrorKind(truth.row, predicted.row, [
          sheet.truth[truth.index - 1],
          sheet.truth[truth.index + 1],
        ])
      : `wrong-${field}`;
  const notes = [...criticalKinds.map((kind) => CRITICAL_KINDS[kind]), ...(doubt ? [doubt] : [])];
  return {
    key,
    label,
    outcome: wrong.length > 0 ? "wrong" : "correct",
    fields,
    critical: criticalKinds.length > 0,
    errorKinds: wrong.length > 0 ? [...wrong.map(kindOf), ...criticalKinds] : undefined,
    suspect: doubt ? true : undefined,
    note: notes.join("; ") || undefined,
    expected,
    actual,
  };
}

function judgeMissed(key: string, truth: IndexedRow, sheet: Sheet): Verdict {
  const critical = isAbnormal(truth.row, sheet.numbers);
  return {
    key,
    label: truth.row.name,
    outcome: "missed",
    fields: fieldsOf(truth.row, undefined, sheet),
    critical,
    errorKinds: critical ? ["missed", "missed-abnormal"] : ["missed"],
    note: critical ? CRITICAL_KINDS["missed-abnormal"] : undefined,
    expected: locate(truth),
  };
}

function outOfScope({ key, label, fields, expected, actual }: Verdict): Verdict {
  return { key, label, outcome: "out-of-scope", fields, critical: false, expected, actual };
}

/** One verdict for each truth row, in its order, and then one for each row that was invented. */
export function judgeRows(
  truth: readonly ResultRow[],
  predicted: readonly ResultRow[],
  rules: FieldRules,
): Verdict[] {
  const sheet: Sheet = { truth, rules, numbers: numberContextOf(truth) };
  const isInScope = scopeOf(truth, rules.switches);
  const pairs = pairRows(truth, predicted, rules, isInScope);
  const byTruth = new Array<RowPair | undefined>(truth.length);
  for (const pair of pairs) byTruth[pair.truth.index] = pair;
  const truthKey = keyMaker("");
  const verdicts = truth.map((row, index): Verdict => {
    const pair = byTruth[index];
    const key = truthKey(row);
    const verdict = pair ? judgePair(key, pair, sheet) : judgeMissed(key, { index, row }, sheet);
    return isInScope(row) ? verdict : outOfScope(verdict);
  });
  if (pairs.length === predicted.length) return verdicts;

  const paired = new Set(pairs.map((pair) => pair.predicted.index));
  const reported = groupBy(pairs, (pair) => pair.predicted.row.value);
  const isDuplicate = ({ name, value }: ResultRow): boolean =>
    (reported.get(value) ?? []).some(
      (pair) => rules.nameOf(pair.predicted.row.name).key === rules.nameOf(name).key,
    );
  const inventedKey = keyMaker("invented\t");
  for (const [index, row] of predicted.entries()) {
    if (paired.has(index)) continue;
    const verdict: Verdict = {
      key: inventedKey(row),
      label: row.name,
      outcome: "invented",
      fields: fieldsOf(undefined, row, sheet),
      critical: false,
      errorKinds: [isDuplicate(row) ? "duplicate" : "invented"],
      actual: locate({ index, row }),
    };
    verdicts.push(isInScope(row) ? verdict : outOfScope(verdict));
  }
  return verdicts;
}
