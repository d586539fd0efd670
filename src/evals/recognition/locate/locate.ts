import type { Place } from "../../../core/place.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { isInterval } from "./figures.ts";
import type { Candidate } from "./find-candidates.ts";
import { type PagesOfWords, placeRows } from "./place-rows.ts";
import { drop, joinWords } from "./printed-page.ts";

function placeOf(
  row: ResultRow,
  { page, name, value, unit, range, flag, marks }: Candidate,
): Place {
  const line = (value?.mark ?? name.phrase.cells[0]).upright;
  // A range that was misread still belongs in the picture of its row.
  const printedRange =
    range?.mark ??
    marks.figures.find(
      (mark) => row.range && isInterval(mark) && Math.abs(drop(line, mark.upright)) < 0.75,
    );
  const parts = [value?.mark, unit?.mark, flag?.mark, printedRange].filter(
    (part) => part !== undefined,
  );
  return { page, box: joinWords([...name.phrase.words, ...parts]).box };
}

/**
 * A box for each row around its name, value, unit, range and flag, or null where the row cannot be
 * told from another. It uses the rows and the words alone, and ignores any box that a row has.
 */
export function locate(rows: readonly ResultRow[], pages: PagesOfWords): (Place | null)[] {
  const placed = placeRows(rows, pages);
  return rows.map((row, index) => (placed[index] ? placeOf(row, placed[index]) : null));
}
