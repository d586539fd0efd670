import { type Box, overlapArea, type Size } from "../../../core/box.ts";
import { InputError } from "../../../core/input-error.ts";
import type { KeepArea } from "../../../core/keep-areas.ts";
import type { MaskedRows } from "../../../core/masking.ts";
import type { LocatedRows, Place } from "../../../core/place.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { analytesNamed } from "../../../lab/find-analyte.ts";
import { mayIdentifyPerson } from "../../../lab/personal-data.ts";
import { readDate } from "../../../lab/read-date.ts";
import type { ResultRow, RowField } from "../../../lab/result-row.ts";
import { type PrintedPage, wordsIn } from "./find-fields.ts";
import { matchField, type PrintedField } from "./match-field.ts";
import { outlineWords } from "./outline-words.ts";
import { type Phrase, phrasesOf } from "./phrases.ts";
import { findRowPrint } from "./row-print.ts";
import { shareableRow } from "./shareable-row.ts";

const MOST_NAMED = 5;

export interface PageToMask extends PrintedPage {
  readonly size: Size;
  readonly areas: readonly KeepArea[];
}

interface PlacedRow extends Place {
  readonly row: ResultRow;
  readonly words: readonly PageWord[];
  readonly missing: readonly PrintedField[];
}

const sizeOf = ({ width, height }: Box): number => width * height;

function datesIn(phrases: readonly Phrase[]): string[] {
  return phrases.flatMap(({ text }) =>
    (["dmy", "mdy"] as const).flatMap((order) => readDate(text, order).date ?? []),
  );
}

/** A name must be shown, and so must a value, unless the label says that its print is unclear. */
function isShown({ row, missing }: PlacedRow): boolean {
  return !missing.some(
    (field) => field === "name" || (field === "value" && !row.unscored?.includes(field)),
  );
}

function placeRows(
  rows: readonly ResultRow[],
  located: LocatedRows,
  pages: readonly PageToMask[],
): Map<ResultRow, PlacedRow> {
  const places = rows.flatMap((row, index) => {
    const place = located[index] ?? (row.bbox && { page: row.page ?? 1, box: row.bbox });
    return place ? { row, ...place } : [];
  });
  const placed = new Map<ResultRow, PlacedRow>();
  const taken = new Set<PageWord>();
  // In a cumulative table, one date's box holds the values of the dates before it.
  for (const place of places.sort((first, second) => sizeOf(first.box) - sizeOf(second.box))) {
    const { row, box } = place;
    const page = pages[place.page - 1];
    if (!page) continue;
    const { words, value, missing } = findRowPrint(row, box, page, taken);
    for (const word of value?.words ?? []) taken.add(word);
    const isMarked = page.areas.some((area) => overlapArea(area, box) > 0.95 * sizeOf(box));
    placed.set(row, { ...place, words, missing: isMarked ? [] : missing });
  }
  return placed;
}

function refuse(rows: readonly ResultRow[]): never {
  const names = rows.slice(0, MOST_NAMED).map(({ name }) => JSON.stringify(name));
  const more = rows.length > MOST_NAMED ? ` and ${rows.length - MOST_NAMED} more` : "";
  throw new InputError(
    `The print of ${names.join(", ")}${more} was not found. In the editor, check each row's text and give it a box. Where the print is too poor for OCR, mark an area to keep around the box.`,
  );
}

/** What of each page may be shown, and the truth of that alone. It throws for a row that is lost. */
export function maskRows(
  rows: readonly ResultRow[],
  located: LocatedRows,
  pages: readonly PageToMask[],
): MaskedRows {
  const byRow = placeRows(rows, located, pages);
  const placed = rows.flatMap((row) => byRow.get(row) ?? []).filter(isShown);
  if (placed.length < rows.length)
    refuse(rows.filter((row) => !placed.some((one) => one.row === row)));

  const marked = pages.map(({ areas, words }) =>
    areas.flatMap((area) => phrasesOf(wordsIn(area, words))),
  );
  const dates = new Set(datesIn(marked.flat()));
  const blankedOf = ({ row, page, missing }: PlacedRow): RowField[] => [
    ...missing
      .filter((field) => field !== "name")
      // A unit may stand in a header that is marked to keep.
      .filter(
        (field) =>
          field === "flag" ||
          !marked[page - 1]?.some(({ text }) => matchField(text, field, row, false) > 0),
      ),
    ...(row.date && !dates.has(row.date) ? (["date"] as const) : []),
  ];
  const shown = new Set(placed.flatMap(({ words }) => words));
  const texts = [
    ...rows.map(({ name }) => name).filter((name) => analytesNamed(name).length === 0),
    ...pages
      .flatMap(({ areas, words }) => areas.flatMap((area) => wordsIn(area, words)))
      .map(({ text }) => text),
  ];
  return {
    truth: { parameters: placed.map((one) => shareableRow(one.row, blankedOf(one))) },
    outlines: pages.map(({ words, size }, index) => {
      const hidden = words.filter((word) => !shown.has(word));
      return placed.flatMap((one) =>
        one.page === index + 1 ? outlineWords(one.words, hidden, size) : [],
      );
    }),
    blanked: placed.flatMap(blankedOf),
    suspect: [...new Set(texts.filter((text) => mayIdentifyPerson(text, "")))],
  };
}
