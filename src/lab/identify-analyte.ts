import type { Analyte, Specimen } from "./analytes/analyte.ts";
import { fitsUnit } from "./convert-unit.ts";
import { analytesNamed, LONGEST_NAME } from "./find-analyte.ts";
import { foldText } from "./fold-text.ts";
import { describedAnalytes } from "./names/described-analytes.ts";
import { nearestAnalytes } from "./names/misread-names.ts";
import { isFiller, namesBlood, wordsOf } from "./names/name-words.ts";
import { urineTwins } from "./names/other-test.ts";
import { unitReadings } from "./read-unit.ts";

export interface NamedRow {
  readonly name?: string | null | undefined;
  readonly unit?: string | null | undefined;
  /** In any words, such as `Serum` or `моча`. */
  readonly specimen?: string | null | undefined;
}

export type Identification =
  | { readonly analyte: Analyte }
  | {
      readonly analyte?: undefined;
      readonly reason: string;
      readonly candidates: readonly Analyte[];
    };

/** Undefined where none is named, and "other" for one that the catalogue does not cover. */
export function readSpecimen(text: string | null | undefined): Specimen | "other" | undefined {
  const words = wordsOf(text ?? "");
  if (words.includes("urine") || words.includes("ur")) return "urine";
  if (words.some(namesBlood)) return "blood";
  return words.every(isFiller) ? undefined : "other";
}

/** In a shorter name, one letter can make another test. */
const SHORTEST_MISREAD_NAME = 8;

function analytesMeant(name: string): readonly Analyte[] {
  if (name.length > LONGEST_NAME) return [];
  const named = analytesNamed(name);
  if (named.length > 0) return named;
  const described = describedAnalytes(name);
  if (described.length > 0 || foldText(name).length < SHORTEST_MISREAD_NAME) return described;
  return nearestAnalytes(name, 1);
}

/** Words such as "Ratio" and "units" in the unit column of a test that has no unit say nothing. */
export function takesUnit({ systems }: Analyte): boolean {
  return systems.some(({ unit }) => unit !== "" && unit !== "[pH]" && !unit.startsWith("{"));
}

export function allowsUnit(analyte: Analyte, units: readonly string[]): boolean {
  if (units.length === 0) return true;
  return takesUnit(analyte)
    ? units.some((unit) => fitsUnit(analyte, unit))
    : units.some((unit) => !/[/%]/.test(unit));
}

function abstain(reason: string, candidates: readonly Analyte[] = []): Identification {
  return { reason, candidates };
}

/** The analyte of a row, or why none can be named. A row is of blood unless it says otherwise. */
export function identifyAnalyte(row: NamedRow): Identification {
  const specimen = readSpecimen(row.specimen);
  if (specimen === "other") return abstain(`the catalogue has no tests of "${row.specimen}"`);
  const meant = analytesMeant(row.name ?? "");
  if (meant.length === 0) return abstain("the name is not in the catalogue");
  const possible = specimen === "urine" ? [...new Set([...meant, ...urineTwins(meant)])] : meant;
  const ofSpecimen = possible.filter((analyte) => !specimen || analyte.specimen === specimen);
  if (ofSpecimen.length === 0) return abstain(`the catalogue has no such test of ${specimen}`);
  const units = unitReadings(row.unit ?? "");
  const [analyte, ...others] = ofSpecimen.filter((candidate) => allowsUnit(candidate, units));
  if (!analyte) return abstain(`the unit "${row.unit}" does not fit the name`, ofSpecimen);
  if (others.length === 0) return { analyte };
  const candidates = [analyte, ...others];
  return abstain(`the name may mean ${candidates.map(({ id }) => id).join(" or ")}`, candidates);
}
