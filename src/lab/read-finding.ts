import { stancesConflict } from "./contrasts.ts";
import {
  CATEGORY_WORDS,
  NEGATION,
  PRESENCE_STEMS,
  type Presence,
  withoutNegation,
} from "./finding-words.ts";
import { foldText } from "./fold-text.ts";
import { memoise } from "./memoise.ts";
import { similarity } from "./names/misread-names.ts";
import { readValue } from "./read-value.ts";
import { type QualitativeMeaning, withPlainDashes } from "./vocabulary.ts";

/** What a result in words or signs says, whatever its language. Each part is empty if unsaid. */
export interface Finding {
  /** `±` may be either of two. */
  readonly presence: readonly Presence[];
  readonly grade: readonly string[];
  /** Such as a blood group, a germ's answer to a drug, or normal and abnormal. */
  readonly category: readonly string[];
}

const LONGEST_FINDING = 200;
const A_FEW_WORDS = /^\p{L}{1,30}([ -]\p{L}{1,30})?$/u;
/** Shares of letters that two findings have in common. */
const MISREAD = 0.7;
const UNRELATED = 0.4;

const PRESENCE: Readonly<Partial<Record<QualitativeMeaning, Presence>>> = {
  negative: "absent",
  "not-detected": "absent",
  borderline: "borderline",
  trace: "trace",
  pending: "no-result",
  "not-done": "no-result",
};

const BLOOD_GROUP = /^(ab|a|b|o|0(?= ?rh| pos| neg))(?=$| ?[-+(,]| ?rh| pos| poz| neg)/;

function stemOf(word: string): Presence | undefined {
  return PRESENCE_STEMS.find(([, stem]) => stem.test(word))?.[0];
}

function wordsIn(text: string): string[] {
  return foldText(text.slice(0, LONGEST_FINDING)).match(/\p{L}+/gu) ?? [];
}

function presenceInWords(text: string): Presence | undefined {
  const words = wordsIn(text);
  for (const [index, word] of words.entries()) {
    const presence = stemOf(word);
    if (!presence && withoutNegation(word).map(stemOf).includes("present")) return "absent";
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
  const text = withPlainDashes(foldText(printed.slice(0, LONGEST_FINDING)));
  const presence = presenceIn(text);
  const [, digit, signs] = /(?<![\d.,])([1-4]) ?\+|(\++)/.exec(text) ?? [];
  // One plus may be no more than the sign for positive, but it is never three.
  const grade = presence[0] === "present" ? (digit ?? signs?.length.toString()) : undefined;
  const group = BLOOD_GROUP.exec(text)?.[1]?.replace("0", "o");
  const category = CATEGORY_WORDS.find(([, words]) => words.test(text))?.[0];
  return { presence, grade: grade ? [grade] : [], category: category ?? (group ? [group] : []) };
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

/** "No growth" and "growth", or "compatible" and "incompatible", whatever the words mean. */
export function areOpposites(first: string, second: string): boolean {
  const [one, other] = [wordsIn(first).join(""), wordsIn(second).join("")];
  const negates = (longer: string, shorter: string): boolean =>
    shorter.length > 1 && withoutNegation(longer).includes(shorter);
  return negates(one, other) || negates(other, one);
}

function likeness(first: string, second: string): number {
  return similarity(wordsIn(first).join(""), wordsIn(second).join(""));
}

/** "posltive" is still read as positive. */
export function isMisreadFinding(truth: string, text: string): boolean {
  return wordsIn(text).length > 0 && likeness(truth, text) >= MISREAD;
}

/** Two short findings that no list has, and neither is the other misread, cut short or reworded. */
export function areUnrelatedWords(first: string, second: string): boolean {
  if (![first, second].every((text) => A_FEW_WORDS.test(text))) return false;
  const [own, others] = [wordsIn(first), wordsIn(second)];
  const isShared = own.some((word) =>
    others.some((other) => word.startsWith(other) || other.startsWith(word)),
  );
  return !isShared && likeness(first, second) < UNRELATED;
}
