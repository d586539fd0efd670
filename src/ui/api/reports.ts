import type { UseQueryResult } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import type { BoardList } from "../../server/reports/boards.ts";
import { type Query, splitQuery } from "../report/comparator-query.ts";
import { path } from "./client.ts";
import { useApi } from "./query-client.ts";

export type { Query };

export function withQuery(route: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === null || value === "" ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${route}?${new URLSearchParams(given)}` : route;
}

export function reviewUrl(runId: string, query: Query): string {
  return withQuery(path`/review/${runId}`, query);
}

export function useAddress(): ReturnType<typeof splitQuery> {
  return splitQuery(useSearchParams()[0]);
}

export function useBoards(): UseQueryResult<BoardList> {
  return useApi("/reports/boards", ["runs", "datasets"]);
}

/** Scores follow every run and label. The last reply stays on screen while a new one is on its way. */
export function useScores<Reply>(
  route: string,
  query: Query,
  enabled = true,
): UseQueryResult<Reply> {
  return useApi(withQuery(`/reports${route}`, query), ["runs", "datasets"], {
    keepPrevious: true,
    enabled,
  });
}
