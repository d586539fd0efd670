import { type Box, overlapArea } from "../../../core/box.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { PageReading } from "../../../ocr/read-page-words.ts";
import { toIsoDate } from "./dates.ts";
import type { Facts } from "./facts.ts";
import { type Field, joinFields } from "./field.ts";
import { judge } from "./judge.ts";
import { readRegion } from "./read-panes.ts";
import { dayOf, linesOf, type PlacedRow, ResultReader } from "./read-results.ts";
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

/**
 * The result that a box means among those of one test on several days. That of `date` wins. Without one:
 *
 *     Sodium   141   139   144   135 - 145
 *     [------------------]                   from the name up to a column: that column
 *     [------------------------]             all of the results, or some without the name:
 *                    [-------------------]   the latest of them
 */
function chooseDay(
  days: readonly PlacedRow[],
  covers: Covers,
  facts: Facts,
  date: string | undefined,
): ResultRow | undefined {
  // A column may stand for two days, where day and month can change places.
  const readingsOf = (printed = ""): (string | undefined)[] => {
    const day = dayOf({ date: printed }, facts);
    return day ? [day] : [toIsoDate(printed, "month-first"), toIsoDate(printed, "day-first")];
  };
  const covered = days.filter(({ result }) => covers(result.value.head));
  const wanted = covered.find(({ result }) => date && readingsOf(result.date).includes(date));
  if (wanted) return { ...wanted.row, date };
  const hasName = covers(days[0]?.result.name);
  if (hasName && covered.length < days.length) return covered.at(-1)?.row;
  const dayAt = ({ result }: PlacedRow): string => readingsOf(result.date)[0] ?? "";
  const latest = covered.toSorted((one, other) => dayAt(one).localeCompare(dayAt(other))).at(-1);
  // Another day's value must not stand in for a test that was not done on this one.
  const isBlank =
    hasName &&
    latest?.result.dates?.some((printed) => date && dayOf({ date: printed }, facts) === date);
  return latest && isBlank ? { ...latest.row, value: "", flag: null, date } : latest?.row;
}

/**
 * The row under a box that someone drew. The box vouches for it, so text without a value still
 * gives a name. Undefined if the box holds no text.
 */
export function readRowInBox(
  page: PageReading,
  box: Box,
  { date, before = [] }: BoxContext = {},
): ResultRow | undefined {
  const isInside = (word: PageWord): boolean =>
    overlapArea(word.box, box) >= LEAST_SHARE_INSIDE * word.box.width * word.box.height;
  const covers: Covers = (field) => field?.words.some(isInside) ?? false;
  const lines = linesOf({ ...page, words: page.words.filter(isInside) });
  if (lines.length === 0) return undefined;

  const reader = new ResultReader();
  for (const earlier of before) reader.readPlaced(earlier);
  const onPage = reader.readPlaced(page);
  const found = onPage.find(({ result }) => covers(result.value.head));
  if (found?.result.dates) {
    const days = onPage.filter(
      ({ result }) => result.name?.words[0] === found.result.name?.words[0],
    );
    return { ...found.row, ...chooseDay(days, covers, reader.facts, date ?? undefined), bbox: box };
  }
  const setting = { isOcr: page.engine !== "text", rules: [] };
  const alone = readRegion({ ...NO_HEADING, lines, place: "away" }, setting).flatMap(judge);
  const [best] = alone.sort((first, second) => second.evidence - first.evidence);
  const words = { name: joinFields(lines.flatMap(({ fields }) => fields)).text, value: "" };
  const read =
    found && covers(found.result.name)
      ? found.row
      : { ...found?.row, ...(best ? toRow(best) : words) };
  // No column was chosen, so the page's date is no reason to replace the one that the row has.
  return { ...read, ...(date && { date }), bbox: box };
}
