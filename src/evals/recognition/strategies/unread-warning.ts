import type { DocumentReference } from "../../../core/document.ts";
import { unreadPages } from "../../../documents/unread-pages.ts";
import type { WorkOptions } from "../../../documents/workers/worker-pool.ts";
import type { ResultRow } from "../../../lab/result-row.ts";

/** A page that could not be read must not pass for one that has no results. */
export async function unreadWarnings(
  document: DocumentReference,
  rows: readonly ResultRow[],
  options: WorkOptions,
): Promise<string[]> {
  const pages = await unreadPages(document, new Set(rows.map(({ page }) => page ?? 1)), options);
  return pages.length > 0
    ? [`No row was read from page ${pages.join(", ")}, though there is print on it.`]
    : [];
}
