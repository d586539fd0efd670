import { anyPhrase, foldText } from "./fold-text.ts";
import { NUMBER_PATTERN, type NumberOptions, type Readings, readNumber } from "./read-number.ts";
import {
  COMPARATORS_AFTER,
  COMPARATORS_BEFORE,
  DASHES,
  INTERVAL_WORDS,
  QUALITATIVE_WORDS,
  type QualitativeMeaning,
  type ValueComparator,
  withPlainDashes,
} from "./vocabulary.ts";

export type LabValue =
  | {
      readonly kind: "number";
      readonly comparator: ValueComparator | null;
      readonly readings: Readings;
    }
  | { readonly kind: "interval"; readonly low: number; readonly high: number }
  | {
      readonly kind: "titre";
      readonly comparator: ValueComparator | null;
      readonly denominator: number;
    }
  | { readonly kind: "qualitative"; readonly meaning: QualitativeMeaning }
  /** Anything else, the empty text included, in lower case and without accents. */
  | { readonly kind: "text"; readonly text: string };

/** No number is printed longer. The limit keeps the patterns' work constant. */
const LONGEST_VALUE = 80;

/** Nearly every value is one, and needs none of the slower patterns. */
const PLAIN_NUMBER = /^\d{1,15}([.,]\d{1,15})?$/;

const FLAG = "(?:hh|ll|[hl]|high|low|[*!↑↓▲▼]+)";
const FLAG_BEFORE = new RegExp(String.raw`^${FLAG} ?(?=[-+<>≤≥\d])`);
const FLAG_AFTER = new RegExp(String.raw`(?<=\d) ?[([]?(?:${FLAG}|\++|-+)[)\]]?$`);

const BEFORE = `(?:(?<before>${anyPhrase(COMPARATORS_BEFORE.keys())}) ?)?`;
const AFTER = `(?: ?(?<after>${anyPhrase(COMPARATORS_AFTER.keys())}))?`;
const NUMBER = new RegExp(
  `^${BEFORE}(?:= ?)?(?<sign>[-+])? ?(?<digits>${NUMBER_PATTERN})${AFTER}$`,
  "u",
);
const TITRE = new RegExp(`^${BEFORE}1 ?[:/] ?(?<digits>${NUMBER_PATTERN})${AFTER}$`, "u");
const INTERVAL = new RegExp(
  `^(${NUMBER_PATTERN}) ?(?:[${DASHES}]|--|${INTERVAL_WORDS.join("|")}) ?(${NUMBER_PATTERN})$`,
  "u",
);

type Groups = Partial<Record<string, string>>;

function comparatorOf({ before = "", after = "" }: Groups): ValueComparator | null {
  return COMPARATORS_BEFORE.get(before) ?? COMPARATORS_AFTER.get(after) ?? null;
}

function asNumber(text: string, options: NumberOptions): LabValue | undefined {
  const groups: Groups = NUMBER.exec(text)?.groups ?? {};
  const unsigned = readNumber(groups.digits ?? "", options);
  if (!unsigned) return undefined;
  const signed = (number: number): number => (groups.sign === "-" ? 0 - number : number);
  const [first, second] = unsigned;
  const readings: Readings =
    second === undefined ? [signed(first)] : [signed(first), signed(second)];
  return { kind: "number", comparator: comparatorOf(groups), readings };
}

function asTitre(text: string): LabValue | undefined {
  const groups: Groups = TITRE.exec(text)?.groups ?? {};
  // A dilution is a whole number, so `1:1.280` is grouped.
  const denominator = readNumber(groups.digits ?? "")?.at(-1);
  return denominator ? { kind: "titre", comparator: comparatorOf(groups), denominator } : undefined;
}

function asInterval(text: string, options: NumberOptions): LabValue | undefined {
  const [, first = "", second = ""] = INTERVAL.exec(text) ?? [];
  const [low, high] = [readNumber(first, options), readNumber(second, options)];
  if (low?.length !== 1 || high?.length !== 1) return undefined;
  return { kind: "interval", low: low[0], high: high[0] };
}

/** Reads a printed result. Flags such as `H` and `↑` are no part of it. */
export function readValue(printed: string, options: NumberOptions = {}): LabValue {
  const plain = PLAIN_NUMBER.test(printed) ? readNumber(printed, options) : undefined;
  if (plain) return { kind: "number", comparator: null, readings: plain };
  const text = withPlainDashes(foldText(printed));
  if (text.length > LONGEST_VALUE) return { kind: "text", text };
  const meaning = QUALITATIVE_WORDS.get(text.replace(/^\((.*)\)$/, "$1").replace(/\.$/, ""));
  if (meaning) return { kind: "qualitative", meaning };
  const bare = text.replace(FLAG_BEFORE, "").replace(FLAG_AFTER, "");
  return (
    asNumber(bare, options) ?? asTitre(bare) ?? asInterval(bare, options) ?? { kind: "text", text }
  );
}
