import { InputError } from "../../core/input-error.ts";
import { type DateOrder, LONGEST_DATE, readDate } from "../../lab/read-date.ts";
import { DateCell } from "../sources/cell.ts";
import type { PlacedCell } from "./bounds.ts";

/** As `YYYY-MM-DD`. */
export function readDateCell(
  { content, text, place }: PlacedCell,
  order: DateOrder | undefined,
): string {
  if (content instanceof DateCell) return text;
  const reading = readDate(text, order);
  if (reading.date !== undefined) return reading.date;
  throw new InputError(
    reading.fault === "ambiguous"
      ? `${place()}: in "${text}" either number may be the month. Say which with --date-order dmy or mdy.`
      : `${place()}: "${text.slice(0, LONGEST_DATE)}" is no date. Write it as YYYY-MM-DD.`,
  );
}
