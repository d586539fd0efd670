import { analytesNamed } from "../../../../lab/find-analyte.ts";
import { areOtherTests, urineTwins } from "../../../../lab/names/other-test.ts";
import { readRange } from "../../../../lab/read-range.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { areOtherDays, dayOf } from "../../../../lab/same-day.ts";
import { statedSpecimen } from "../../../../lab/stated-specimen.ts";
import { usualBounds } from "../../../../lab/usual-range.ts";
import type { FieldRules } from "../field-rules.ts";
import type { CriticalKind } from "./critical-kinds.ts";
import { scoredText } from "./read-result.ts";

/** How far laboratories' bounds for one test lie apart. Those for urine lie much further. */
const USUAL_SPREAD = 1.3;

function hasRangeOfBlood(row: ResultRow): boolean {
  const range = readRange(scoredText(row, "range"));
  if (range.kind !== "bounds") return false;
  return usualBounds(row).some((usual) =>
    (["low", "high"] as const).every(
      (side) =>
        Math.abs(Math.log((range[side]?.value ?? 0) / (usual[side] ?? 0))) < Math.log(USUAL_SPREAD),
    ),
  );
}

/** Which test, specimen and date the rows of one document's truth are known to be. */
export class Identities {
  readonly #truth: readonly ResultRow[];
  readonly #rules: FieldRules;
  #names: ReadonlySet<string> | undefined;
  #testsElsewhere: ReadonlySet<string> | undefined;

  constructor(truth: readonly ResultRow[], rules: FieldRules) {
    this.#truth = truth;
    this.#rules = rules;
  }

  /** The same for a test's synonyms, as far as the catalogue and the user's mapping know them. */
  testOf({ name }: ResultRow): string {
    const { mapped } = this.#rules.nameOf(name);
    return analytesNamed(mapped)[0]?.id ?? mapped.toLowerCase();
  }

  /** Labels often say nothing of urine, so silence means blood only where something bears it out. */
  specimenOf(row: ResultRow): string | undefined {
    const stated = statedSpecimen(row);
    if (stated) return stated;
    this.#testsElsewhere ??= new Set(
      this.#truth
        .filter((other) => (statedSpecimen(other) ?? "blood") !== "blood")
        .map((other) => this.testOf(other)),
    );
    const twins = urineTwins(analytesNamed(row.name)).map(({ id }) => id);
    const hasTwin = [this.testOf(row), ...twins].some((test) => this.#testsElsewhere?.has(test));
    const isOfUrine = analytesNamed(row.name).some(({ specimen }) => specimen === "urine");
    return !isOfUrine && (hasTwin || hasRangeOfBlood(row)) ? "blood" : undefined;
  }

  /** Never for a misspelt name, which no list and no other row of the truth knows. */
  isOtherTest(truth: ResultRow, predicted: ResultRow): boolean {
    if (truth.name === predicted.name) return false;
    const [expected, actual] = [this.#rules.nameOf(truth.name), this.#rules.nameOf(predicted.name)];
    if (expected.key === actual.key) return false;
    const inUrine = statedSpecimen(truth) === "urine" && statedSpecimen(predicted) === "urine";
    const known = areOtherTests(expected.mapped, actual.mapped, inUrine);
    if (known !== undefined) return known;
    this.#names ??= new Set(this.#truth.map(({ name }) => this.#rules.nameOf(name).key));
    return (
      this.#names.has(actual.key) &&
      this.#rules.relationOf(truth.name)(predicted.name) === "different"
    );
  }

  /** The harm in taking the truth row's result for the other row's test, specimen and date. */
  mixUps(truth: ResultRow, other: ResultRow, specimen = statedSpecimen(other)): CriticalKind[] {
    const kinds: CriticalKind[] = [];
    if (specimen && specimen !== (this.specimenOf(truth) ?? specimen)) kinds.push("other-specimen");
    else if (this.isOtherTest(truth, other)) kinds.push("other-test");
    if (other.date && areOtherDays(dayOf(scoredText(truth, "date")), dayOf(other.date)))
      kinds.push("other-date");
    return kinds;
  }
}
