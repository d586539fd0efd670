import type { Random } from "../src/core/random.ts";
import { ANALYTES } from "../src/lab/analytes/catalogue.ts";
import type { ResultRow } from "../src/lab/result-row.ts";

const ROWS = 20;
const UNITS = ["mg/dl", "mmol/l", "G/l", "U/l", "%"];

export function sampleRows(random: Random): ResultRow[] {
  return random
    .shuffle(ANALYTES)
    .slice(0, ROWS)
    .map(({ id, names }) => ({
      name: names.de[0] ?? id,
      value: random.between(1, 200).toFixed(1).replace(".", ","),
      unit: random.pick(UNITS),
      range: `${random.integer(1, 60)} - ${random.integer(61, 180)}`,
      flag: null,
      page: 1,
    }));
}

/** About this share of the rows is missed, misread or spelt another way. */
export function withErrors(rows: readonly ResultRow[], random: Random, share = 0.25): ResultRow[] {
  const faults: ((row: ResultRow) => ResultRow[])[] = [
    () => [],
    (row) => [{ ...row, name: `${row.name.slice(0, -1)}x` }],
    (row) => [{ ...row, value: `1${row.value}` }],
    (row) => [{ ...row, value: row.value?.replace(",", ".") ?? null }],
    (row) => [{ ...row, unit: row.unit?.toUpperCase() }],
  ];
  return rows.flatMap((row) => (random.chance(share) ? random.pick(faults)(row) : [row]));
}
