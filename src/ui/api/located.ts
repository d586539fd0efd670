import type { UseQueryOptions, UseQueryResult } from "@tanstack/react-query";
import { messageOf } from "../../core/input-error.ts";
import type { LocatedReply } from "../../server/reports/case-located.ts";
import { api, send } from "./client.ts";
import type { Query } from "./reports.ts";

interface LocatedRequest {
  readonly runId: string;
  readonly caseId: string;
  readonly query?: Query;
  /** Whatever, once it changes, makes the reply out of date. */
  readonly version: unknown;
}

/**
 * The reply may wait for OCR. So it is no part of the rounds of `refresh`, which it would hold up,
 * and leaving the case calls it off.
 */
export function locatedQuery(request: LocatedRequest): UseQueryOptions<LocatedReply> {
  const { runId, caseId, query = {} } = request;
  const route = api.runs[":run"].report.cases[":case"].located;
  return {
    queryKey: ["located", request],
    queryFn: ({ signal }) =>
      send(route.$get, { param: { run: runId, case: caseId }, query }, { signal }),
    refetchInterval: false,
  };
}

/** What to say while there are no boxes to show. */
export function locatingNote({
  isLoading,
  error,
}: UseQueryResult<LocatedReply>): string | undefined {
  if (error) return `Rows could not be located. ${messageOf(error)}`;
  return isLoading ? "Locating rows…" : undefined;
}
