import { addDocuments, type DocumentAddition } from "../../datasets/add-documents.ts";
import { renderPlainTables } from "../../report/formats/plain-text.ts";
import { tableOf, textColumn } from "../../report/formats/table.ts";
import { count } from "../../report/wording.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";

const CHANGES: Record<DocumentAddition["change"], string> = {
  new: "new",
  renamed: "new; another document has its name",
  labelled: "joins its labels",
  unchanged: "already there",
};

export const add: Action<{ readonly eval?: string }> = async (
  session,
  flags,
  [name = "", ...paths],
) => {
  const added = await addDocuments(await session.workspace(), name, paths, { evalId: flags.eval });
  const { directory, items, refused, warnings } = added;
  const table = tableOf("Documents", items, [
    textColumn("File", ({ path }) => path),
    textColumn("Case", ({ caseId }) => caseId),
    textColumn("Change", ({ change }) => CHANGES[change]),
  ]);
  const copied = items.filter(({ change }) => change !== "unchanged").length;
  session.result(
    added,
    () => `${renderPlainTables([table])}Added ${count(copied, "document")} to ${directory}`,
  );
  session.warn(...warnings);
  for (const { path, reason } of refused) session.note(`Not added: ${path}: ${reason}`);
  return refused.length > 0 ? EXIT.badInput : EXIT.done;
};
