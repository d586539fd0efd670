import { drawnBox } from "../../../core/place.ts";
import type { FieldVerdict, RowLocation, Verdict } from "../../../core/verdict.ts";
import { memoise } from "../../../lab/memoise.ts";
import type { ResultRow, RowField } from "../../../lab/result-row.ts";
import { sameValue } from "../../../lab/same-meaning.ts";
import type { FieldRules, NumberContext } from "./field-rules.ts";
import { CRITICAL_KINDS, type CriticalKind } from "./harm/critical-kinds.ts";
import { DocumentHarm } from "./harm/document-harm.ts";
import { mayBeGrouped, numberContextOf } from "./number-context.ts";
import { pairRows, type RowPair } from "./pair-rows.ts";
import { haveDifferentDates, type IndexedRow } from "./pairing/indexed-row.ts";
import { scopeOf } from "./scope.ts";
import { valueErrorKind } from "./value-errors.ts";

export const SCORED_FIELDS = ["value", "unit", "range", "page"] as const;

interface Sheet {
  readonly truth: readonly ResultRow[];
  readonly rules: FieldRules;
  readonly numbers: NumberContext;
  readonly harm: DocumentHarm;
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
  return { index, page: row.page ?? 1, box: drawnBox(row.bbox) };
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

function reasonsFor(kinds: readonly CriticalKind[]): string | undefined {
  return kinds.map((kind) => CRITICAL_KINDS[kind]).join("; ") || undefined;
}

/** A name or a specimen is in no score, and differs only where that does harm. */
function showMixUps(fields: RowFields, { truth, predicted }: RowPair, sheet: Sheet): void {
  const kinds = sheet.harm.mixUps(truth.row, predicted.row);
  const [expected, actual] = [truth.row.specimen ?? null, predicted.row.specimen ?? null];
  if (kinds.includes("other-specimen") && actual)
    fields.specimen = { expected, actual, agrees: false };
  else if (kinds.includes("other-specimen") || kinds.includes("other-test"))
    fields.name = { expected: truth.row.name, actual: predicted.row.name, agrees: false };
}

/** A critical row is wrong even where every scored field agrees, as it does under another date. */
function judgePair(key: string, pair: RowPair, sheet: Sheet): Verdict {
  const { truth, predicted } = pair;
  const fields = fieldsOf(truth.row, predicted.row, sheet);
  const hasSameValue = fields.value.agrees;
  const doubt = suspicion(pair, hasSameValue, sheet);
  const harms = sheet.harm.ofTruth(truth);
  const critical = harms.length > 0;
  const isRight =
    hasSameValue && fields.unit.agrees && fields.range.agrees && fields.page.agrees && !critical;
  const label = truth.row.name;
  const expected = locate(truth);
  const actual = locate(predicted);
  if (isRight && !doubt) {
    return { key, label, outcome: "correct", fields, critical, expected, actual };
  }
  if (critical) showMixUps(fields, pair, sheet);
  const wrong = SCORED_FIELDS.filter((field) => !fields[field].agrees);
  const kindOf = (field: string): string =>
    field === "value"
      ? valueErrorKind(truth.row, predicted.row, [
          sheet.truth[truth.index - 1],
          sheet.truth[truth.index + 1],
        ])
      : `wrong-${field}`;
  return {
    key,
    label,
    outcome: isRight ? "correct" : "wrong",
    fields,
    critical,
    errorKinds: isRight ? undefined : [...wrong.map(kindOf), ...harms],
    suspect: doubt ? true : undefined,
    note: reasonsFor(harms) ?? doubt,
    expected,
    actual,
  };
}

function judgeMissed(key: string, truth: IndexedRow, sheet: Sheet): Verdict {
  const harms = sheet.harm.ofTruth(truth);
  return {
    key,
    label: truth.row.name,
    outcome: "missed",
    fields: fieldsOf(truth.row, undefined, sheet),
    critical: harms.length > 0,
    errorKinds: ["missed", ...harms],
    note: reasonsFor(harms),
    expected: locate(truth),
    counterpart: sheet.harm.counterpartOf(truth),
  };
}

function outOfScope(verdict: Verdict, harms: readonly CriticalKind[] = []): Verdict {
  const { key, label, fields, expected, actual } = verdict;
  const bare = { key, label, outcome: "out-of-scope", fields, expected, actual } as const;
  return harms.length === 0
    ? { ...bare, critical: false }
    : { ...bare, critical: true, errorKinds: harms, note: reasonsFor(harms) };
}

/** One verdict for each truth row, in its order, and then one for each row that was invented. */
export function judgeRows(
  truth: readonly ResultRow[],
  predicted: readonly ResultRow[],
  rules: FieldRules,
): Verdict[] {
  const isInScope = scopeOf(truth, rules.switches);
  const pairs = pairRows(truth, predicted, rules, isInScope);
  const numbers = numberContextOf(truth);
  const harm = new DocumentHarm(truth, predicted, pairs, rules, numbers);
  const sheet: Sheet = { truth, rules, numbers, harm };
  const byTruth = new Array<RowPair | undefined>(truth.length);
  for (const pair of pairs) byTruth[pair.truth.index] = pair;
  const truthKey = keyMaker("");
  const verdicts = truth.map((row, index): Verdict => {
    const pair = byTruth[index];
    const key = truthKey(row);
    const verdict = pair ? judgePair(key, pair, sheet) : judgeMissed(key, { index, row }, sheet);
    if (isInScope(row)) return verdict;
    // An old result that is given out as the latest, or urine as blood, has entered the scope.
    const reading = harm.readingOf({ index, row });
    const entering = reading && isInScope(reading) ? harm.mixUps(row, reading) : [];
    return outOfScope(
      verdict,
      entering.filter((kind) => kind !== "other-test"),
    );
  });
  if (pairs.length === predicted.length) return verdicts;

  const paired = new Set(pairs.map((pair) => pair.predicted.index));
  const resultOf = ({ name, value }: ResultRow): string =>
    JSON.stringify([rules.nameOf(name).key, value]);
  const reported = new Set(pairs.map((pair) => resultOf(pair.predicted.row)));
  const inventedKey = keyMaker("invented\t");
  for (const [index, row] of predicted.entries()) {
    if (paired.has(index)) continue;
    const harms = harm.hasOrigin(index) ? [] : harm.ofInvented(row);
    const verdict: Verdict = {
      key: inventedKey(row),
      label: row.name,
      outcome: "invented",
      fields: fieldsOf(undefined, row, sheet),
      critical: harms.length > 0,
      errorKinds: [reported.has(resultOf(row)) ? "duplicate" : "invented", ...harms],
      note: reasonsFor(harms),
      actual: locate({ index, row }),
    };
    verdicts.push(isInScope(row) ? verdict : outOfScope(verdict));
  }
  return verdicts;
}
