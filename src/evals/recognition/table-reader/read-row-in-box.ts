import { type Box, overlapArea } from "../../../core/box.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { readDate } from "../../../lab/read-date.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { PageReading } from "../../../ocr/read-page-words.ts";
import { dayOf } from "./facts.ts";
import { type Field, joinFields, shareWords } from "./field.ts";
import { judge } from "./judge.ts";
import { readRegion } from "./read-region.ts";
import { linesOf, type PlacedRow, ResultReader } from "./read-results.ts";
import { NO_HEADING } from "./regions.ts";
import { toRow } from "./to-row.ts";

const LEAST_SHARE_INSIDE = 0.5;

type Covers = (field: Field | undefined) => boolean;

interface BoxContext {
  /** The date that the row already has, which chooses among the columns under the box. */
  readonly date?: string | null | undefined;
  /** The pages just before this one, in order. */
  readonly before?: readonly PageReading[];
}

/** A column may stand for two days, where day and month can change places. */
const daysOf = ({ row, date = "" }: PlacedRow): (string | undefined)[] =>
  row.date ? [row.date] : [readDate(date, "mdy").date, readDate(date, "dmy").date];

/**
 * The result that a box means among those of one test on several days. That of `date` wins. Without one:
 *
 *     Sodium   141   139   144   135 - 145
 *     [------------------]                   from the name up to a column: that column
 *     [------------------------]             all of the results, or some without the name:
 *                    [-------------------]   the latest of them
 */
function chooseDay(days: PlacedRow[], covers: Covers, date: string | undefined, isListed: boolean) {
  const covered = days.filter(({ value }) => covers(value.head));
  const wanted = covered.find((day) => date && daysOf(day).includes(date));
  if (wanted) return { ...wanted.row, date };
  const hasName = covers(days[0]?.name);
  if (hasName && covered.length < days.length) return covered.at(-1)?.row;
  covered.sort((one, other) => `${daysOf(one)[0]}`.localeCompare(`${daysOf(other)[0]}`));
  // Another day's value must not stand in for a test that was not done on this one.
  return { ...covered.at(-1)?.row, ...(hasName && isListed && { value: "", flag: null, date }) };
}

/**
 * The row under a box that someone drew. The box vouches for it, so text without a value still
 * gives a name. Undefined if the box holds no text.
 */
export function readRowInBox(
  page: PageReading,
  box: Box,
  context: BoxContext = {},
): ResultRow | undefined {
  const isInside = (word: PageWord): boolean =>
    overlapArea(word.box, box) >= LEAST_SHARE_INSIDE * word.box.width * word.box.height;
  const covers: Covers = (field) => field?.words.some(isInside) ?? false;
  const lines = linesOf({ ...page, words: page.words.filter(isInside) });
  if (lines.length === 0) return undefined;

  const [reader, date] = [new ResultReader(), context.date ?? undefined];
  for (const earlier of context.before ?? []) reader.readPlaced(earlier);
  const onPage = reader.readPlaced(page);
  const found = onPage.find(({ value }) => covers(value.head));
  if (found?.dates) {
    const days = onPage.filter(({ name }) => shareWords(name, found.name));
    const isListed = found.dates.some((printed) => date && dayOf(printed, reader.facts) === date);
    return { ...found.row, ...chooseDay(days, covers, date, isListed), bbox: box };
  }
  const setting = { isOcr: page.engine !== "text", rules: [] };
  const alone = readRegion({ heading: NO_HEADING, lines, place: "away" }, setting).flatMap(judge);
  const [best] = alone.sort((first, second) => second.evidence - first.evidence);
  const words = { name: joinFields(lines.flatMap(({ fields }) => fields)).text, value: "" };
  const read = found && covers(found.name) ? found.row : best ? toRow(best) : words;
  // No column was chosen, so the page's date is no reason to replace the one that the row has.
  return { ...found?.row, ...read, ...(date && { date }), bbox: box };
}
