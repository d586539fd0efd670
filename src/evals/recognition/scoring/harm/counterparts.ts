import { groupBy } from "../../../../core/group-by.ts";
import { LONGEST_NAME } from "../../../../lab/find-analyte.ts";
import { intern, memoise } from "../../../../lab/memoise.ts";
import { similarity, spellingOf } from "../../../../lab/names/misread-names.ts";
import { foldName } from "../../../../lab/names/name-words.ts";
import { readValue } from "../../../../lab/read-value.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { dayOf } from "../../../../lab/same-day.ts";
import { sameTest } from "../../../../lab/same-meaning.ts";
import { statedSpecimen } from "../../../../lab/stated-specimen.ts";
import { type IndexedRow, inCanonicalOrder } from "../pairing/indexed-row.ts";
import type { Identities } from "./identities.ts";
import { haveOtherUnits } from "./unit-change.ts";

/** Of the rows with one name or one value. No report has more, and a list at the limit stays quick. */
export const MOST_TRIED = 64;
/** As `standard` pairs names. With the same value, less will do. */
const LOOK_ALIKE = 0.8;
const GARBLED = 0.6;

const meaningOf = memoise((text) => {
  const value = readValue(text);
  return intern(
    value.kind === "number"
      ? `${value.comparator ?? ""}${value.readings[0]}`
      : JSON.stringify(value),
  );
});

/** The same for a value's spellings. */
export function resultKey({ value }: ResultRow): string {
  return meaningOf(value ?? "");
}

const folded = memoise(foldName);

function likeness(truth: ResultRow, predicted: ResultRow): number {
  if (Math.max(truth.name.length, predicted.name.length) > LONGEST_NAME) return 0;
  return similarity(folded(truth.name), folded(predicted.name));
}

/** As "Hemoglobin" is of "Hemoglobin, photometry". */
function isPartOf(part: ResultRow, whole: ResultRow): boolean {
  const [own, others] = [spellingOf(part.name).words, spellingOf(whole.name).words];
  return own.length > 0 && own.every((word) => others.includes(word));
}

/** For two rows with one value, where a rough likeness of the names is enough. */
export function isMisspelt(
  truth: ResultRow,
  predicted: ResultRow,
  identities: Identities,
): boolean {
  const isAlike =
    likeness(truth, predicted) >= GARBLED ||
    isPartOf(truth, predicted) ||
    isPartOf(predicted, truth) ||
    sameTest(truth.name, predicted.name) !== "different";
  return isAlike && !identities.isOtherTest(truth, predicted);
}

type Round = readonly [
  keyOf: (row: ResultRow) => string,
  fits: (truth: ResultRow, predicted: ResultRow) => boolean,
];

/** From the surest sign that two rows are one result to the weakest. */
function roundsOf(identities: Identities): Round[] {
  const test = (row: ResultRow): string => identities.testOf(row);
  const occasion = (row: ResultRow): string => `${dayOf(row.date).dayFirst}${statedSpecimen(row)}`;
  const copy = (row: ResultRow): string =>
    `${occasion(row)}\t${resultKey(row)}\t${row.unit}\t${row.range}`;
  const isNoOtherTest: Round[1] = (truth, predicted) => !identities.isOtherTest(truth, predicted);
  const isRespelt: Round[1] = (truth, predicted) => isMisspelt(truth, predicted, identities);
  const isRenamed: Round[1] = (truth, predicted) =>
    Boolean(truth.value) &&
    !haveOtherUnits(truth, predicted) &&
    identities.mixUps(truth, predicted).some((kind) => kind !== "other-date");
  const looksAlike: Round[1] = (truth, predicted) => likeness(truth, predicted) >= LOOK_ALIKE;
  return [
    [(row) => `${test(row)}\t${copy(row)}`, isNoOtherTest],
    [copy, isRespelt],
    [(row) => `${test(row)}\t${occasion(row)}\t${resultKey(row)}`, isNoOtherTest],
    [(row) => `${test(row)}\t${occasion(row)}`, isNoOtherTest],
    [(row) => `${test(row)}\t${resultKey(row)}`, isNoOtherTest],
    [(row) => `${occasion(row)}\t${resultKey(row)}`, isRespelt],
    [resultKey, isRespelt],
    [test, isNoOtherTest],
    [resultKey, isRenamed],
    [occasion, looksAlike],
    [() => "", looksAlike],
  ];
}

/**
 * For rows that the comparator left unpaired: the predicted row that each truth row became. `Hb` for
 * Hemoglobin costs `standard` a row and harms nobody, and `clinical` never pairs LDL with HDL.
 */
export function findCounterparts(
  missed: readonly IndexedRow[],
  invented: readonly IndexedRow[],
  identities: Identities,
): Map<number, IndexedRow> {
  const found = new Map<number, IndexedRow>();
  if (missed.length === 0 || invented.length === 0) return found;
  const seeking = new Set(inCanonicalOrder(missed));
  const free = new Set(inCanonicalOrder(invented));
  for (const [keyOf, fits] of roundsOf(identities)) {
    if (seeking.size === 0 || free.size === 0) break;
    const groups = groupBy(free, ({ row }) => keyOf(row));
    for (const truth of seeking) {
      const group: IndexedRow[] = groups.get(keyOf(truth.row)) ?? [];
      const match = group.slice(0, MOST_TRIED).find(({ row }) => fits(truth.row, row));
      if (!match) continue;
      group.splice(group.indexOf(match), 1);
      free.delete(match);
      seeking.delete(truth);
      found.set(truth.index, match);
    }
  }
  return found;
}
