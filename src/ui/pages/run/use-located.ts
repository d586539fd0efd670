import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { isSameJson } from "../../../core/canonical-json.ts";
import { type LocatedRows, toLocatedBox } from "../../../core/place.ts";
import type { LocatedReply } from "../../../server/reports/case-located.ts";
import { locatedQuery } from "../../api/located.ts";
import { type Item, toDraft, toLabel } from "../../editor/model/draft.ts";
import { arrive, type EditorState } from "../../editor/model/editor-state.ts";
import type { Outcome } from "./output-summary.tsx";

/** For each strategy's answer. */
export function useLocated(outcomes: readonly Outcome[]): UseQueryResult<LocatedReply>[] {
  const queries = outcomes.map(({ detail, caseId, result }) => ({
    ...locatedQuery({
      runId: detail.run.id,
      caseId,
      query: { side: "actual" },
      version: "answered",
    }),
    enabled: Boolean(result?.draft),
  }));
  return useQueries({ queries });
}

/**
 * The editor of an answer with the located boxes in it, as no step to undo. A row whose box the
 * user has changed meanwhile keeps that.
 */
export function withLocatedBoxes(
  state: EditorState,
  answer: unknown,
  located: LocatedRows,
): EditorState {
  if (Object.keys(located).length === 0) return state;
  const given = toDraft({ expectedOutput: answer, metadata: {} }).items;
  const items = state.draft.items.map((item): Item => {
    // A row of the answer has its index as its id.
    const place = located[item.id];
    if (place === undefined || !isSameJson(item.fields.bbox, given[item.id]?.fields.bbox))
      return item;
    const isOnItsPage = place && Number(item.fields.page || place.page) === place.page;
    return {
      ...item,
      fields: { ...item.fields, bbox: isOnItsPage ? toLocatedBox(place) : undefined },
    };
  });
  return arrive(state, toLabel({ ...state.draft, items }));
}
