import { groupNeighbours } from "../core/group-by.ts";
import { legibility, type StripWord } from "./strip.ts";

/** A writing system that PP-OCR does not know, and that Tesseract reads if it has the data. */
export interface Script {
  readonly letters: RegExp;
  /** Tesseract's codes, the commonest first. */
  readonly languages: readonly string[];
  readonly flow?: "right-to-left" | "unspaced";
  /** Where its data is much more sure of other scripts' print than is usual. */
  readonly leastFit?: number;
}

export const CYRILLIC: Script = {
  letters: /\p{sc=Cyrillic}/gu,
  languages: ["rus", "ukr", "bul", "srp", "mkd", "bel", "kaz"],
};

/** In the order in which they are tried. */
export const SCRIPTS: readonly Script[] = [
  CYRILLIC,
  { letters: /\p{sc=Greek}/gu, languages: ["ell"] },
  { letters: /\p{sc=Arabic}/gu, languages: ["ara", "fas", "urd"], flow: "right-to-left" },
  { letters: /\p{sc=Hebrew}/gu, languages: ["heb"], flow: "right-to-left" },
  { letters: /[\p{scx=Hira}\p{scx=Kana}\p{sc=Han}]/gu, languages: ["jpn"], flow: "unspaced" },
  { letters: /\p{sc=Hangul}/gu, languages: ["kor"] },
  { letters: /\p{sc=Thai}/gu, languages: ["tha"], flow: "unspaced", leastFit: 0.85 },
  { letters: /\p{sc=Devanagari}/gu, languages: ["hin", "mar", "nep"] },
  { letters: /\p{sc=Bengali}/gu, languages: ["ben"] },
  { letters: /\p{sc=Tamil}/gu, languages: ["tam"] },
  { letters: /\p{sc=Georgian}/gu, languages: ["kat"] },
  { letters: /\p{sc=Armenian}/gu, languages: ["hye"] },
  { letters: /\p{sc=Ethiopic}/gu, languages: ["amh"] },
  { letters: /\p{sc=Han}/gu, languages: ["chi_tra", "chi_sim"], flow: "unspaced" },
];

/** Undefined for a language in Latin letters. */
export function scriptOf(language: string): Script | undefined {
  return SCRIPTS.find(({ languages }) => languages.includes(language));
}

export function countOf(text: string, letters: RegExp): number {
  return text.match(letters)?.length ?? 0;
}

/** Whether most of the text's letters are the script's. */
export function isWrittenIn(text: string, { letters }: Pick<Script, "letters">): boolean {
  return countOf(text, letters) > countOf(text, /\p{L}/gu) / 2;
}

/** Words are later put in order from the left with spaces between, so those that flow otherwise become one. */
export function joinWords(words: readonly StripWord[], script: Script): readonly StripWord[] {
  if (!script.flow) return words;
  const isRun = (...pair: StripWord[]): boolean =>
    pair.every(({ text }) => isWrittenIn(text, script));
  return groupNeighbours(words, isRun).map((run) => ({
    text: run.map(({ text }) => text).join(script.flow === "unspaced" ? "" : " "),
    from: Math.min(...run.map(({ from }) => from)),
    to: Math.max(...run.map(({ to }) => to)),
    confidence: legibility(run),
  }));
}

/** Full-width brackets, signs, digits and Latin letters become the usual ones. */
export function withoutFullWidth(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}
