import { centreOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { type DateHeading, findDateHeadings, headingOf } from "./dated-columns.ts";
import { findFigures, saysValue } from "./figures.ts";
import { hasLetters, NameIndex, type NameMatch, type Phrase, testsNamed } from "./find-names.ts";
import { type Cell, drop, type Mark, readCells } from "./printed-page.ts";
import { type AreaMarks, type Reading, readArea, readMarks } from "./read-area.ts";
import { findArea, findRowOpeners } from "./row-area.ts";

/** A place where a row may be printed. */
export interface Candidate extends Reading {
  readonly page: number;
  readonly name: NameMatch;
  readonly marks: AreaMarks;
  /** Of the value's column, in a cumulative table. */
  readonly heading: DateHeading | undefined;
}

/** One page, searched for one row after another. */
export class PageSearch {
  readonly #page: number;
  readonly #cells: readonly Cell[];
  readonly #names: NameIndex;
  readonly #openers: readonly Cell[];
  readonly #headings: readonly DateHeading[];
  readonly #figures: readonly Mark[];
  readonly #marks = new Map<Phrase, AreaMarks>();

  /** `names` are those of the page's rows, which show where its tables begin. */
  constructor(page: number, words: readonly PageWord[], names: readonly string[]) {
    this.#page = page;
    this.#cells = readCells(words);
    this.#names = new NameIndex(this.#cells);
    const listed = names
      .flatMap((name) => this.#names.find(name))
      .filter(({ phrase, likeness }) => phrase.isWhole && likeness > 0.85)
      .map(({ phrase }) => phrase.cells[0]);
    this.#openers = findRowOpeners([...new Set([...listed, ...this.#names.knownNames])]);
    this.#headings = findDateHeadings(this.#cells);
    this.#figures = this.#cells.flatMap(findFigures);
  }

  byName(row: ResultRow): Candidate[] {
    return this.#names.find(row.name).flatMap((name) => this.#candidatesAt(row, name));
  }

  /** For a name that OCR garbled or the pipeline reworded: whatever stands before the value. */
  byValue(row: ResultRow): Candidate[] {
    const figures = this.#figures.filter(({ text }) => row.value && saysValue(text, row.value));
    return figures.flatMap((figure) => {
      const before = this.#cells
        .filter(
          (cell) =>
            hasLetters(cell) &&
            centreOf(cell.upright).x < figure.upright.left &&
            Math.abs(drop(cell.upright, figure.upright)) < 0.8,
        )
        .sort((first, second) => first.upright.left - second.upright.left);
      const cell = before.findLast((one) => this.#openers.includes(one)) ?? before[0];
      if (
        !cell ||
        (testsNamed([cell]).length > 0 && testsNamed([{ ...cell, text: row.name }]).length > 0)
      )
        return [];
      const phrase: Phrase = { words: cell.words, cells: [cell], isWhole: true };
      return this.#candidatesAt(row, { phrase, likeness: 0 });
    });
  }

  #candidatesAt(row: ResultRow, name: NameMatch): Candidate[] {
    const { phrase } = name;
    const marks =
      this.#marks.get(phrase) ?? readMarks(findArea(phrase, this.#cells, this.#openers));
    this.#marks.set(phrase, marks);
    return readArea(row, marks).map((reading) => ({
      ...reading,
      page: this.#page,
      name,
      marks,
      heading: reading.value && headingOf(reading.value.mark, this.#headings),
    }));
  }
}
