import type { PrintedCheck } from "../../../core/eval.ts";
import { inferDecimalMark } from "../../../lab/decimal-mark.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { flagFault, unitFault } from "../../../lab/row-sense.ts";
import type { PageReading } from "../../../ocr/read-page-words.ts";
import { isBare } from "./figures.ts";
import type { Candidate } from "./find-candidates.ts";
import { placeRows } from "./place-rows.ts";
import { type Mark, overlaps } from "./printed-page.ts";
import type { Match } from "./read-area.ts";

/** A row scores as its gravest doubt. OCR misreads too, so what it contradicts ranks higher. */
const LEVELS = {
  notFound: 0,
  otherValue: 0.1,
  otherValueByOcr: 0.2,
  otherDate: 0.2,
  noValue: 0.3,
  otherName: 0.4,
  nonsense: 0.4,
  otherColumn: 0.5,
  otherField: 0.6,
  otherPage: 0.7,
  looseName: 0.8,
  otherFieldByOcr: 0.8,
};

type Doubt = readonly [level: number, reason: string];
type Doubts = readonly (Doubt | false | undefined)[];

/** A number with nothing but a flag in its cell. */
function isAlone(mark: Mark): boolean {
  return isBare(mark) && mark.text === mark.cell.text.replace(/[ *!↑↓HL+-]+$/, "");
}

function valueDoubts(row: ResultRow, place: Candidate, isOcr: boolean): Doubts {
  const { value, heading, marks, unit, range } = place;
  if (!row.value?.trim()) return [[LEVELS.noValue, "the row has no value"]];
  if (value?.likeness !== 1) {
    const instead = value ? `, which ${isOcr ? "OCR reads as" : "shows"} "${value.mark.text}"` : "";
    const where = heading ? `under ${heading.mark.text}` : "on its row";
    const level = isOcr ? LEVELS.otherValueByOcr : LEVELS.otherValue;
    return [[level, `the value "${row.value}" is not ${where}${instead}`]];
  }
  if (heading) {
    const reason = `the value stands under ${heading.mark.text}`;
    return row.date
      ? [!heading.dates.includes(row.date) && [LEVELS.otherDate, `${reason}, not ${row.date}`]]
      : [!heading.isLatest && [LEVELS.otherColumn, `${reason}, an earlier date`]];
  }
  // A previous result, or a range in words, usually follows the result.
  const first = [...marks.figures.filter(isAlone), ...marks.findings].find(
    (mark) =>
      mark.cell.line === value.mark.cell.line &&
      mark.upright.right < value.mark.upright.left &&
      ![unit, range].some((field) => field && overlaps(field.mark, mark)),
  );
  return [first && [LEVELS.otherColumn, `"${first.text}" stands before the value on its row`]];
}

function placeDoubts(row: ResultRow, place: Candidate, isOcr: boolean): Doubts {
  const { name, page } = place;
  const printedName = name.phrase.cells.map(({ text }) => text).join(" ");
  const isLoose = !name.phrase.isWhole || name.likeness < (isOcr ? 0.8 : 0.95);
  const fieldDoubt = (field: "unit" | "range", match: Match | undefined): Doubt | false =>
    Boolean(row[field]?.trim()) &&
    match?.likeness !== 1 && [
      isOcr ? LEVELS.otherFieldByOcr : LEVELS.otherField,
      `the ${field} "${row[field]}" is not on its row`,
    ];
  return [
    ...valueDoubts(row, place, isOcr),
    isLoose && [
      name.likeness === 0 ? LEVELS.otherName : LEVELS.looseName,
      `the row is named "${printedName}" on the page`,
    ],
    fieldDoubt("unit", place.unit),
    fieldDoubt("range", place.range),
    (row.page ?? page) !== page && [
      LEVELS.otherPage,
      `the row is on page ${page}, not ${row.page}`,
    ],
  ];
}

/** How well the pages' words, and what is known of each test, bear out each row. */
export function checkRows(
  rows: readonly ResultRow[],
  pages: readonly (Pick<PageReading, "words" | "engine"> | undefined)[],
): PrintedCheck[] {
  const places = placeRows(
    rows,
    pages.map((page) => page?.words),
  );
  const decimalMark = inferDecimalMark(rows.flatMap(({ value, range }) => [value, range]));
  return rows.map((row, index) => {
    const place = places[index];
    const faults = [unitFault(row), flagFault(row, decimalMark)];
    const found: Doubts = [
      ...(place
        ? placeDoubts(row, place, pages[place.page - 1]?.engine !== "text")
        : [[LEVELS.notFound, "no row of the document can be told to be this one"] as const]),
      ...faults.map((fault): Doubt | false => fault !== undefined && [LEVELS.nonsense, fault]),
    ];
    const doubts = found.filter((doubt) => !!doubt).sort(([first], [second]) => first - second);
    return { score: doubts[0]?.[0] ?? 1, doubts: doubts.map(([, reason]) => reason) };
  });
}
