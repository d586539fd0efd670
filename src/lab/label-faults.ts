import { isRecord } from "../core/canonical-json.ts";
import { groupBy } from "../core/group-by.ts";
import { isVerified, type Label } from "../core/label.ts";
import { LONGEST_DATE, readDate } from "./read-date.ts";
import { type ResultRow, rowsOf } from "./result-row.ts";

/** Something in a row that cannot be true of any document, or of this one. */
export interface RowFault {
  readonly rule: "empty-name" | "page" | "date";
  readonly index: number;
  /** The page or date at fault, by which the fault is known wherever its row has moved. */
  readonly value: unknown;
  readonly message: string;
}

export function nameRow({ name }: ResultRow, index: number): string {
  return name.trim() === "" ? `Row ${index + 1}` : `Row ${index + 1} (${name.slice(0, 40)})`;
}

export function lacksRows({ expectedOutput: output }: Label): boolean {
  return isRecord(output) && Array.isArray(output.parameters) && output.parameters.length === 0;
}

function dateFault(text: string): string | undefined {
  const reading = readDate(text);
  const has = `has the date "${text.slice(0, LONGEST_DATE)}"`;
  if (reading.date === text) return undefined;
  if (reading.date !== undefined) return `${has}. Write it as ${reading.date}`;
  return reading.fault === "ambiguous"
    ? `${has}, in which either number may be the month. Write it as YYYY-MM-DD`
    : `${has}, which is no day of the calendar. Write it as YYYY-MM-DD`;
}

export function rowFaults(rows: readonly ResultRow[], pageCount: number | undefined): RowFault[] {
  return rows.flatMap((row, index) => {
    const { name, page, date } = row;
    const isPastTheEnd = pageCount !== undefined && (page ?? 1) > pageCount;
    const faults = [
      ["empty-name", "", name.trim() === "" && "has no name. Fill it in or delete the row"],
      ["page", page, isPastTheEnd && `is on page ${page}, but the document has ${pageCount}`],
      ["date", date, date && dateFault(date)],
    ] as const;
    return faults.flatMap(([rule, value, fault]) =>
      fault ? [{ rule, index, value, message: `${nameRow(row, index)} ${fault}.` }] : [],
    );
  });
}

/** A draft may have a row that is yet to get its name. */
export function faultsOfLabel(label: Label, pageCount?: number): RowFault[] {
  return rowFaults(rowsOf(label.expectedOutput) ?? [], pageCount).filter(
    ({ rule }) => rule !== "empty-name" || isVerified(label),
  );
}

/**
 * The faults that keep a label from being saved. One that the stored label has already must not
 * stand in the way of mending another, but none may pass from a draft into a verified label.
 */
export function newFaults(label: Label, stored: Label, pageCount?: number): RowFault[] {
  const faults = faultsOfLabel(label, pageCount);
  if (faults.length === 0 || (isVerified(label) && !isVerified(stored))) return faults;
  const keyOf = ({ rule, value }: RowFault): string => `${rule} ${value}`;
  const known = groupBy(faultsOfLabel(stored, pageCount), keyOf);
  return faults.filter((fault) => !known.get(keyOf(fault))?.pop());
}

/** Writes as `YYYY-MM-DD` each date that can be read in one way only, and that `stored` lacks. */
export function withIsoDates(label: Label, stored: Label): Label {
  const output = label.expectedOutput;
  if (!isRecord(output) || !Array.isArray(output.parameters)) return label;
  const untouched = new Set(rowsOf(stored.expectedOutput)?.map(({ date }) => date));
  const parameters = output.parameters.map((row: unknown) =>
    isRecord(row) && typeof row.date === "string" && !untouched.has(row.date)
      ? { ...row, date: readDate(row.date).date ?? row.date }
      : row,
  );
  return { ...label, expectedOutput: { ...output, parameters } };
}
