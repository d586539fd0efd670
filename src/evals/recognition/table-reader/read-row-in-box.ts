import { type Box, overlapArea } from "../../../core/box.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import type { PageReading } from "../../../ocr/read-page-words.ts";
import { readDatedColumn } from "./dated-column.ts";
import type { Facts } from "./facts.ts";
import { type Field, joinFields } from "./field.ts";
import { dayOf, draftTable, linesOf, type ReadDraft, ResultReader } from "./read-results.ts";
import { NO_HEADING, type Table } from "./tables.ts";
import { toRow } from "./to-row.ts";

const LEAST_SHARE_INSIDE = 0.5;

interface BoxContext {
  /** The date that the row already has, which chooses among the columns under the box. */
  readonly date?: string | null | undefined;
  /** The pages just before this one, in order. */
  readonly before?: readonly PageReading[];
}

/** What the rest of the page says of a value. */
function surroundingsOf(
  value: Field,
  drafts: readonly ReadDraft[],
  facts: Facts,
): Pick<ResultRow, "date" | "specimen"> {
  for (const { draft, rows } of drafts) {
    const same = draft.measurements.find(
      (other) => other.value.words[0]?.box === value.words[0]?.box,
    );
    if (!same) continue;
    const [date, specimen] = [dayOf(draft, same, facts), rows[0]?.specimen];
    return { ...(date && { date }), ...(specimen && { specimen }) };
  }
  return {};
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
  const isOcr = page.engine !== "text";
  const lines = linesOf(page.words.filter(isInside), isOcr);
  if (lines.length === 0) return undefined;

  const reader = new ResultReader();
  for (const earlier of before) reader.readDrafts(earlier);
  const onPage = reader.readDrafts(page);
  const covers = ({ words }: Field): boolean => words.some(isInside);
  const dated = readDatedColumn(onPage, covers, reader.facts, date ?? undefined);
  if (dated) return { ...dated, bbox: box };

  const table: Table = { ...NO_HEADING, lines, place: "none" };
  const measured = draftTable(table, isOcr).filter(({ measurements }) => measurements.length > 0);
  const draft =
    measured.find(({ measurements }) => measurements[0]?.value.kind !== "text") ?? measured[0];
  const measurement = draft?.measurements[0];
  if (!measurement)
    return { name: joinFields(lines.flatMap(({ fields }) => fields)).text, value: "", bbox: box };
  return {
    ...toRow(draft.name, measurement, draft.line.fields),
    ...surroundingsOf(measurement.value, onPage, reader.facts),
    // No column was chosen, so the page's date is no reason to replace the one that the row has.
    ...(date && { date }),
    bbox: box,
  };
}
