import type { DocumentReference } from "../core/document.ts";
import { entryModule } from "../store/package-files.ts";
import { describeDocument, locatePage } from "./describe-document.ts";
import type * as pixels from "./page-pixels.ts";
import { type WorkOptions, workerTask } from "./workers/worker-pool.ts";

const hasPrint = workerTask<typeof pixels.hasPrint>(
  entryModule("documents/page-pixels"),
  "hasPrint",
  1,
);

/** The pages that have print on them and are not among those that something was read from. */
export async function unreadPages(
  document: DocumentReference,
  readPages: ReadonlySet<number>,
  options: WorkOptions,
): Promise<number[]> {
  const unread: number[] = [];
  for (const index of (await describeDocument(document, options)).pages.keys()) {
    const page = index + 1;
    if (readPages.has(page)) continue;
    if (await hasPrint(await locatePage(document, page, options), options)) unread.push(page);
  }
  return unread;
}
