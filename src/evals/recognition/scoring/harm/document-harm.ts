import { inferDecimalMark } from "../../../../lab/decimal-mark.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { statedSpecimen } from "../../../../lab/stated-specimen.ts";
import type { FieldRules, NumberContext } from "../field-rules.ts";
import { numberContextOf } from "../number-context.ts";
import type { RowPair } from "../pair-rows.ts";
import type { IndexedRow } from "../pairing/indexed-row.ts";
import { isOneDigitOff } from "../value-errors.ts";
import { findCounterparts, isMisspelt, MOST_TRIED, resultKey } from "./counterparts.ts";
import type { CriticalKind } from "./critical-kinds.ts";
import { Identities } from "./identities.ts";
import { isAbnormal, numbersOf } from "./read-result.ts";
import { type Notations, resultHarm } from "./result-harm.ts";

const NONE: readonly CriticalKind[] = [];

function isCopy(truth: ResultRow, predicted: ResultRow): boolean {
  return (
    truth.name === predicted.name &&
    truth.value === predicted.value &&
    (truth.unit ?? null) === (predicted.unit ?? null) &&
    (truth.range ?? null) === (predicted.range ?? null) &&
    (truth.date ?? null) === (predicted.date ?? null) &&
    (truth.specimen ?? null) === (predicted.specimen ?? null)
  );
}

/** What is printed around the value. */
function haveOneFrame(first: ResultRow, second: ResultRow): boolean {
  return (first.range ?? "") === (second.range ?? "") && (first.unit ?? "") === (second.unit ?? "");
}

function unpaired(rows: readonly ResultRow[], paired: readonly IndexedRow[]): IndexedRow[] {
  const taken = new Set(paired.map(({ index }) => index));
  return rows.flatMap((row, index) => (taken.has(index) ? [] : { index, row }));
}

/** The critical errors of one prediction. They go by meaning, whichever comparator paired its rows. */
export class DocumentHarm {
  readonly #truth: readonly ResultRow[];
  readonly #identities: Identities;
  readonly #notations: Notations;
  /** By truth row: the predicted row that it was paired with, or else became. */
  readonly #readAs: (ResultRow | undefined)[];
  /** The unpaired predicted rows that a truth row became, and the same by that row. */
  readonly #counterparts = new Set<number>();
  readonly #counterpartOf: (number | undefined)[] = [];
  /** By truth row, once they are needed. */
  #results: readonly string[] | undefined;
  #tests: readonly string[] | undefined;

