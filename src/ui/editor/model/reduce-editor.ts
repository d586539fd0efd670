import type { Box } from "../../../core/box.ts";
import type { CaseMetadata } from "../../../core/case-metadata.ts";
import { changeFields } from "../../../lab/change-fields.ts";
import type { Label } from "../../../store/truth-file.ts";
import { addRow, drawBox, merge, placeBox, reshape, split } from "./box-edits.ts";
import type { Fields, Item } from "./draft.ts";
import {
  arrive,
  commit,
  currentItem,
  type EditorState,
  select,
  travel,
  withLabel,
} from "./editor-state.ts";
import {
  boxBetween,
  isLargeEnough,
  moveBox,
  type PagePoint,
  resizeBox,
  type SplitDirection,
} from "./geometry.ts";
import { boxDuring, dragTo, IDLE, type PressTarget } from "./gesture.ts";
import { addKeepArea, removeKeepArea } from "./keep-areas.ts";

export type EditorAction =
  | { readonly type: "select"; readonly id: number; readonly toggle?: boolean }
  | { readonly type: "step"; readonly by: 1 | -1; readonly extend?: boolean }
  | {
      readonly type: "press";
      readonly page: number;
      readonly from: PagePoint;
      readonly target: PressTarget;
    }
  | { readonly type: "drag"; readonly to: PagePoint }
  | { readonly type: "nudge" | "stretch"; readonly by: PagePoint }
  | { readonly type: "place-box" | "add-row"; readonly page: number }
  | { readonly type: "split"; readonly direction: SplitDirection }
  | { readonly type: "edit"; readonly id: number; readonly changes: Fields }
  | { readonly type: "toggle-marking" }
  | { readonly type: "remove-area"; readonly index: number }
  | { readonly type: "describe"; readonly changes: CaseMetadata }
  /** The text under a box has arrived. */
  | { readonly type: "fill"; readonly id: number; readonly box: Box; readonly row: Fields | null }
  /** `arrive` is someone else's change; `replace` is the user's own, and a step to undo. */
  | { readonly type: "arrive" | "replace"; readonly label: Label }
  | { readonly type: "release" | "cancel" | "select-all" | "end-typing" | "undo" | "redo" }
  | { readonly type: "accept" | "delete" | "remove-box" | "merge" | "read-again" | "verify" };

export type Dispatch = (action: EditorAction) => void;

/** Many rows have these in common, so what is typed goes to all that are selected. */
export const SHARED_FIELDS = ["date", "page", "specimen"];

function changeItems(
  state: EditorState,
  ids: readonly number[],
  change: (item: Item) => Item,
): Item[] {
  return state.draft.items.map((item) => (ids.includes(item.id) ? change(item) : item));
}

function edited(item: Item, changes: Fields): Item {
  return { ...item, fields: changeFields(item.fields, changes), reading: undefined };
}

function step(state: EditorState, by: 1 | -1, extend = false): EditorState {
  const { items } = state.draft;
  const current = currentItem(state);
  const next = current
    ? (items[items.indexOf(current) + by] ?? current)
    : items.at(Math.min(by, 0));
  if (!next) return state;
  if (!extend) return select(state, [next.id]);
  const turnsBack = next !== current && state.selection.at(-2) === next.id;
  const others = state.selection.filter((id) => id !== next.id);
  return select(state, turnsBack ? state.selection.slice(0, -1) : [...others, next.id]);
}

function release(state: EditorState): EditorState {
  const { gesture } = state;
  const idle = { ...state, gesture: IDLE };
  switch (gesture.kind) {
    case "idle":
      return state;
    case "pressing":
      return select(idle, gesture.target.kind === "paper" ? [] : [gesture.target.id]);
    case "drawing": {
      const box = boxBetween(gesture.from, gesture.to);
      if (!isLargeEnough(box)) return idle;
      return (state.isMarking ? addKeepArea : drawBox)(idle, gesture.page, box);
    }
    default:
      return reshape(state, (item) => boxDuring(gesture, item));
  }
}

/** It belongs to the step that made the box, and is dropped if the user has typed or moved on. */
function fill(state: EditorState, id: number, box: Box, row: Fields | null): EditorState {
  const item = state.draft.items.find((other) => other.id === id);
  if (item?.reading !== "wanted" || item.fields.bbox !== box) return state;
  const { name, value, unit, range, flag, date = item.fields.date } = row ?? {};
  // The page names a specimen in its own words, so one that the row has already stays.
  const specimen = item.fields.specimen ?? row?.specimen;
  const read = { name, value, unit, range, flag, date, specimen };
  const fields = row ? changeFields(item.fields, read) : item.fields;
  const items = changeItems(state, [id], () => ({ ...item, fields, reading: "done" }));
  return { ...state, draft: { ...state.draft, items } };
}

