import { isRecord } from "../../../core/canonical-json.ts";
import type { DatasetHooks } from "../../../core/eval.ts";
import { newFaults, withIsoDates } from "../../../lab/label-faults.ts";
import { rowsOf } from "../../../lab/result-row.ts";
import { findValues, lintRows } from "./lint-rows.ts";

/** For every eval whose truth is the results of a report, as `parameters`. */
export const labRowHooks: DatasetHooks = {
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
};
