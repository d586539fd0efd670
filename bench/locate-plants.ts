import type { Random } from "../src/core/random.ts";
import { ANALYTES } from "../src/lab/analytes/catalogue.ts";
import { analytesNamed } from "../src/lab/find-analyte.ts";
import type { ResultRow } from "../src/lab/result-row.ts";

export const PLANTS = ["wrong digit", "neighbour's value", "invented row"] as const;

export type Plant = (typeof PLANTS)[number];

const PLANTED_SHARE = 0.2;

function withWrongDigit({ value }: ResultRow, random: Random): string | null {
  const digits = [...(value ?? "").matchAll(/\d/g)];
  if (!value || digits.length === 0) return value;
  const { 0: digit, index } = random.pick(digits);
  const other = (Number(digit) + random.integer(1, 9)) % 10;
  return `${value.slice(0, index)}${other}${value.slice(index + 1)}`;
}

/** The hard kind of invention: a test that is not there, with the figures of one that is. */
function invent(rows: readonly ResultRow[], random: Random): ResultRow {
  const present = new Set(rows.flatMap(({ name }) => analytesNamed(name)));
  const absent = random.pick(ANALYTES.filter((analyte) => !present.has(analyte)));
  return { ...random.pick(rows), name: random.pick(absent.names.en) };
}

/** Spoils about a fifth of the rows, or adds as many. `planted` holds their indexes. */
export function plant(
  kind: Plant,
  right: readonly ResultRow[],
  random: Random,
): { rows: ResultRow[]; planted: Set<number> } {
  const rows = [...right];
  const planted = new Set<number>();
  for (const [index, row] of right.entries()) {
    if (!random.chance(PLANTED_SHARE)) continue;
    if (kind === "invented row") {
      planted.add(rows.push(invent(right, random)) - 1);
      continue;
    }
    const neighbour = right[index + random.pick([-1, 1])] ?? row;
    const value = kind === "wrong digit" ? withWrongDigit(row, random) : neighbour.value;
    if (value === row.value) continue;
    rows[index] = { ...row, value };
    planted.add(index);
  }
  return { rows, planted };
}
