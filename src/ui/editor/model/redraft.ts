import { alignRows } from "../../../core/align-rows.ts";
import { isSameJson } from "../../../core/canonical-json.ts";
import type { Label } from "../../../core/label.ts";
import { type Draft, type Item, textOf, toDraft } from "./draft.ts";

const TELLING_FIELDS = ["name", "text", "value", "date"];

/** A row in another's place may be a new one, which must not get what is being typed. */
function looksReplaced(before: Item, now: Item): boolean {
  const changed = TELLING_FIELDS.filter((key) => textOf(before, key) !== textOf(now, key));
  return changed.length > 1;
}

/**
 * The draft of another version of the label. A row that is still there keeps its id, and so its
 * fields on screen, the selection and the cursor. New rows get ids from `firstId` on.
 */
export function redraft(old: Draft, label: Label, firstId: number): Draft {
  const draft = toDraft(label, firstId);
  const items = [...draft.items];
  const fieldsOf = ({ items: all }: Draft): Item["fields"][] => all.map(({ fields }) => fields);
  const counterparts = alignRows(fieldsOf(old), fieldsOf(draft));
  for (const [position, before] of old.items.entries()) {
    const { index = -1, isSure } = counterparts[position] ?? {};
    const now = items[index];
    if (now?.list !== before.list || (!isSure && looksReplaced(before, now))) continue;
    items[index] = isSameJson(now.fields, before.fields)
      ? { ...before, fact: now.fact }
      : { ...now, id: before.id };
  }
  return { ...draft, items };
}
