import { heightOf, median } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";

import type { ResultRow } from "../../../lab/result-row.ts";
import { groupIntoLines } from "../../../ocr/group-lines.ts";

import type { PageReading } from "../../../ocr/read-page-words.ts";
import { findBands } from "./bands.ts";
import { joinBrokenCells } from "./broken-cells.ts";
import { joinCards } from "./cards.ts";
import { toIsoDate } from "./dates.ts";
import { type Draft, draftLines } from "./draft.ts";
import { type Facts, learnFacts, NO_FACTS } from "./facts.ts";
import { judgeDrafts } from "./judge-drafts.ts";
import { type Line, readLine } from "./line.ts";
import { withoutMargins } from "./margins.ts";
import type { Measurement } from "./measurement.ts";
import { mendRows, mendWord } from "./mend-ocr.ts";
import { splitIntoPanes } from "./panes.ts";
import { SpecimenTracker } from "./specimens.ts";
import { type Heading, NO_HEADING, splitIntoTables, type Table } from "./tables.ts";
import { blockAround, settleRange } from "./tiers.ts";
import { toRow } from "./to-row.ts";
import { trimName } from "./trim-name.ts";
import { completeNames } from "./wrapped-names.ts";

/** Relative to the usual print. */
const WATERMARK_SIZE = 2.4;

export function linesOf(words: readonly PageWord[], isOcr: boolean): Line[] {
  const usualSize = median(words.map(({ upright }) => heightOf(upright)));
  const mended = words
    .filter(
      ({ upright, text }) =>
        heightOf(upright) < WATERMARK_SIZE * usualSize || /^[\d.,]+$/.test(text),
    )
    .map((word) => (isOcr ? { ...word, text: mendWord(word.text) } : word));
  return joinBrokenCells(
    groupIntoLines(mended)
      .map(readLine)
      .filter(({ fields }) => fields.length > 0),
  );
}

export function draftTable(table: Table, isOcr: boolean): Draft[] {
  return joinCards(completeNames(draftLines(table), isOcr)).map(trimName);
}

/** A line of a table, with a row for each of its measurements if it is taken for a result. */
export interface ReadDraft {
  readonly draft: Draft;
  readonly rows: readonly ResultRow[];
}

/** The day of a measurement as `YYYY-MM-DD`, if the report tells it beyond doubt. */
export function dayOf(
  { columns }: Draft,
  { date }: Pick<Measurement, "date">,
  { dateOrder, language, collected }: Facts,
): string | undefined {
  const printed = columns.isCumulative ? date : (date ?? collected);
  return printed && toIsoDate(printed, dateOrder ?? (language === "en" ? undefined : "day-first"));
}

/** A first reading shows where the columns are, and the second leaves out what stands beside them. */
function readTable(whole: Table, isOcr: boolean, facts: Facts): ReadDraft[] {
  const table = withoutMargins(whole, [...judgeDrafts(draftTable(whole, isOcr), whole)]);
  const drafts = draftTable(table, isOcr);
  const results = judgeDrafts(drafts, table);
  const bands = findBands(drafts);
  return drafts.map((draft, index) => {
    if (!results.has(draft)) return { draft, rows: [] };
    const settled = settleRange(draft, blockAround(drafts, index, results, bands), facts.sex);
    const sharesRange = draft.measurements.length === 1 || draft.columns.isCumulative;
    const rows = draft.measurements.map((measurement) => {
      const range = sharesRange ? settled : measurement.range;
      const date = dayOf(draft, measurement, facts);
      const row = toRow(draft.name, { ...measurement, range }, draft.line.fields);
      return { ...row, ...(date && { date }) };
    });
    return { draft, rows };
  });
}

/** Reads a document's pages in order, and keeps of each only what the next may need. */
export class ResultReader {
  #facts = NO_FACTS;
  #heading: Heading = NO_HEADING;
  #page = 0;
  readonly #specimens = new SpecimenTracker();

  get facts(): Facts {
    return this.#facts;
  }

  readPage(reading: PageReading): ResultRow[] {
    const rows = this.readDrafts(reading).flatMap((read) => read.rows);
    const mended = reading.engine === "text" ? rows : mendRows(rows, this.#facts.language);
    return mended.map((row) => ({ ...row, page: this.#page }));
  }

  /** As `readPage`, for a caller that needs to know where on the page each part of a row stands. */
  readDrafts({ words, engine, language }: PageReading): ReadDraft[] {
    const isOcr = engine !== "text";
    const lines = linesOf(words, isOcr);
    const panes = splitIntoPanes(lines);
    const carried = panes.length === 1 ? this.#heading : NO_HEADING;
    const tables = panes.map((pane) => splitIntoTables(pane, carried));
    const { columns, dates } = (panes.length === 1 && tables[0]?.at(-1)) || NO_HEADING;
    this.#heading = { columns, dates };
    this.#facts = learnFacts(this.#facts, lines, language);
    this.#page++;
    return panes.flatMap((pane, index) => this.#readPane(pane, tables[index] ?? [], isOcr));
  }

  #readPane(lines: readonly Line[], tables: readonly Table[], isOcr: boolean): ReadDraft[] {
    const drafts = tables.flatMap((table) => readTable(table, isOcr, this.#facts));
    const specimens = this.#specimens.read(
      lines,
      drafts.flatMap(({ draft, rows }) => rows.map(() => draft)),
    );
    return drafts.map(({ draft, rows }) => {
      const specimen = specimens.get(draft);
      return { draft, rows: specimen ? rows.map((row) => ({ ...row, specimen })) : rows };
    });
  }
}
