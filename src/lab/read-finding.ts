import { stancesConflict } from "./contrasts.ts";
import { foldText } from "./fold-text.ts";
import { memoise } from "./memoise.ts";
import { readValue } from "./read-value.ts";
import type { QualitativeMeaning } from "./vocabulary.ts";

export type Presence = "absent" | "present" | "trace" | "borderline" | "no-result";

/** What a result in words or signs says, whatever its language. Each part is empty if unsaid. */
export interface Finding {
  /** `±` may be either of two. */
  readonly presence: readonly Presence[];
  readonly grade: readonly string[];
  /** A blood group, a germ's answer to a drug, or normal and abnormal. */
  readonly category: readonly string[];
}

const LONGEST_FINDING = 200;

const PRESENCE: Readonly<Partial<Record<QualitativeMeaning, Presence>>> = {
  negative: "absent",
  "not-detected": "absent",
  borderline: "borderline",
  trace: "trace",
  pending: "no-result",
  "not-done": "no-result",
};

/** Stems, for the endings and additions that the vocabulary lacks: "schwach positiv", "POS (1:80)". */
const STEMS: readonly (readonly [Presence, RegExp])[] = [
  ["borderline", /^(equivoc|borderl|indeterm|inconclus|grenzw|fraglich|ketes|сомнит|dout|dudos)/],
  ["trace", /^(traces?$|spur(en)?$|nyom|след(ы|ов)|trazas?$)/],
  [
    "absent",
    /^(neg$|negat|отр$|отриц|отсутств|absen|ausen|nil$|none$|undetect|indetect|(non|не|a)(rea[ck]t|реакт))/,
  ],
  [
    "present",
    /^(po[sz]$|po[sz]it|пол$|полож|rea[ck]ti[vf]|реактив|detect|nachweis|nachgew|(ki)?mutathat|обнаруж|выявл|presen)/,
  ],
];
const NEGATION = /^(not|non|no|nicht|kein|keine|nem|не|pas)$/;

const CATEGORIES: readonly (readonly [string, RegExp])[] = [
  ["susceptible", /^(s|sensi\p{L}+|suscep\p{L}+|empfindlich|erzekeny|чувствит\p{L}+)$/u],
  ["intermediate", /^(i|intermedi\p{L}+)$/u],
  ["resistant", /^(r|re[sz]is\p{L}+|устойчив\p{L}*|резист\p{L}+)$/u],
  ["normal", /^(normal\p{L}*|unauffallig|норма)$/u],
  ["abnormal", /^(ab?normal\p{L}*|auffallig|patholog\p{L}+|koros|патолог\p{L}+)$/u],
];
const BLOOD_GROUP = /^(ab|a|b|o|0(?= ?rh| pos| neg))(?=$| ?[-+(,]| ?rh| pos| poz| neg)/;

function presenceInWords(text: string): Presence | undefined {
  const words = text.match(/\p{L}+/gu) ?? [];
  for (const [index, word] of words.entries()) {
    const presence = STEMS.find(([, stem]) => stem.test(word))?.[0];
    if (!presence) continue;
    const isNegated = words.slice(0, index).some((earlier) => NEGATION.test(earlier));
    return isNegated && presence === "present" ? "absent" : presence;
  }
  return undefined;
}

function presenceIn(text: string): Presence[] {
  const value = readValue(text);
  if (value.kind === "qualitative") return [PRESENCE[value.meaning] ?? "present"];
  if (value.kind !== "text") return [];
  if (/^\(?(±|\+ ?\/? ?-|-\/\+)\)?$/.test(text)) return ["trace", "borderline"];
  if (/^(yes|ja|igen|да|oui|si)$/.test(text)) return ["present"];
  if (/^(no|nein|nem|нет|non)$/.test(text)) return ["absent"];
  // A lone dash also stands where there is no result.
  if (/^-+$/.test(text)) return ["absent", "no-result"];
  const inWords = presenceInWords(text);
  if (inWords) return [inWords];
  const sign = /^(?:(?:ab|[abo0])? ?(?:rh ?d?)? ?)\(?([-+ø])[+\d]*\)?$/.exec(text)?.[1];
  return sign ? [sign === "+" ? "present" : "absent"] : [];
}

export const readFinding = memoise((printed): Finding => {
  const text = foldText(printed.slice(0, LONGEST_FINDING)).replace(/[‐‑‒–—−]/g, "-");
  const presence = presenceIn(text);
  const [, digit, signs] = /(?<![\d.,])([1-4]) ?\+|(\++)/.exec(text) ?? [];
  // One plus may be no more than the sign for positive, but it is never three.
  const grade = presence[0] === "present" ? (digit ?? signs?.length.toString()) : undefined;
  const category =
    CATEGORIES.find(([, words]) => words.test(text))?.[0] ??
    BLOOD_GROUP.exec(text)?.[1]?.replace("0", "o");
  return { presence, grade: grade ? [grade] : [], category: category ? [category] : [] };
});

export function isFinding({ presence, category }: Finding): boolean {
  return presence.length + category.length > 0;
}

export function findingsConflict(first: Finding, second: Finding): boolean {
  return stancesConflict(
    [first.presence, first.grade, first.category],
    [second.presence, second.grade, second.category],
  );
}
