import type { FieldKind } from "./field.ts";

/** What a column holds. `low` and `high` are the two ends of a range. */
export type Role = "name" | "value" | "unit" | "range" | "low" | "high" | "flag" | "other";

const LIMIT = { number: -0.6, bound: -0.2, finding: -0.1, flag: 0, text: -1 };

/** How well each kind of cell suits a role. A kind that is not listed is a `misfit`. */
export const KINDS: Readonly<Record<Role, Partial<Record<FieldKind, number>>>> = {
  name: { text: 0.5, unit: -1, finding: -1 },
  value: { number: 1, finding: 0.7, bound: 0.3, unit: 0, flag: -0.6, interval: -0.6, text: -0.8 },
  unit: { unit: 2, flag: 0, text: -0.3 },
  range: { interval: 2, bound: 1, finding: 0.2, flag: -0.3, text: -0.4, number: -0.7 },
  low: LIMIT,
  high: LIMIT,
  flag: { flag: 1, finding: -0.1, text: -0.4 },
  other: {},
};

/** All else that the reader weighs, as log-odds: above zero speaks for a reading, and below against. */
export const WEIGHTS = {
  /** For each cell, that its column has a role. */
  cell: {
    misfit: -2,
    underItsTitle: 1.5,
    underAnotherTitle: -1,
    valueUnderAside: -4,
    valueInSentence: -2.2,
    knownName: 1.5,
  },

  /** For each line that two columns share, that they have a pair of roles. */
  pair: {
    nameThenValue: 1,
    valueThenName: 0.6,
    rivals: -5,
    passedOver: -0.3,
    valueFitsRange: 0.7,
    valueFarFromRange: -0.7,
    limitsRise: 1.2,
    limitsFall: -4,
    valueFitsLimit: 0.5,
  },

  /** That a line of a name goes on in the next. */
  wrap: {
    prior: -0.5,
    upwards: -0.6,
    dangles: 4,
    lowerCase: 1.5,
    long: 0.8,
    knownTogether: 2,
    knownApart: -1.5,
    heading: -4,
    tight: 1.6,
    inOtherRow: -3,
    aroundValue: 2.5,
    hadRoom: -2.5,
    bracketed: 0.8,
    amongMethods: -4,
    remark: -6,
    afterRemark: -6,
    otherPrint: -6,
  },

  /** That a record is a result. */
  result: {
    prior: -2.9,
    plainValue: 1,
    finding: 1.2,
    bound: -1,
    labelled: -3,
    interval: -1.6,
    headerLike: -2,
    amongRanges: -4,
    sentenceInTable: -2.5,
    smallPrint: -1.5,
    unit: 2,
    dose: -1.5,
    range: 2,
    knownName: 2,
    titled: 1.5,
    afterOtherWords: -4,
    beforeName: -1,
    inSentence: -0.9,
    runsOn: -3.5,
    beforeHeader: -1.5,
    paperwork: -7,
    category: -5,
    prose: -8,
    identifier: -8,
    inResultsColumn: 1.6,
    inRegularColumn: 0.8,
    besideResult: 1.6,
  },

  /** That a row which was read is right in every field. */
  confidence: {
    prior: 4,
    ocr: -1,
    weakEvidence: -2.5,
    closeRoles: -1.5,
    illegible: -3,
    illegiblePage: -4.5,
    unknownName: -0.8,
    joinedName: -0.7,
    valueInWords: -1,
    unknownUnit: -2.5,
    unsuitedUnit: -1.5,
    missingUnit: -2,
    missingRange: -2,
    unreadRange: -3.5,
    leftOver: -1.5,
    farFromRange: -3.5,
    flagDisagrees: -3,
  },
} as const;

/** Adds up the weights of the signs that hold. A number counts as that much of its sign. */
export function weigh<Sign extends string>(
  weights: Readonly<Record<Sign, number>>,
  signs: Partial<Record<NoInfer<Sign>, boolean | number | undefined>>,
): number {
  const named = Object.keys(signs) as Sign[];
  return named.reduce((total, sign) => total + weights[sign] * Number(signs[sign] ?? 0), 0);
}
