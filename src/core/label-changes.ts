import { alignRows, isRowList, type Row } from "./align-rows.ts";
import { isRecord, isSameJson } from "./canonical-json.ts";
import type { Label } from "./label.ts";

const LONGEST_TEXT = 80;

/** Keys that mean something to a program alone, by what a reader calls them. */
const FIELD_NAMES: Readonly<Record<string, string>> = {
  bbox: "box",
  expectedOutput: "expected output",
};

export function nameField(field: string): string {
  return Object.hasOwn(FIELD_NAMES, field) ? String(FIELD_NAMES[field]) : field;
}

/** A row is known by its name or text, and among its namesakes by its date. */
export function captionOfRow(row: Row): string {
  const title = row.name || row.text || "a row with no name";
  return row.date ? `${showValue(title)} (${showValue(row.date)})` : showValue(title);
}

/** One field's value or a whole row, in a few words. */
export function showValue(value: unknown): string {
  if (value === undefined || value === null || value === "") return "nothing";
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

export function showRow(row: Row): string {
  const { value, unit, range, flag } = row;
  return [captionOfRow(row), ...[value, unit, range, flag].filter(Boolean).map(showValue)].join(
    " ",
  );
}

function changedFields(before: Row, after: Row): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !isSameJson(before[key], after[key]));
}

function describeField(field: string, before: unknown, after: unknown): string {
  if (isRecord(before) || isRecord(after)) {
    return `${nameField(field)} ${before ? (after ? "changed" : "removed") : "added"}`;
  }
  return `${nameField(field)} ${showValue(before)} → ${showValue(after)}`;
}

function rowChanges(before: readonly Row[], after: readonly Row[]): string[] {
  const counterparts = alignRows(before, after);
  const kept = new Set(counterparts.map((counterpart) => counterpart?.index));
  const changes = before.flatMap((row, index) => {
    const now = after[counterparts[index]?.index ?? -1];
    if (!now) return [`Removed ${showRow(row)}`];
    const fields = changedFields(row, now).map((key) => describeField(key, row[key], now[key]));
    return fields.length > 0 ? [`${captionOfRow(row)}: ${fields.join(", ")}`] : [];
  });
  const added = after.filter((_, index) => !kept.has(index));
  return [...changes, ...added.map((row) => `Added ${showRow(row)}`)];
}

function fieldsOf({ expectedOutput, metadata }: Label): Row {
  const output = isRecord(expectedOutput) ? expectedOutput : { expectedOutput };
  const status = expectedOutput === undefined ? "unlabelled" : (metadata.status ?? "verified");
  return { ...metadata, status, ...output };
}

/** What differs between two versions of a label, a line for each row or field. */
export function describeChanges(before: Label, after: Label): string[] {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  return changedFields(old, now).flatMap((key) => {
    const [oldRows, newRows] = [old[key] ?? [], now[key] ?? []];
    if (isRowList(oldRows) && isRowList(newRows)) return rowChanges(oldRows, newRows);
    return [describeField(key, old[key], now[key])];
  });
}
