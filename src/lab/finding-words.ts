import { foldText } from "./fold-text.ts";

export type Presence = "absent" | "present" | "trace" | "borderline" | "no-result";

/** Folded as the text is, which also takes Korean syllables apart. */
function startOf(stems: string): RegExp {
  return new RegExp(`^(${foldText(stems)})`);
}

function whole(phrases: string): RegExp {
  return new RegExp(`^(${foldText(phrases)})$`);
}

/** Stems, for the endings, additions and languages that the vocabulary lacks: "schwach positiv". */
export const PRESENCE_STEMS: readonly (readonly [Presence, RegExp])[] = [
  [
    "borderline",
    startOf(
      "equivoc|borderl|indeterm|inconclus|grenzw|fraglich|kétes|сомнит|сумнів|dout|dudos|duvid|dubbio|wątpl",
    ),
  ],
  ["trace", startOf("traces?$|spur(en)?$|nyom|след(ы|ов)|trazas?$|tracce$|traços$|ślad")],
  [
    "absent",
    startOf(
      "neg$|negat|негатив|отр$|отриц|отсутств|відсутн|absen|assen|ausen|afwezig|nil$|none$|area[ck]t|ареакт|ujemn|saptanmad|αρνητ|阴性|陰性|음성|سلبي|שלילי",
    ),
  ],
  [
    "present",
    startOf(
      "po[sz]$|po[sz]it|позитив|пол$|полож|rea[ck]?t[iy][vfw]|reatt|reagent|реактив|dete[ck]t|gedetect|nachweis|nachgew|(ki)?mutathat|обнаруж|выявл|виявл|presen|aanwezig|aantoon|aangetoond|rileva|dodatn|wykry|obecn|påvis|saptand|θετικ|阳性|陽性|양성|إيجابي|חיובי",
    ),
  ],
];

const NEGATIONS =
  "not|non|no|nicht|kein|keine|nem|не|pas|não|nie|niet|geen|ikke|inte|ej|ei|nu|δεν|sin|sem|sans|without|ohne|без";
const PREFIXES = foldText(`${NEGATIONS}|un|in|im|ne|未|不|無|无`).split("|");

export const NEGATION = whole(NEGATIONS);

/** "reactive" of "unreactive", and whatever else the word may be the opposite of. */
export function withoutNegation(word: string): string[] {
  return PREFIXES.flatMap((prefix) => (word.startsWith(prefix) ? word.slice(prefix.length) : []));
}

/** The first of each list is the finding, and the rest are others that it may stand for. */
export const CATEGORY_WORDS: readonly (readonly [readonly string[], RegExp])[] = [
  [["susceptible"], whole("s|sensi[^ ]+|suscep[^ ]+|empfindlich|érzékeny|чувствит.+")],
  [["intermediate"], whole("i|intermedi[^ ]+")],
  [["resistant"], whole("r|re[sz]is[^ ]+|устойчив.*|резист.+")],
  [["normal"], whole("normal[^ ]*|unauffällig|норма")],
  [["abnormal", "high", "low"], whole("ab?normal[^ ]*|auffällig|patholog.+|kóros|патолог.+")],
  [
    ["high"],
    whole(
      "high|elevated|increased|erhöht|magas|emelkedett|повышен[^ ]*|élevée?|elevad[oa]|alt[oa]",
    ),
  ],
  [
    ["low"],
    whole(
      "low|decreased|reduced|erniedrigt|vermindert|alacsony|понижен[^ ]*|снижен[^ ]*|bas|basse|baj[oa]",
    ),
  ],
  [["clear"], whole("clear|klar|tiszta|прозрачн[^ ]+|limpide|claire?|clar[oa]|transparente?")],
  [["turbid"], whole("turbid|cloudy|trübe?|zavaros|мутн[^ ]+|trouble|turbi[oa]")],
  [["yellow"], whole("yellow|gelb|sárga|желт[^ ]+|jaune|amarill[oa]")],
  [["red"], whole("red|rot|vörös|piros|красн[^ ]+|rouge|roj[oa]")],
  [["wild type"], whole("wild[- ]?type?|vad típus|дикий тип|sauvage")],
  [["mutated", "heterozygous", "homozygous"], whole("mutated|mutant|mutiert|mutée?|mutado")],
  [["heterozygous"], whole("hetero[zc][yi]g[^ ]+|гетерозигот[^ ]+")],
  [["homozygous"], whole("homo[zc][yi]g[^ ]+|гомозигот[^ ]+")],
];
