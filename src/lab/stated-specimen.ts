import { analytesNamed, LONGEST_NAME, SPECIMEN_MARK } from "./find-analyte.ts";
import { foldText } from "./fold-text.ts";
import { memoise } from "./memoise.ts";
import { namesBlood, wordsOf } from "./names/name-words.ts";
import type { ResultRow } from "./result-row.ts";

const OTHER_SPECIMENS = Object.entries({
  urine: String.raw`urin|harn(?!stoff|saure)|vizelet|моч[аеи](?!\p{L})|orina|(?:moczu?|idrar|сеч[аі])(?!\p{L})`,
  stool: String.raw`stool|stuhl|faec|feces|selles|heces|feci(?!\p{L})|fezes|szeklet|кал(?!\p{L})`,
  "spinal fluid": "liquor|csf",
  "pleural fluid": "pleura|плеврал",
  "synovial fluid": "s[yi]novia|синовиал",
  ascites: "as[cz]it|peritone|асцит",
  saliva: "saliva|speichel|слюн",
  sputum: "sputum",
  swab: "swab|abstrich",
}).map(([specimen, words]) => [specimen, new RegExp(`(?<!\\p{L})(${words})`, "u")] as const);

/** The specimen other than blood that a text names, in English. */
export function otherSpecimenIn(text: string): string | undefined {
  const folded = foldText(text);
  return OTHER_SPECIMENS.find(([, words]) => words.test(folded))?.[0];
}

/** In languages whose names of tests are not known. */
const BLOOD_ELSEWHERE =
  /^(sangue|siero|soro|krew|surowica|osocze|bloed|blod|krev|kan|кров)(?!\p{L})/u;

const inField = memoise((text): string | undefined => {
  const folded = foldText(text);
  if (/^ur?$|urin$/.test(folded)) return "urine";
  if (/spinal|likvor|ликвор|^lcr$/.test(folded)) return "spinal fluid";
  const isBlood = wordsOf(text).some(namesBlood) || BLOOD_ELSEWHERE.test(folded);
  return otherSpecimenIn(text) ?? (isBlood ? "blood" : undefined);
});

const inName = memoise((name): string | undefined => {
  if (name.length > LONGEST_NAME) return undefined;
  const other = /^U-\p{L}{2}|\s(i\. ?U\.?|\(U\))$/u.test(name) ? "urine" : otherSpecimenIn(name);
  if (other) return other;
  // Urine has its "Blood" and its "Red blood cells" too.
  const saysBlood =
    SPECIMEN_MARK.test(name) || (wordsOf(name).some(namesBlood) && !/cell/i.test(name));
  return saysBlood && analytesNamed(name).length > 0 ? "blood" : undefined;
});

/** What a row's `specimen`, or else its name, says. Serum and plasma are blood. */
export function statedSpecimen({ name, specimen }: ResultRow): string | undefined {
  return (specimen ? inField(specimen) : undefined) ?? inName(name);
}
