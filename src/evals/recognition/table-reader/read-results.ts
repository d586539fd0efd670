import { heightOf, median } from "../../../documents/geometry.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { PageReading } from "../../../ocr/read-page-words.ts";
import { confidenceOf } from "./confidence.ts";
import { dayOf, type Facts, learnFacts } from "./facts.ts";
import { type Line, readLines } from "./line.ts";
import { unfoldLists } from "./lists.ts";
import { mendRows } from "./mend-rows.ts";
import { mendWords } from "./mend-words.ts";
import { readPanes } from "./read-panes.ts";
import { NO_HEADING } from "./regions.ts";
import type { Result } from "./result.ts";
import { SpecimenTracker } from "./specimens.ts";
import { toRow } from "./to-row.ts";

/** Relative to the usual print. */
const WATERMARK_SIZE = 2.4;

export function linesOf({ words, engine, rules }: PageReading): Line[] {
  const size = median(words.map(({ upright }) => heightOf(upright)));
  const print = words.filter(
    ({ upright, text }) => heightOf(upright) < WATERMARK_SIZE * size || /^[\d.,]+$/.test(text),
  );
  const mended = engine === "text" ? print : mendWords(print, size);
  return unfoldLists(readLines(mended, rules));
}

export interface PlacedRow extends Result {
  readonly row: ResultRow;
  readonly confidence: number;
}

/** Reads a document's pages in order, and keeps of each only what the next may need. */
export class ResultReader {
  facts: Facts = { language: "en" };
  #heading = NO_HEADING;
  #page = 0;
  readonly #specimens = new SpecimenTracker();

  readPage(reading: PageReading): ResultRow[] {
    const placed = this.readPlaced(reading);
    return placed.map(({ row, confidence }) => ({ ...row, page: this.#page, confidence }));
  }

  /** As `readPage`, for a caller that needs to know where on the page each part of a row stands. */
  readPlaced(reading: PageReading): PlacedRow[] {
    const [lines, isOcr] = [linesOf(reading), reading.engine !== "text"];
    this.facts = learnFacts(this.facts, lines, reading.language);
    const { sex, collected, language } = this.facts;
    const panes = readPanes(lines, this.#heading, { isOcr, sex, rules: reading.rules ?? [] });
    this.#heading = panes[0]?.heading ?? NO_HEADING;
    this.#page++;
    const all = panes.flatMap(({ results }) => results.map(toRow));
    const mend = isOcr ? mendRows(all, language) : (row: ResultRow) => row;
    return panes.flatMap(({ lines, results }) => {
      const specimens = this.#specimens.read(lines, results);
      return results.map((result) => {
        const date = dayOf(result.date ?? (result.dates ? undefined : collected), this.facts);
        const [read, specimen] = [mend(toRow(result)), specimens.get(result.line)];
        const row = { ...read, ...(date && { date }), ...(specimen && { specimen }) };
        const confidence = confidenceOf(row, result, results, !!reading.illegible);
        return { ...result, row, confidence };
      });
    });
  }
}
