import { distance } from "fastest-levenshtein";
import { groupBy } from "../../core/group-by.ts";
import type { Analyte } from "../analytes/analyte.ts";
import { ANALYTES } from "../analytes/catalogue.ts";
import { editsBetween } from "../edits-between.ts";
import { analytesNamed, printedNamesOf } from "../find-analyte.ts";
import { memoise } from "../memoise.ts";
import { isDistinguishing, wordsOf } from "./name-words.ts";

/** A name made ready for comparison with one that may be a misreading of it. */
export interface Spelling {
  readonly words: readonly string[];
  readonly text: string;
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
    text: words.join(" "),
    marks: (words.includes("/") ? marks : marks.sort()).join(" "),
  };
});

export function similarity(first: string, second: string): number {
  const longer = Math.max(first.length, second.length, 1);
  return (longer - editsBetween(first, second)) / longer;
}

/** A long name must not hide a changed word, so each word is held nearly to the same threshold. */
const WORD_ALLOWANCE = 0.1;
const OPPOSED_PREFIX = /^(?:mi[ck]ro|ma[ck]ro|hypo|hyper|anti|non|pre|pro|un|in)/;

function isMisreadWord(first: string, second: string, threshold: number): boolean {
  if (first === second) return true;
  if (similarity(first, second) < threshold - WORD_ALLOWANCE) return false;
  const [stem, otherStem] = [first.replace(OPPOSED_PREFIX, ""), second.replace(OPPOSED_PREFIX, "")];
  if (stem === otherStem || stem === second || first === otherStem) return false;
  const [one, other] = [analytesNamed(first), analytesNamed(second)];
  return one.length === 0 || other.length === 0 || one.some((analyte) => other.includes(analyte));
}

function wordsAgree(
  first: readonly string[],
  second: readonly string[],
  threshold: number,
): boolean {
  if (first.length !== second.length) return distance(first.join(""), second.join("")) <= 1;
  return first.every((word, index) => isMisreadWord(word, second[index] ?? "", threshold));
}

export function isMisreading(first: Spelling, second: Spelling, threshold: number): boolean {
  if (first.marks !== second.marks) return false;
  const agree = (one: readonly string[], other: readonly string[]): boolean =>
    similarity(one.join(" "), other.join(" ")) >= threshold && wordsAgree(one, other, threshold);
  if (first.words.length === 1 || first.words.includes("/"))
    return agree(first.words, second.words);
  return agree(first.words, second.words) || agree(first.words.toSorted(), second.words.toSorted());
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
