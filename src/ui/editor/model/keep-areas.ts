import type { Box } from "../../../core/box.ts";
import { type KeepArea, keepAreasSchema } from "../../../core/keep-areas.ts";
import type { Draft } from "./draft.ts";
import { commit, type EditorState } from "./editor-state.ts";

export function keepAreasOf({ metadata }: Draft): KeepArea[] {
  return keepAreasSchema.safeParse(metadata).data?.keepAreas ?? [];
}

/** A label that is left with no area is as it was before it had any. */
function withAreas(state: EditorState, keepAreas: readonly KeepArea[]): EditorState {
  const { keepAreas: _, ...others } = state.draft.metadata;
  return commit(state, { metadata: keepAreas.length > 0 ? { ...others, keepAreas } : others });
}

export function addKeepArea(state: EditorState, page: number, box: Box): EditorState {
  return withAreas(state, [...keepAreasOf(state.draft), { page, ...box }]);
}

export function removeKeepArea(state: EditorState, index: number): EditorState {
  return withAreas(state, keepAreasOf(state.draft).toSpliced(index, 1));
}
