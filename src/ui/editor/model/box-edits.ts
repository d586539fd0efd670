import { type Box, unionOfBoxes } from "../../../core/box.ts";
import { isLocated, toLocatedBox } from "../../../core/place.ts";
import { changeFields } from "../../../lab/change-fields.ts";
import { type Fields, type Item, pageOf, textOf } from "./draft.ts";
import { commit, currentItem, type EditorState, selectedItems } from "./editor-state.ts";
import { boxBelow, type SplitDirection, splitBox } from "./geometry.ts";

const FIRST_BOX: Box = { x: 0.1, y: 0.3, width: 0.8, height: 0.02 };
const JOINED_FIELDS = ["name", "value", "unit", "range", "flag", "text"];

/** Names the undo step of a box that the keyboard has just placed. */
const PLACING = "placing";

function withBox(item: Item, bbox: Box, page = pageOf(item)): Item {
  return { ...item, fields: { ...item.fields, page, bbox }, reading: item.reading && "wanted" };
}

/** Nobody has drawn a box that is worked out from a located one, so it must enter no score either. */
function derivedBox(box: Box, from: readonly Item[]): Box {
  const located = from.find(({ fields }) => isLocated(fields.bbox));
  return located ? toLocatedBox({ page: pageOf(located), box }) : box;
}

export function reshape(
  state: EditorState,
  boxOf: (item: Item) => Box | undefined,
  step?: string,
): EditorState {
  const items = state.draft.items.map((item) => {
    const box = boxOf(item);
    return box && box !== item.fields.bbox ? withBox(item, box) : item;
  });
  return commit(state, { items }, { step });
}

function newRow(state: EditorState, fields: Fields): Item {
  const reading = fields.bbox ? "wanted" : undefined;
  return {
    id: state.nextId,
    list: "parameters",
    fields: { name: "", value: "", ...fields },
    reading,
  };
}

function insertRow(
  state: EditorState,
  row: Item,
  after: (item: Item) => boolean,
  step?: string,
): EditorState {
  const { items } = state.draft;
  const index = items.findLastIndex((item) => item.list === "parameters" && after(item)) + 1;
  return commit(state, { items: items.toSpliced(index, 0, row) }, { selection: [row.id], step });
}

function insertInReadingOrder(
  state: EditorState,
  page: number,
  fields: Fields & { readonly bbox: Box },
  step?: string,
): EditorState {
  const isBefore = (item: Item): boolean =>
    pageOf(item) < page || (pageOf(item) === page && (item.fields.bbox?.y ?? 0) <= fields.bbox.y);
  return insertRow(state, newRow(state, changeFields({ page }, fields)), isBefore, step);
}

/** A drawn box goes to the selected row if that has none, or only the one just placed for it. */
export function drawBox(state: EditorState, page: number, box: Box): EditorState {
  const current = currentItem(state);
  if (!current || (current.fields.bbox && state.openStep !== PLACING)) {
    return insertInReadingOrder(state, page, { bbox: box });
  }
  const isBlank =
    current.list === "parameters" && textOf(current, "name") + textOf(current, "value") === "";
  const boxed = withBox(isBlank ? { ...current, reading: "wanted" } : current, box, page);
  const items = state.draft.items.map((item) => (item === current ? boxed : item));
  const step = state.openStep === PLACING ? PLACING : undefined;
  return { ...commit(state, { items }, { step }), openStep: undefined };
}

/** For the keyboard: a box on the line below the current one, or on the page in view. */
export function placeBox(state: EditorState, pageInView: number): EditorState {
  const current = currentItem(state);
  const page = current?.fields.bbox ? pageOf(current) : pageInView;
  const boxed = state.draft.items.filter(
    (item) => item.list === "parameters" && item.fields.bbox && pageOf(item) === page,
  );
  const above =
    current && boxed.includes(current) ? boxed.slice(0, boxed.indexOf(current) + 1) : boxed;
  const [last, before] = [above.at(-1)?.fields.bbox, above.at(-2)?.fields.bbox];
  const box = last ? boxBelow(last, before) : FIRST_BOX;
  const closed = { ...state, openStep: undefined };
  const lacksBox = current !== undefined && !current.fields.bbox;
  // The next line is read in the same column of a cumulative table.
  const below = { bbox: box, date: above.at(-1)?.fields.date };
  return lacksBox
    ? { ...drawBox(closed, Number(current.fields.page) || page, box), openStep: PLACING }
    : insertInReadingOrder(closed, page, below, PLACING);
}

export function addRow(state: EditorState, pageInView: number): EditorState {
  const current = currentItem(state);
  const row = newRow(state, { page: current ? pageOf(current) : pageInView });
  return insertRow(state, row, (item) => current?.list !== "parameters" || item === current);
}

/** The selected items, or a lone one with the next. None unless they share a list, page and date. */
export function itemsToMerge(state: EditorState): Item[] {
  const { items } = state.draft;
  const selected = selectedItems(state);
  const [first] = selected;
  if (!first) return [];
  const start = items.indexOf(first);
  const parts = selected.length > 1 ? selected : items.slice(start, start + 2);
  const belong = parts.every((item) => item.list === first.list && pageOf(item) === pageOf(first));
  const dates = new Set(parts.map((item) => textOf(item, "date")).filter(Boolean));
  return belong && dates.size <= 1 && parts.length > 1 ? parts : [];
}

/** Texts that differ are joined, so that a merge never drops a value unseen. */
export function merge(state: EditorState): EditorState {
  const parts = itemsToMerge(state);
  const [first] = parts;
  if (!first) return state;
  const texts = JOINED_FIELDS.map((key) => [
    key,
    [...new Set(parts.map((item) => textOf(item, key)))].filter(Boolean).join(" "),
  ]).filter(([, text]) => text);
  const union = unionOfBoxes(parts.flatMap(({ fields }) => fields.bbox ?? []));
  const kept: Fields = Object.assign(
    {},
    ...parts.toReversed().map(({ fields }) => fields),
    first.fields,
  );
  // The first part's text is the baseline, so whatever the others add counts as a change.
  const baseline = {
    ...kept,
    ...Object.fromEntries(texts.map(([key = ""]) => [key, first.fields[key]])),
  };
  const fields = changeFields(baseline, {
    ...Object.fromEntries(texts),
    bbox: union && derivedBox(union, parts),
    fact: first.fields.fact,
    accepted: undefined,
  });
  const items = state.draft.items.flatMap((item) => {
    if (item === first) return [{ ...first, fields, reading: undefined }];
    return parts.includes(item) ? [] : [item];
  });
  return commit(state, { items }, { selection: [first.id] });
}

/** Each half of a row is read from the page. */
export function split(state: EditorState, direction: SplitDirection): EditorState {
  const item = currentItem(state);
  if (!item?.fields.bbox) return state;
  const [firstHalf, secondHalf] = splitBox(item.fields.bbox, direction);
  const { kind, date, specimen } = item.fields;
  const place = { page: pageOf(item), bbox: derivedBox(secondHalf, [item]) };
  const second: Item =
    item.list === "facts"
      ? { ...item, id: state.nextId, fields: { kind, text: "", ...place } }
      : newRow(state, changeFields(place, { date, specimen }));
  const first = withBox(
    item.list === "facts" ? item : { ...item, reading: "wanted" },
    derivedBox(firstHalf, [item]),
  );
  const { items } = state.draft;
  return commit(
    state,
    { items: items.toSpliced(items.indexOf(item), 1, first, second) },
    { selection: [second.id] },
  );
}
