import { distance } from "fastest-levenshtein";
import { groupBy } from "../../../core/group-by.ts";
import { heightOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { Analyte } from "../../../lab/analytes/analyte.ts";
import { analytesNamed, LONGEST_NAME } from "../../../lab/find-analyte.ts";
import { foldText } from "../../../lab/fold-text.ts";
import { type Cell, drop, sharesColumn } from "./printed-page.ts";

const MOST_WORDS = 12;
const MOST_LINES = 4;
/** In the height of the type. */
const WIDEST_LINE_STEP = 1.7;
const LEAST_LIKENESS = 0.66;
const SYNONYM_LIKENESS = 0.95;

/** Words that may be a test's name: a part of a cell, or a cell with those that it wraps into. */
export interface Phrase {
  readonly words: readonly PageWord[];
  readonly cells: readonly [Cell, ...Cell[]];
  /** No other word of its cells could belong to the name. */
  readonly isWhole: boolean;
}

export interface NameMatch {
  readonly phrase: Phrase;
  /** 1 for the same letters, and 0 for a name that was not found. */
  readonly likeness: number;
}

function nameKey(text: string): string {
  return foldText(text).replace(/[^\p{L}\d%#]/gu, "");
}

export function hasLetters({ text }: PageWord): boolean {
  return /\p{L}/u.test(text);
}

function textOf(words: readonly PageWord[]): string {
  return words.map(({ text }) => text).join(" ");
}

/** The tests of the catalogue that these words name, less dot leaders and a bracketed unit. */
export function testsNamed(words: readonly PageWord[]): readonly Analyte[] {
  const text = textOf(words);
  return text.length > LONGEST_NAME ? [] : analytesNamed(text.replace(/ ?(\.{2,}|\[|:$).*/, ""));
}

/** Whether a name may end before these words: a number, a leader or a bracket sets them apart. */
function isApart(rest: readonly PageWord[]): boolean {
  return !/^[\p{L}/-]/u.test(rest[0]?.text ?? "");
}

function partsOf(cell: Cell): Phrase[] {
  const words = cell.words.slice(0, 2 * MOST_WORDS);
  return words.flatMap((_, from) => {
    const opens = !words.slice(0, from).some(hasLetters);
    return words.slice(from, from + MOST_WORDS).map((_, index): Phrase => {
      const to = from + index + 1;
      const isWhole = opens && isApart(words.slice(to));
      return { words: words.slice(from, to), cells: [cell], isWhole };
    });
  });
}

function wrappedFrom(first: Cell, cells: readonly Cell[]): Phrase[] {
  const phrases: Phrase[] = [];
  const lines: [Cell, ...Cell[]] = [first];
  for (let last = first; lines.length < MOST_LINES; ) {
    const { upright, line } = last;
    const next = cells.find(
      (cell) =>
        cell.line > line &&
        drop(upright, cell.upright) < WIDEST_LINE_STEP &&
        sharesColumn(upright, cell.upright) &&
        cell.upright.left > first.upright.left - 2 * heightOf(upright),
    );
    if (!next) break;
    const above = lines.flatMap(({ words }) => words);
    lines.push(next);
    for (const index of next.words.slice(0, MOST_WORDS).keys()) {
      const words = [...above, ...next.words.slice(0, index + 1)];
      phrases.push({ words, cells: [...lines], isWhole: isApart(next.words.slice(index + 1)) });
    }
    last = next;
  }
  return phrases;
}

export function likenessOf(first: string, second: string): number {
  const length = Math.max(first.length, second.length);
  // No caller has a use for less than 0.6, and most pairs are told apart by their lengths.
  const isFar = Math.abs(first.length - second.length) > 0.4 * length;
  return length === 0 || isFar ? 0 : 1 - distance(first, second) / length;
}

/** The places on one page where a name may stand. */
export class NameIndex {
  readonly #byKey: ReadonlyMap<string, readonly Phrase[]>;
  readonly #named: readonly { phrase: Phrase; tests: readonly Analyte[] }[];
  readonly #matches = new Map<string, NameMatch[]>();

  constructor(cells: readonly Cell[]) {
    const phrases = cells
      .filter(hasLetters)
      .flatMap((cell) => [...partsOf(cell), ...wrappedFrom(cell, cells)]);
    this.#byKey = groupBy(phrases, ({ words }) => nameKey(textOf(words)));
    this.#named = phrases
      .filter(({ isWhole }) => isWhole)
      .map((phrase) => ({ phrase, tests: testsNamed(phrase.words) }))
      .filter(({ tests }) => tests.length > 0);
  }

  /** The cells that open with the name of a test in the catalogue. */
  get knownNames(): Cell[] {
    return this.#named.map(({ phrase }) => phrase.cells[0]);
  }

  /** By its letters, allowing for OCR, or as another name of the same test. One match a cell. */
  find(name: string): NameMatch[] {
    const known = this.#matches.get(name) ?? this.#search(name);
    this.#matches.set(name, known);
    return known;
  }

  #search(name: string): NameMatch[] {
    const key = nameKey(name.slice(0, LONGEST_NAME));
    const meant = name.length > LONGEST_NAME ? [] : analytesNamed(name);
    const isMeant = (tests: readonly Analyte[]): boolean =>
      tests.some((test) => meant.includes(test));
    // "MCH" is one letter from "MCHC", and "Cholesterol" is a part of "HDL Cholesterol".
    const namesOther = ({ phrase, likeness }: NameMatch): boolean => {
      if (meant.length === 0 || (likeness === 1 && phrase.isWhole)) return false;
      const tests = testsNamed(phrase.isWhole ? phrase.words : phrase.cells);
      return tests.length > 0 && !isMeant(tests);
    };
    const spelt: NameMatch[] = [];
    for (const [other, phrases] of this.#byKey) {
      const likeness = likenessOf(key, other);
      if (likeness >= LEAST_LIKENESS)
        spelt.push(...phrases.map((phrase) => ({ phrase, likeness })));
    }
    const synonyms = this.#named
      .filter(({ tests }) => isMeant(tests))
      .map(({ phrase }) => ({ phrase, likeness: SYNONYM_LIKENESS }));
    const matches = [...spelt.filter((match) => !namesOther(match)), ...synonyms].sort(
      (first, second) =>
        second.likeness - first.likeness ||
        Number(second.phrase.isWhole) - Number(first.phrase.isWhole),
    );
    const taken = new Set<Cell>();
    return matches.filter(({ phrase: { cells } }) => {
      if (cells.some((cell) => taken.has(cell))) return false;
      for (const cell of cells) taken.add(cell);
      return true;
    });
  }
}
