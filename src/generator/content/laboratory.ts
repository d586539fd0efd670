import type { Random } from "../../core/random.ts";
import type { Analyte, UnitSystem } from "../../lab/analytes/analyte.ts";
import { analyteById } from "../../lab/analytes/catalogue.ts";
import type { Language } from "../../lab/language.ts";
import { printedUnits } from "../../lab/print-unit.ts";
import type { Phrasebook } from "../phrasebook/phrasebook.ts";
import type { Notation } from "./notation.ts";

/** One laboratory's habits. Asked the same thing twice, it answers the same. */
export interface Laboratory {
  readonly language: Language;
  readonly phrases: Phrasebook;
  readonly notation: Notation;
  random(...purpose: readonly (string | number)[]): Random;
}

const SHARE_USING_SI: Readonly<Record<Language, number>> = {
  en: 0.4,
  de: 0.4,
  hu: 1,
  ru: 1,
  fr: 0.9,
  es: 0.1,
};
const SHARE_COUNTING_IN_FULL: Readonly<Record<Language, number>> = {
  en: 0.2,
  de: 0.1,
  hu: 0,
  ru: 0,
  fr: 0.4,
  es: 0.3,
};
const SI_UNIT = /^.mol\/|^g\/L$|^10\*(9|12)\/L$/;
const CALCULATED =
  /ratio|^(egfr|inr|mch|mchc|anion-gap|globulin|non-hdl-cholesterol|average-glucose)$/;
const IMMUNOASSAY_PANELS = ["thyroid", "hormones", "serology", "tumour-markers", "cardiac"];

/** Some laboratories print cell counts in full, as in `4 700 000 /mm3`. */
function countInFull({ systems }: Analyte): UnitSystem | undefined {
  const millions = systems.find(({ unit }) => unit === "10*6/uL");
  if (!millions) return systems.find(({ unit }) => unit === "/uL");
  const { low, high } = millions;
  return { ...millions, unit: "/uL", low: low && low * 1e6, high: high && high * 1e6, decimals: 0 };
}

export function chooseSystem(analyte: Analyte, { language, random }: Laboratory): UnitSystem {
  const { id, systems } = analyte;
  const inFull =
    random("counts in full").chance(SHARE_COUNTING_IN_FULL[language]) && countInFull(analyte);
  if (inFull) return inFull;
  const usesSi = random("si").chance(SHARE_USING_SI[language]);
  const customary = systems.filter(({ unit }) => unit !== "/uL" && SI_UNIT.test(unit) === usesSi);
  // Analytes that offer the same units get the same one.
  const choice = random("system", customary.map(({ unit }) => unit).join());
  const system =
    customary.length > 0 && choice.chance(0.4)
      ? choice.pick(customary)
      : (customary[0] ?? systems[0]);
  if (!system) throw new RangeError(`The analyte ${id} has no unit system.`);
  return system;
}

export function chooseUnit({ unit }: UnitSystem, { language, random }: Laboratory): string | null {
  const spelling = random("unit").pick(printedUnits(unit, language));
  const micro = random("micro").pick(["µ", "µ", "µ", "μ", "u", language === "en" ? "mc" : "µ"]);
  return spelling.replace("µ", micro) || null;
}

/** Leaves it to the unit or the section to tell a count from a percentage, and urine from blood. */
export function bareName(analyte: Analyte, name: string, language: Language): string {
  const inBlood = analyteById(analyte.id.replace(/^urine-/, ""));
  if (inBlood && inBlood !== analyte) {
    const within = (part: string): boolean => name.toLowerCase().includes(part.toLowerCase());
    return inBlood.names[language].find(within) ?? name;
  }
  const shared = analyte.sharedNames.filter((start) => name.startsWith(start));
  return shared.sort((first, second) => second.length - first.length)[0] ?? name;
}

export function chooseName(analyte: Analyte, { language, random }: Laboratory): string {
  const names = analyte.names[language];
  const choice = random("name", analyte.id.replace(/-percent$/, ""));
  const listed = choice.chance(0.45) ? choice.pick(names) : (names[0] ?? analyte.id);
  const name = random("bare names").chance(0.3) ? bareName(analyte, listed, language) : listed;
  const [abbreviation] = analyte.abbreviations;
  const style = random("name style").pick([
    "plain",
    "plain",
    "plain",
    "both",
    "both",
    "short",
    "capitals",
  ]);
  if (style === "capitals") return name.toUpperCase();
  if (style === "plain" || !abbreviation || name.includes(abbreviation) || name.includes("("))
    return name;
  if (style === "both") return `${name} (${abbreviation})`;
  return abbreviation.length > 1 && choice.chance(0.6) ? abbreviation : name;
}

export function chooseMethod(
  { id, panel, scale }: Analyte,
  { phrases: { methods } }: Laboratory,
): string {
  if (CALCULATED.test(id)) return methods.calculated;
  if (IMMUNOASSAY_PANELS.includes(panel)) return methods.immune;
  if (scale !== "quantitative" || panel === "urine" || panel === "blood-gas" || id === "esr")
    return "";
  return panel === "blood-count" || panel === "differential" ? methods.counted : methods.chemical;
}
