import { distance } from "fastest-levenshtein";
import { groupBy } from "../../core/group-by.ts";
import type { Analyte } from "../analytes/analyte.ts";
import { ANALYTES } from "../analytes/catalogue.ts";
import { analytesNamed, printedNamesOf } from "../find-analyte.ts";
import { intern, memoise } from "../memoise.ts";
import { isDistinguishing, wordsOf } from "./name-words.ts";

const OPPOSED_PREFIX = /^(?:mi[ck]ro|ma[ck]ro|hypo|hyper|anti|non|pre|pro|un|in)/;

interface Word {
  readonly text: string;
  /** Without a prefix such as "micro". Undefined if it has none. */
  readonly stem: string | undefined;
  /** Looked up when first needed. */
  analytes?: readonly Analyte[];
}

/** Words in one order, and their text. */
interface Phrase {
  readonly parts: readonly Word[];
  readonly text: string;
}

const wordOf = memoise(
  (text): Word => ({
    text: intern(text),
    stem: OPPOSED_PREFIX.test(text) ? text.replace(OPPOSED_PREFIX, "") : undefined,
  }),
);

function phraseOf(words: readonly string[]): Phrase {
  return { parts: words.map(wordOf), text: words.join(" ") };
}

/** A name made ready for comparison with one that may be a misreading of it. */
export interface Spelling extends Phrase {
  readonly words: readonly string[];
  readonly sorted: Phrase;
  /** Whether its words may be another's in another order. Those of a ratio may not. */
  readonly isOrderless: boolean;
  /** Its numbers, lone letters and qualifiers, which must agree exactly. */
  readonly marks: string;
}

/** OCR puts digits into words: "Hem0globin", "Ca1cium", "Cholestero1". "HbA1c" is no such word. */
function restoreLetters(name: string): string {
  return name
    .replace(/(?<=\p{L}{2})0(?=\p{L})|(?<=\p{L})0(?=\p{L}{2})/gu, "o")
    .replace(/(?<=\p{L})(?<!alpha|alfa|beta)1(?=\p{L}{3})|(?<=\p{L}{3}o)1(?!\d)/giu, "l");
}

export const spellingOf = memoise((name: string): Spelling => {
  const words = wordsOf(restoreLetters(name));
  const marks = words.filter(isDistinguishing);
  return {
    words,
    ...phraseOf(words),
    sorted: phraseOf(words.toSorted()),
    isOrderless: words.length !== 1 && !words.includes("/"),
    marks: intern((words.includes("/") ? marks : marks.sort()).join(" ")),
  };
});

export function similarity(first: string, second: string, edits = distance(first, second)): number {
  const longer = Math.max(first.length, second.length, 1);
  return (longer - edits) / longer;
}

/** A long name must not hide a changed word, so each word is held nearly to the same threshold. */
const WORD_ALLOWANCE = 0.1;

function isMisreadWord(first: Word, second: Word, threshold: number, edits?: number): boolean {
  if (first.text === second.text) return true;
  if (similarity(first.text, second.text, edits) < threshold - WORD_ALLOWANCE) return false;
  if (first.stem !== undefined || second.stem !== undefined) {
    const [stem, other] = [first.stem ?? first.text, second.stem ?? second.text];
    if (stem === other || stem === second.text || first.text === other) return false;
  }
  first.analytes ??= analytesNamed(first.text);
  if (first.analytes.length === 0) return true;
  second.analytes ??= analytesNamed(second.text);
  const others = second.analytes;
  return others.length === 0 || first.analytes.some((analyte) => others.includes(analyte));
}

function phrasesAgree(
  { text, parts }: Phrase,
  { text: otherText, parts: others }: Phrase,
  threshold: number,
  edits = distance(text, otherText),
): boolean {
  if (similarity(text, otherText, edits) < threshold) return false;
  if (parts.length !== others.length)
    return distance(text.replaceAll(" ", ""), otherText.replaceAll(" ", "")) <= 1;
  let differing = 0;
  for (let index = 0; index < parts.length; index++)
    if (parts[index] !== others[index]) differing++;
  // Where one word differs, all the edits are in it.
  const wordEdits = differing === 1 ? edits : undefined;
  for (let index = 0; index < parts.length; index++) {
    const word = parts[index];
    const other = others[index];
    if (word && other && word !== other && !isMisreadWord(word, other, threshold, wordEdits))
      return false;
  }
  return true;
}

/** The edits from one spelling to the one at `place` in a list, as printed and with sorted words. */
export interface KnownEdits {
  place: number;
  printed(place: number): number;
  sorted(place: number): number;
}

export function isMisreading(
  first: Spelling,
  second: Spelling,
  threshold: number,
  edits?: KnownEdits,
): boolean {
  if (first.marks !== second.marks) return false;
  return (
    phrasesAgree(first, second, threshold, edits?.printed(edits.place)) ||
    (first.isOrderless &&
      phrasesAgree(first.sorted, second.sorted, threshold, edits?.sorted(edits.place)))
  );
}

let knownByMarks: Map<string, { spelling: Spelling; analyte: Analyte }[]> | undefined;

function indexKnownNames(): NonNullable<typeof knownByMarks> {
  const known = ANALYTES.flatMap((analyte) =>
    [...new Set(printedNamesOf(analyte))].map((name) => ({ spelling: spellingOf(name), analyte })),
  );
  return groupBy(known, ({ spelling }) => spelling.marks);
}

const MOST_MISREAD_LETTERS = 2;
const LEAST_SIMILARITY = 0.8;

const nearestKnown = memoise((name: string): readonly { analyte: Analyte; edits: number }[] => {
  knownByMarks ??= indexKnownNames();
  const own = spellingOf(name);
  const near = (knownByMarks.get(own.marks) ?? [])
    .filter(
      ({ spelling }) =>
        Math.abs(spelling.text.length - own.text.length) <= MOST_MISREAD_LETTERS &&
        distance(own.text, spelling.text) <= MOST_MISREAD_LETTERS &&
        isMisreading(own, spelling, LEAST_SIMILARITY),
    )
    .map(({ analyte, spelling }) => ({ analyte, edits: distance(own.text, spelling.text) }));
  const fewest = Math.min(...near.map(({ edits }) => edits));
  return near.filter(({ edits }) => edits === fewest);
});

/** The analytes whose names an unknown name is closest to, if it can be a misreading of them. */
export function nearestAnalytes(name: string, mostEdits = MOST_MISREAD_LETTERS): Analyte[] {
  const near = nearestKnown(name).filter(({ edits }) => edits <= mostEdits);
  return [...new Set(near.map(({ analyte }) => analyte))];
}
