import type { Language } from "../../lab/language.ts";
import type { Bounds, Notation } from "./notation.ts";

export type Sex = "female" | "male";

/** What a result means, however it is printed. Null where a field does not apply. */
export interface ResultMeaning extends Bounds {
  /** The id in the analyte catalogue. */
  readonly analyte: string;
  readonly number: number | null;
  readonly comparator: "<" | ">" | null;
  readonly ucum: string | null;
  readonly loinc: string | null;
  readonly interpretation: "low" | "normal" | "high" | "abnormal" | null;
}

/** One result: its text as printed, and its meaning. */
export interface Result extends ResultMeaning {
  readonly name: string;
  readonly value: string;
  readonly unit: string | null;
  readonly range: string | null;
  /** The bounds are printed apart, so the range has no printed form. */
  readonly rangeFromBounds?: true;
  readonly flag: string | null;
  /** Of collection, as `YYYY-MM-DD`. */
  readonly date: string;
  readonly specimen: string;
}

/** One line of a range that depends on sex, age or risk. */
export interface Tier {
  readonly label: string;
  readonly range: string;
  readonly applies: boolean;
}

/** One entry of a table. */
export interface Test {
  /** The current result, then the same in a second unit or the results of earlier dates. */
  readonly results: readonly [Result, ...Result[]];
  readonly code: string;
  readonly method: string;
  readonly secondLanguageName: string;
  /** Empty when one range serves everybody. */
  readonly tiers: readonly Tier[];
  /** A value from an earlier visit, mentioned in passing. It is not a result of this report. */
  readonly earlierValue: string;
}

export interface Section {
  readonly title: string;
  readonly tests: readonly Test[];
}

/** A run of sections from one blood draw. */
export interface Part {
  readonly date: string;
  readonly sections: readonly Section[];
}

export interface Parties {
  readonly laboratory: { readonly name: string; readonly address: string; readonly phone: string };
  readonly patient: { readonly name: string; readonly sex: Sex; readonly born: string };
  readonly doctor: string;
  readonly validator: string;
  readonly orderNumber: string;
}

export interface Report extends Parties {
  readonly language: Language;
  readonly notation: Notation;
  readonly collectionTime: string;
  readonly reported: string;
  readonly parts: readonly Part[];
}

export function testsOf(parts: readonly Part[]): Test[] {
  return parts.flatMap((part) => part.sections).flatMap((section) => section.tests);
}

export function resultsOf(parts: readonly Part[]): Result[] {
  return testsOf(parts).flatMap((test) => test.results);
}

export function isOutOfRange({ interpretation }: ResultMeaning): boolean {
  return interpretation !== null && interpretation !== "normal";
}
