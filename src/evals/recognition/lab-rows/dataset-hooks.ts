import { isRecord } from "../../../core/canonical-json.ts";
import type { DatasetHooks } from "../../../core/eval.ts";
import { isBlank } from "../../../core/shape.ts";
import { newFaults, withIsoDates } from "../../../lab/label-faults.ts";
import { rowsOf } from "../../../lab/result-row.ts";
import { otherNames } from "../../shared/other-names.ts";
import { findValues, lintRows } from "./lint-rows.ts";

const CONTENT_FIELDS = ["value", "unit", "range"];

function isUnscored(row: unknown): boolean {
  if (!isRecord(row) || !Array.isArray(row.unscored)) return false;
  const { unscored } = row;
  return CONTENT_FIELDS.every((field) => unscored.includes(field) || isBlank(row[field]));
}

/** For every eval whose truth is the results of a report, as `parameters`. */
export const labRowHooks: DatasetHooks = {
  fieldsMeantBy: otherNames({ low: "range", high: "range" }),
  unscoredFields: ["bbox", "specimen", "unscored", "rangeFromBounds", "accept", "reasons"],
  findUnscored(truth) {
    const rows = isRecord(truth) ? truth.parameters : undefined;
    return Array.isArray(rows) && rows.length > 0 && rows.every(isUnscored)
      ? 'Every row lists its value, unit and range as "unscored", so any answer agrees with them.'
      : undefined;
  },
  outlineTruth(truth) {
    const rows = isRecord(truth) ? truth.parameters : undefined;
    if (!Array.isArray(rows)) return undefined;
    const lastPage = rows.reduce((last, row) => Math.max(last, Number(row?.page) || 1), 1);
    return { rows: rows.length, lastPage };
  },
  checkLabel(changed, stored, pageCount) {
    const label = withIsoDates(changed, stored);
    return { label, fault: newFaults(label, stored, pageCount)[0]?.message };
  },
  lintOnPages(truth, pages) {
    const rows = rowsOf(truth) ?? [];
    const { sought, findings } = findValues(rows, pages ?? []);
    const faults = lintRows(rows, pages?.length);
    return pages
      ? { valuesSought: sought, findings: [...faults, ...findings] }
      : { findings: faults };
  },
  readBox: async (request) => (await import("./read-box.ts")).readBox(request),
  locateRows: async (request) => (await import("./on-pages.ts")).locateRows(request),
  maskRows: async (request) => (await import("./on-pages.ts")).maskRowsOnPages(request),
  checkPrinted: async (request) => (await import("./on-pages.ts")).checkPrinted(request),
};
