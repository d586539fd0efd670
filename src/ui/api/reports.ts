import type { UseQueryResult } from "@tanstack/react-query";
import { useLocation, useNavigate } from "react-router";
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

export interface Address extends ReturnType<typeof splitQuery> {
  urlWith(change: Query): string;
  go(change: Query, replace?: boolean): void;
}

/** The page's own address. Every address that is made from it carries `scope`. */
export function useAddress(scope: Query = {}): Address {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const { view, comparator } = splitQuery(new URLSearchParams(search));
  const urlWith = (change: Query): string =>
    withQuery(pathname, { ...view, ...scope, ...change, ...comparator });
  return {
    view,
    comparator,
    urlWith,
    go: (change, replace) => void navigate(urlWith(change), { replace }),
  };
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
