import type { UseQueryResult } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import type { BoardList } from "../../server/reports/boards.ts";
import { type Query, splitQuery } from "../report/comparator-query.ts";
import { type Accepted, type Answer, api, path, toSearch } from "./client.ts";
import { type Readable, useApi } from "./query-client.ts";

export type { Query };

export function withQuery(route: string, query: Query): string {
  const search = String(toSearch(query));
  return search ? `${route}?${search}` : route;
}

export function reviewUrl(runId: string, query: Query): string {
  return withQuery(path`/review/${runId}`, query);
}

export function useAddress(): ReturnType<typeof splitQuery> {
  return splitQuery(useSearchParams()[0]);
}

export function useBoards(): UseQueryResult<BoardList> {
  return useApi(api.reports.boards, {}, ["runs", "datasets"]);
}

/** Scores follow every run and label. The last reply stays on screen while a new one is on its way. */
export function useScores<Request extends object, Sent extends Answer>(
  route: Readable<Request, Sent>,
  request: NoInfer<Request>,
  enabled = true,
): UseQueryResult<Accepted<Sent>> {
  return useApi(route, request, ["runs", "datasets"], { keepPrevious: true, enabled });
}
