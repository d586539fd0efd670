import fc from "fast-check";
import { munkres } from "munkres";
import { expect, test } from "vitest";
import { FieldRules } from "../../src/evals/recognition/scoring/field-rules.ts";
import { numberContextOf } from "../../src/evals/recognition/scoring/number-context.ts";
import { pairRows } from "../../src/evals/recognition/scoring/pair-rows.ts";
import { haveDifferentDates } from "../../src/evals/recognition/scoring/pairing/indexed-row.ts";
import {
  readSwitches,
  recognitionComparators,
} from "../../src/evals/recognition/scoring/switches.ts";
import type { ResultRow } from "../../src/lab/result-row.ts";
import { evaluate } from "./evaluate.ts";

const oneOf = (texts: string) => fc.constantFrom(...texts.split("|"), null);

const rows = fc.array(
  fc.record({
    name: oneOf(
      "Hemoglobin|hemoglobin|Haemoglobin|Hemoglobn|Hb|abcdefghij|abcdefghix|abcdefghxx|abcdefghijk",
    ).map((name) => name ?? "Hemoglobin"),
    value: oneOf(
      "5,100|5.1|5100|5 100|5.10 H|<5|less than 5|neg|negativ|+|1+|1:80|1/80|2-4|2 to 4|x|X|",
    ),
    unit: oneOf("G/l|G/L|g/l|/nl|10^3/µl|10^3/ul|mg/dl|mg/dL|mg%|U/l|IU/L|foo|f oo|"),
    range: oneOf(
      "4-10|4 – 10|(4,0 bis 10)|7±3|4000-11000|4,000-11,000|<5|<=5|bis 5|neg|negativ|n/a|",
    ),
    page: fc.constantFrom(null, 1, 2, 3, 4, 5),
    date: oneOf("2024-01-02|02.01.2024|1/2/2024|2024-02-01|2023-05-06|spring"),
    unscored: fc.constantFrom<ResultRow["unscored"]>(
      null,
      null,
      null,
      ["value"],
      ["range", "date"],
    ),
    rangeFromBounds: fc.constantFrom(false, false, true),
  }),
  { maxLength: 30, size: "max" },
);

const isPreferred = ({ page }: ResultRow) => page !== 2;

/** Every pair is compared, and its merits are packed into one whole number. */
function weigher(truth: ResultRow[], rules: FieldRules) {
  const numbers = numberContextOf(truth);
  return (expected: ResultRow, actual: ResultRow): bigint => {
    const [one, other] = [rules.nameOf(expected.name), rules.nameOf(actual.name)];
    const similarity = one.key === other.key ? 1000 : rules.similarityTo([other])(one)(0);
    if (similarity === undefined) return 0n;
    if (rules.switches.nameMeaning && haveDifferentDates(expected, actual)) return 0n;
    const fields = ["value", "unit", "range", "page"] as const;
    return [
      one.key === other.key,
      1,
      similarity,
      expected.date !== null && expected.date === actual.date,
      ...fields.map((field) => rules.agrees(field, expected, actual, numbers)),
      isPreferred(expected),
    ].reduce<bigint>((total, merit) => total * 100_000n + BigInt(merit), 0n);
  };
}

test.each(Object.entries(recognitionComparators.presets))(
  "the %s pairing has the totals that the Hungarian method finds",
  (_, switches) => {
    const rules = new FieldRules(readSwitches(switches));
    const property = fc.property(rows, rows, (truth, predicted) => {
      const weigh = weigher(truth, rules);
      const costs = truth.map((one) => predicted.map((other) => -weigh(one, other)));
      const best = munkres(costs).reduce(
        (total, [row, column]) => total - costs[row]![column]!,
        0n,
      );
      const pairs = pairRows(truth, predicted, rules, isPreferred);
      const weights = pairs.map((pair) => weigh(pair.truth.row, pair.predicted.row));
      expect(weights).not.toContain(0n);
      expect(weights.reduce((total, weight) => total + weight, 0n)).toBe(best);
      expect(new Set(pairs.map((pair) => pair.predicted.index)).size).toBe(pairs.length);
    });
    fc.assert(property, { numRuns: 150, seed: 14 });
  },
);

const name = fc
  .array(
    fc.constantFrom(
      ..."Kalium|Kalzium|micro|macro|cytes|cytez|free|T3|/| | |é|abcdefghijklmnopqrstuvwxyz".split(
        "|",
      ),
    ),
    {
      maxLength: 14,
    },
  )
  .map((parts) => parts.join(""));

test.each(["standard", "clinical"])(
  "many names are measured at once as one by one: %s",
  (preset) => {
    const switches = { ...recognitionComparators.presets[preset], nameThreshold: 0.3 };
    const rules = new FieldRules(readSwitches(switches));
    const texts = fc.array(name, { minLength: 80, maxLength: 80 });
    const property = fc.property(texts, (printed) => {
      // Under `clinical`, only names with the same numbers and lone letters are measured.
      const alike = printed.map((text) => `cytes ${text.replace(/T3|[/é ]|free/g, "")}`);
      const names = [...printed, ...alike, "", "x".repeat(300), "x".repeat(250)].map(rules.nameOf);
      const similarityOf = rules.similarityTo(names);
      for (const one of names) {
        const similarityAt = similarityOf(one);
        expect(names.map((_, place) => similarityAt(place))).toEqual(
          names.map((other) => rules.similarityTo([other])(one)(0)),
        );
      }
    });
    fc.assert(property, { numRuns: 3, seed: 14 });
  },
);

test("a tie keeps a row that is wholly right together", () => {
  const row = (value: string, unit: string) => ({ name: "Glucose", value, unit });
  const truth = [row("1", "b"), row("1", "a")];
  expect(evaluate(truth, [row("1", "b"), row("2", "b")]).scores.rows_right).toBe(0.5);
});
