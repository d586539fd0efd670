import type { Analyte } from "../analytes/analyte.ts";
import { type Stances, stancesConflict } from "../contrasts.ts";
import { analytesNamed, LONGEST_NAME } from "../find-analyte.ts";
import { memoise } from "../memoise.ts";
import { wordsOf } from "./name-words.ts";

/**
 * Families of tests, many beyond the catalogue, as `wordsOf` spells them. Only members that exist
 * are listed, so that "Vitamin B13" and "Troponin l" stay misspellings.
 */
const FAMILIES: readonly RegExp[] = [
  /\b((?:non )?(?:hdl|ldl|vldl))\b/g,
  /\b(free|total|direct|indirect)\b/g,
  /\b(unconjugated|(?:non )?conjugated)\b/g,
  /\b(antibody|antigen)\b/g,
  /([%#])/g,
  /\bvitamin (b (?:[1235679]|12)|[acdek])(?= |$)(?! \p{L}$)/gu,
  /\bfa[ck]t(?:o|eu)r (ii|v|vii|viii|ix|x|xi|xii|xiii)\b/g,
  /\bf?t ([34])\b/g,
  /\bc ([34])\b/g,
  /\bca (125|15 3|19 9|72 4)\b/g,
  /\b(?:ig ?|imm?uno?globulin[ae]? )([agmde])\b/g,
  /\btroponin[ae]? ([it])\b/g,
  /\bprotein[ae]? ([cs])\b/g,
  /\bapo(?:lipoprotein[ae]?)? ([abe])\b/g,
  /\b(?:hb|ha?emoglobin[ae]?) ?(a 1 c|a 2|f|s)$/g,
  /\b(?:hb([sce])(?:ag|ab)?)\b/g,
  /\b(hav|hbv|hcv|hev|hiv|cmv|ebv|hsv|vzv)\b/g,
  /\b(toxoplas|rubell|borreli|measles|mumps|treponem|helicobact|chlamyd|mycoplas)/g,
  /\bhepatitis ([a-e])\b/g,
  /\b(alpha|beta|gamma)\b/g,
  /\b(?:alpha|beta) ([12])\b/g,
  /\b(kappa|lambda)\b/g,
  /\bm([ia])[ck]ro[cz][yi]t/g,
  /\b(neutro|eo[sz]ino|ba[sz]o)(?:ph|f)il/g,
  /\b(alt|ast)\b/g,
  /^(creatine|creatinine)$/g,
];

/** "Glucose" under the heading "Urine" is another test. */
export function urineTwins(analytes: readonly Analyte[]): Analyte[] {
  return analytes.flatMap(({ names }) =>
    names.en.flatMap((name) => analytesNamed(`urine ${name}`)),
  );
}

const stancesOf = memoise((name): Stances => {
  const text = wordsOf(name.slice(0, LONGEST_NAME)).join(" ");
  return FAMILIES.map((family) => [...text.matchAll(family)].map(([, member = ""]) => member));
});

/**
 * By the catalogue, or else by the members of a family that they name. Undefined where neither
 * tells, as for a misspelt name. `inUrine` says that both results are known to be of urine.
 */
export function areOtherTests(first: string, second: string, inUrine = false): boolean | undefined {
  const meant = (name: string): readonly Analyte[] =>
    inUrine ? [...analytesNamed(name), ...urineTwins(analytesNamed(name))] : analytesNamed(name);
  const [own, others] = [meant(first), meant(second)];
  if (own.length > 0 && others.length > 0) return !own.some((one) => others.includes(one));
  return stancesConflict(stancesOf(first), stancesOf(second)) || undefined;
}
