import { heightOf, median } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { PageReading } from "../../../ocr/read-page-words.ts";
import { confidenceOf } from "./confidence.ts";
import { toIsoDate } from "./dates.ts";
import { type Facts, learnFacts, NO_FACTS } from "./facts.ts";
import { type Line, readLines } from "./line.ts";
import { mendRows, mendWords } from "./mend-ocr.ts";
import { readPanes } from "./read-panes.ts";
import { NO_HEADING } from "./regions.ts";
import type { Candidate, Result } from "./result.ts";
import { SpecimenTracker } from "./specimens.ts";
import { toRow } from "./to-row.ts";

/** Relative to the usual print. */
const WATERMARK_SIZE = 2.4;

export function linesOf({ words, engine, rules = [] }: PageReading): Line[] {
  const usualSize = median(words.map(({ upright }) => heightOf(upright)));
  const isPrint = ({ upright, text }: PageWord): boolean =>
    heightOf(upright) < WATERMARK_SIZE * usualSize || /^[\d.,]+$/.test(text);
  const print = words.filter(isPrint);
  return readLines(engine === "text" ? print : mendWords(print, usualSize), rules);
}

/** The day of a result as `YYYY-MM-DD`, if the report tells it beyond doubt. */
export function dayOf(
  { date, dates }: Pick<Candidate, "date" | "dates">,
  { dateOrder, language, collected }: Facts,
): string | undefined {
  const printed = dates ? date : (date ?? collected);
  return printed && toIsoDate(printed, dateOrder ?? (language === "en" ? undefined : "day-first"));
}

export interface PlacedRow {
  readonly row: ResultRow;
  readonly result: Result;
  /** All the results of its pane. */
  readonly among: readonly Result[];
}

/** Reads a document's pages in order, and keeps of each only what the next may need. */
export class ResultReader {
  #facts = NO_FACTS;
  #heading = NO_HEADING;
  #page = 0;
  readonly #specimens = new SpecimenTracker();

  get facts(): Facts {
    return this.#facts;
  }

  readPage(reading: PageReading): ResultRow[] {
    const isOcr = reading.engine !== "text";
    const placed = this.readPlaced(reading);
    const rows = placed.map(({ row }) => row);
    const mended = isOcr ? mendRows(rows, this.#facts.language) : rows;
    return placed.map(({ result, among, row: printed }, index) => {
      const row = mended[index] ?? printed;
      return { ...row, page: this.#page, confidence: confidenceOf(row, result, among, isOcr) };
    });
  }

  /** As `readPage`, for a caller that needs to know where on the page each part of a row stands. */
  readPlaced(reading: PageReading): PlacedRow[] {
    const lines = linesOf(reading);
    this.#facts = learnFacts(this.#facts, lines, reading.language);
    const setting = {
      isOcr: reading.engine !== "text",
      rules: reading.rules ?? [],
      sex: this.#facts.sex,
    };
    const panes = readPanes(lines, this.#heading, setting);
    this.#heading = panes[0]?.heading ?? NO_HEADING;
    this.#page++;
    return panes.flatMap(({ lines, results }) => {
      const specimens = this.#specimens.read(lines, results);
      return results.map((result) => {
        const [date, specimen] = [dayOf(result, this.#facts), specimens.get(result.line)];
        return {
          row: { ...toRow(result), ...(date && { date }), ...(specimen && { specimen }) },
          result,
          among: results,
        };
      });
    });
  }
}