function remove(state: EditorState): EditorState {
  const first = state.draft.items.findIndex(({ id }) => state.selection.includes(id));
  const items = state.draft.items.filter(({ id }) => !state.selection.includes(id));
  const next = items[first] ?? items.at(-1);
  return commit(state, { items }, { selection: next ? [next.id] : [] });
}

/** Ticks record how far the check of a draft has come, so a verified label gets none. */
function accept(state: EditorState): EditorState {
  if (state.draft.metadata.status !== "draft" || state.selection.length === 0)
    return step(state, 1);
  const items = changeItems(state, state.selection, (item) => edited(item, { accepted: true }));
  return step(commit(state, { items }), 1);
}

export function reduceEditor(state: EditorState, action: EditorAction): EditorState {
  const { draft, selection } = state;
  switch (action.type) {
    case "select": {
      if (!action.toggle) return select(state, [action.id]);
      const others = selection.filter((id) => id !== action.id);
      return select(state, others.length < selection.length ? others : [...others, action.id]);
    }
    case "select-all": {
      const rows = draft.items.filter(({ list }) => list === "parameters").map(({ id }) => id);
      return select(state, [...rows.filter((id) => !selection.includes(id)), ...selection]);
    }
    case "step":
      return step(state, action.by, action.extend);
    case "press": {
      const { page, from, target } = action;
      const keeps = target.kind === "paper" || selection.includes(target.id);
      return {
        ...(keeps ? state : select(state, [target.id])),
        gesture: { kind: "pressing", page, from, target },
      };
    }
    case "drag":
      return { ...state, gesture: dragTo(state.gesture, action.to, selection) };
    case "release":
      return release(state);
    case "cancel":
      if (state.gesture.kind !== "idle") return { ...state, gesture: IDLE };
      return state.isMarking ? { ...state, isMarking: false } : select(state, []);
    case "toggle-marking":
      return { ...state, isMarking: !state.isMarking };
    case "remove-area":
      return removeKeepArea(state, action.index);
    case "nudge":
    case "stretch": {
      const boxOf = ({ id, fields: { bbox } }: Item): Box | undefined => {
        if (!bbox || !selection.includes(id)) return undefined;
        return action.type === "nudge"
          ? moveBox(bbox, action.by)
          : resizeBox(bbox, "se", action.by);
      };
      return reshape(state, boxOf, action.type);
    }
    case "place-box":
      return placeBox(state, action.page);
    case "add-row":
      return addRow(state, action.page);
    case "merge":
      return merge(state);
    case "split":
      return split(state, action.direction);
    case "delete":
      return remove(state);
    case "remove-box":
      return commit(state, {
        items: changeItems(state, selection, (item) => edited(item, { bbox: undefined })),
      });
    case "edit": {
      const isShared = Object.keys(action.changes).every((key) => SHARED_FIELDS.includes(key));
      const ids = isShared && selection.includes(action.id) ? selection : [action.id];
      const items = changeItems(state, ids, (item) => edited(item, action.changes));
      return commit(state, { items }, { step: `edit ${action.id} ${Object.keys(action.changes)}` });
    }
    case "end-typing":
      return { ...state, openStep: undefined };
    case "read-again": {
      const want = (item: Item): Item =>
        item.fields.bbox && item.list === "parameters" ? { ...item, reading: "wanted" } : item;
      return commit(state, { items: changeItems(state, selection, want) });
    }
    case "fill":
      return fill(state, action.id, action.box, action.row);
    case "accept":
      return accept(state);
    case "verify": {
      const items = draft.items.map((item) => edited(item, { accepted: undefined }));
      return commit(state, { items, metadata: { ...draft.metadata, status: "verified" } });
    }
    case "describe":
      return commit(
        state,
        { metadata: { ...draft.metadata, ...action.changes } },
        { step: `describe ${Object.keys(action.changes)}` },
      );
    case "arrive":
      return arrive(state, action.label);
    case "replace": {
      const replaced = withLabel(state, action.label);
      return commit(state, replaced.draft, { selection: replaced.selection });
    }
    case "undo":
      return travel(state, "past");
    case "redo":
      return travel(state, "future");
  }
}
