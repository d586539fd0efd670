import { indexPhrases } from "./fold-text.ts";

export const VALUE_COMPARATORS = ["<", "<=", ">", ">="] as const;

export type ValueComparator = (typeof VALUE_COMPARATORS)[number];

export const COMPARATORS_BEFORE = indexPhrases<ValueComparator>({
  "<": "<|＜|less than|below|under|unter|kleiner|kleiner als|kevesebb mint|менее|меньше|ниже|inf. à|inf à|inférieur à|inférieure à|moins de|menor de|menor a|menor que|menos de|inferior a",
  "<=": "<=|< =|=<|≤|⩽|≦|</=|< or =|<or=|less than or equal to|up to|upto|max|max.|at most|bis|bis zu|höchstens|legfeljebb|до|не более|не выше|jusqu'à|hasta|menor o igual a|inférieur ou égal à",
  ">": ">|＞|greater than|more than|above|over|über|größer|größer als|több mint|более|больше|выше|старше|sup. à|sup à|supérieur à|supérieure à|plus de|mayor de|mayor a|mayor que|más de|superior a",
  ">=": ">=|> =|=>|≥|⩾|≧|>/=|> or =|>or=|greater than or equal to|at least|from|ab|mind.|mindestens|legalább|от|не менее|не ниже|au moins|à partir de|desde|mayor o igual a|supérieur ou égal à",
});

/** Hungarian puts the comparator after the number, and English may. */
export const COMPARATORS_AFTER = indexPhrases<ValueComparator>({
  "<": "alatt",
  "<=": "-ig|or less|or below|and below|or lower",
  ">": "felett|fölött",
  ">=": "-tól|-től|or more|or greater|or above|and above|or higher|and over",
});

const QUALITATIVE_PHRASES = {
  negative:
    "negative|neg|non-reactive|non reactive|nonreactive|negativ|nicht reaktiv|отрицательно|отрицательный|отрицательная|отр|отриц|négatif|négative|non réactif|negativo|negativa|no reactivo",
  positive:
    "positive|pos|reactive|positiv|reaktiv|pozitív|poz|положительно|положительный|положительная|полож|positif|réactif|positivo|positiva|reactivo",
  "not-detected":
    "not detected|none detected|undetectable|absent|nil|nicht nachweisbar|nem mutatható ki|не обнаружено|не обнаружен|не обнаружены|non détecté|absence|no detectado|ausente",
  detected:
    "detected|present|nachweisbar|kimutatható|обнаружено|обнаружен|обнаружены|détecté|présence|detectado|presente",
  borderline: "equivocal|borderline|grenzwertig|kétes|сомнительно|douteux|dudoso",
  trace: "trace|traces|Spur|Spuren|nyomokban|следы|trazas",
  pending: "pending|folgt|folyamatban|в работе|en cours|pendiente",
  "not-done": "QNS|not done|entfällt",
  "1+": "+|1+|1 +",
  "2+": "++|2+|2 +",
  "3+": "+++|3+|3 +",
  "4+": "++++|4+|4 +",
} as const;

export type QualitativeMeaning = keyof typeof QUALITATIVE_PHRASES;

export const QUALITATIVE_WORDS = indexPhrases(QUALITATIVE_PHRASES);

/** What joins the ends of an interval, beside a dash. */
export const INTERVAL_WORDS = ["to", "bis", "a", "до", "hasta"];

/** With the soft hyphen, the box-drawing line and the full-width forms that some systems print for one. */
const MINUS_SIGNS = "-‐‑‒–—―−⁃─﹘﹣－\u00ad";

/** What stands between two bounds. Tildes are usual in East Asia, and ÷ in Italy and Bulgaria. */
export const DASHES = `${MINUS_SIGNS}~～〜∼÷`;

const ANY_MINUS = new RegExp(`[${MINUS_SIGNS}]`, "g");

export function withPlainDashes(text: string): string {
  return text.replace(ANY_MINUS, "-");
}
