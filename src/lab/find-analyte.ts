import type { Analyte } from "./analytes/analyte.ts";
import { ANALYTES } from "./analytes/catalogue.ts";
import { memoise } from "./memoise.ts";
import { isFiller, joinedKey, namesBlood, orderlessKey, wordsOf } from "./names/name-words.ts";

export const LONGEST_NAME = 200;

export function printedNamesOf(analyte: Analyte): string[] {
  return [...Object.values(analyte.names).flat(), ...analyte.abbreviations, ...analyte.sharedNames];
}

type Index = Map<string, Analyte[]>;

let index: Index | undefined;

function buildIndex(): Index {
  const built: Index = new Map();
  for (const analyte of ANALYTES) {
    const keys = [...new Set(printedNamesOf(analyte))].map(wordsOf).flatMap((words) => {
      const bare = words.filter((word) => word === "blood" || !isFiller(word));
      return [orderlessKey(words), joinedKey(words), orderlessKey(bare)];
    });
    for (const key of new Set(keys)) built.set(key, [...(built.get(key) ?? []), analyte]);
  }
  return built;
}

function lookUp(words: readonly string[]): readonly Analyte[] | undefined {
  index ??= buildIndex();
  return index.get(orderlessKey(words)) ?? index.get(joinedKey(words));
}

/** As printed; or else without "serum", "level" and the like; or else without "urine". */
function lookUpLoosely(words: readonly string[]): readonly Analyte[] {
  const bare = words.filter((word) => !isFiller(word));
  const found = lookUp(words) ?? lookUp(bare);
  if (found)
    return words.some(namesBlood) ? found.filter(({ specimen }) => specimen === "blood") : found;
  if (!bare.includes("urine")) return [];
  return (lookUp(bare.filter((word) => word !== "urine")) ?? []).filter(
    ({ specimen }) => specimen === "urine",
  );
}

/** "S-Natrium" and "Kalium i.S." name serum. */
export const SPECIMEN_MARK = /^(?:f?[SPB]|Se)-(?=\p{L}{2})|\s(?:i\. ?[SPB]\.?|\([SPB]\))$/u;

function namedByEveryPart(name: string, separator: RegExp): readonly Analyte[] {
  const share: string[] = wordsOf(name).filter((word) => word === "%" || word === "#");
  const [first = [], ...others] = name
    .split(separator)
    .map((part) => wordsOf(part).filter((word) => !share.includes(word)))
    .filter((words) => !words.every(isFiller))
    .map((words) => lookUpLoosely([...words, ...share]));
  return first.filter((analyte) => others.every((found) => found.includes(analyte)));
}

/** Every analyte that a printed name may stand for. "ALT (GPT)" must be one by both its parts. */
export const analytesNamed = memoise((name: string): readonly Analyte[] => {
  if (name.length > LONGEST_NAME) return [];
  for (const spelling of new Set([name, name.replace(SPECIMEN_MARK, "")])) {
    const found = lookUpLoosely(wordsOf(spelling));
    if (found.length > 0) return found;
  }
  // A slash may make a ratio, or only part two names for one test: "ALT/GPT".
  const bracketed = namedByEveryPart(name, /[()[\]]/);
  return bracketed.length > 0 ? bracketed : namedByEveryPart(name, /[()[\]/,;]| [-–] /);
});

/** The one analyte that a printed name stands for. Undefined if it is unknown or ambiguous. */
export function findAnalyte(name: string): Analyte | undefined {
  const named = analytesNamed(name);
  return named.length === 1 ? named[0] : undefined;
}