  constructor(
    truth: readonly ResultRow[],
    predicted: readonly ResultRow[],
    pairs: readonly RowPair[],
    rules: FieldRules,
    numbers: NumberContext,
  ) {
    this.#truth = truth;
    this.#identities = new Identities(truth, rules);
    const own = numberContextOf(predicted, (rows) =>
      inferDecimalMark(rows.map(({ value }) => value)),
    );
    this.#notations = { truth: numbers, predicted: own };
    this.#readAs = new Array(truth.length);
    for (const pair of pairs) this.#readAs[pair.truth.index] = pair.predicted.row;
    if (pairs.length === truth.length || pairs.length === predicted.length) return;
    const missed = unpaired(
      truth,
      pairs.map((pair) => pair.truth),
    );
    const invented = unpaired(
      predicted,
      pairs.map((pair) => pair.predicted),
    );
    for (const [origin, { index, row }] of findCounterparts(missed, invented, this.#identities)) {
      this.#readAs[origin] = row;
      this.#counterparts.add(index);
      this.#counterpartOf[origin] = index;
    }
  }

  /** Whether an unpaired predicted row came from a truth row, which then bears their one harm. */
  hasOrigin(index: number): boolean {
    return this.#counterparts.has(index);
  }

  counterpartOf({ index }: IndexedRow): number | undefined {
    return this.#counterpartOf[index];
  }

  /** The predicted row that a truth row was paired with, or else became. */
  readingOf({ index }: IndexedRow): ResultRow | undefined {
    return this.#readAs[index];
  }

  ofTruth({ index, row }: IndexedRow): readonly CriticalKind[] {
    const predicted = this.#readAs[index];
    if (!predicted) return this.#ofMissed(row);
    if (isCopy(row, predicted)) return NONE;
    const { kinds, isSameResult } = resultHarm(row, predicted, this.#notations);
    const mixUps = this.mixUps(row, predicted);
    // `standard` takes a second LDL row for the HDL that was missed, though it misstates nothing.
    if (mixUps.length > 0 && !isSameResult && this.#ofCopy(predicted)?.length === 0)
      return this.#ofMissed(row);
    const moved = isSameResult ? this.#inOthersRow(row, predicted) : this.#taken(row, predicted);
    return [...new Set([...kinds, ...mixUps, ...moved])];
  }

  mixUps(truth: ResultRow, predicted: ResultRow): readonly CriticalKind[] {
    return this.#identities.mixUps(truth, predicted);
  }

  ofInvented(row: ResultRow): readonly CriticalKind[] {
    const ofCopy = this.#ofCopy(row);
    if (ofCopy) return ofCopy;
    const numbers = numbersOf(row, this.#notations.predicted);
    return isAbnormal({ ...row, unscored: null }, numbers) ? ["invented-abnormal"] : NONE;
  }

  #ofMissed(row: ResultRow): readonly CriticalKind[] {
    const numbers = numbersOf(row, this.#notations.truth);
    return isAbnormal(row, numbers) ? ["missed-abnormal"] : NONE;
  }

  /** A second copy of a true result does harm only by what it changes. Undefined if it is none. */
  #ofCopy(row: ResultRow): readonly CriticalKind[] | undefined {
    const test = this.#identities.testOf(row);
    const sameResult = this.#withResultOf(row).filter(
      (truth) =>
        this.#identities.testOf(truth.row) === test || isMisspelt(truth.row, row, this.#identities),
    );
    const copies = [...sameResult, ...this.#withTestOf(row)].flatMap(({ row: truth }) => {
      const { kinds, isSameResult } = resultHarm(truth, row, this.#notations);
      return isSameResult ? [[...kinds, ...this.mixUps(truth, row)]] : [];
    });
    return copies.sort((a, b) => a.length - b.length || a.join().localeCompare(b.join()))[0];
  }

  /** A wrong value that is another row's. Values recur by chance, so it takes a second sign. */
  #taken(truth: ResultRow, predicted: ResultRow): CriticalKind[] {
    if (!predicted.value) return [];
    const digits = predicted.value.replace(/^[0.,]+|\D/g, "").length;
    const isNoSlip = digits > 1 && !isOneDigitOff(truth, predicted);
    const sources = this.#withResultOf(predicted).filter(({ index, row }) => {
      const inItsPlace = this.#readAs[index];
      const isSwapped = inItsPlace?.value && resultKey(inItsPlace) === resultKey(truth);
      const isShifted = inItsPlace && digits > 0 && resultKey(inItsPlace) !== resultKey(row);
      return row !== truth && (isSwapped || isShifted || isNoSlip);
    });
    return sources.flatMap(({ row }) => this.#between(row, truth));
  }

  /** Rows of one name pair by value, so a swap shows as the value in its namesake's unit and range. */
  #inOthersRow(truth: ResultRow, predicted: ResultRow): CriticalKind[] {
    const isBare = !predicted.unit && !predicted.range;
    if (isBare || haveOneFrame(truth, predicted) || statedSpecimen(predicted)) return [];
    if (!this.#truth.some((row) => haveOneFrame(row, predicted))) return [];
    if (truth.unscored?.some((field) => field === "unit" || field === "range")) return [];
    return this.#withTestOf(truth)
      .filter(({ index, row }) => {
        const inItsPlace = this.#readAs[index];
        return haveOneFrame(row, predicted) && inItsPlace && haveOneFrame(inItsPlace, truth);
      })
      .flatMap(({ row }) => this.#between(truth, row).filter((kind) => kind === "other-specimen"));
  }

  #between(source: ResultRow, target: ResultRow): CriticalKind[] {
    return this.#identities.mixUps(source, target, this.#identities.specimenOf(target));
  }

  #withResultOf(row: ResultRow): IndexedRow[] {
    this.#results ??= this.#truth.map(resultKey);
    return this.#truthWith(this.#results, resultKey(row));
  }

  #withTestOf(row: ResultRow): IndexedRow[] {
    this.#tests ??= this.#truth.map((truth) => this.#identities.testOf(truth));
    return this.#truthWith(this.#tests, this.#identities.testOf(row));
  }

  #truthWith(keys: readonly string[], key: string): IndexedRow[] {
    const found: IndexedRow[] = [];
    for (let index = keys.indexOf(key); index >= 0; index = keys.indexOf(key, index + 1)) {
      const row = this.#truth[index];
      if (row && found.push({ index, row }) === MOST_TRIED) break;
    }
    return found;
  }
}
