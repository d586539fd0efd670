import type { UseQueryResult } from "@tanstack/react-query";
import { hc, type InferRequestType } from "hono/client";
import type { Label, RevisedLabel } from "../../core/label.ts";
import type { CaseRoutes } from "../../server/routes/api.ts";
import { api, escaped, type ReplyOf, send } from "./client.ts";
import { useApi } from "./query-client.ts";

/** Through a run, a case is found even when its dataset is a folder outside `datasets/`. */
export type CaseAddress = { readonly caseId: string } & (
  | { readonly dataset: string }
  | { readonly runId: string }
);

type CaseApi = ReturnType<typeof hc<CaseRoutes>>;
type SaveRequest = InferRequestType<CaseApi["label"]["$put"]>["json"];
export type CaseLabel = ReplyOf<CaseApi["label"]["$get"]>;

export function caseRoute(address: CaseAddress): string {
  const { caseId } = address;
  const label =
    "dataset" in address
      ? api.datasets[":dataset"].cases[":case"].label.$url({
          param: escaped({ dataset: address.dataset, case: caseId }),
        })
      : api.runs[":run"].cases[":case"].label.$url({
          param: escaped({ run: address.runId, case: caseId }),
        });
  return new URL(".", label).href;
}

/** The routes that a case has under either address. */
export function caseApi(address: CaseAddress): CaseApi {
  return hc<CaseRoutes>(caseRoute(address));
}

export function pageImageUrl(address: CaseAddress, page: number, edge?: number): string {
  return caseApi(address).pages[":page"].$url({ param: { page: String(page) }, query: { edge } })
    .href;
}

export function useDocument(
  address: CaseAddress,
  enabled = true,
): UseQueryResult<ReplyOf<CaseApi["document"]["$get"]>> {
  return useApi(caseApi(address).document, {}, [], { enabled });
}

export function useCaseLabel(address: CaseAddress): UseQueryResult<CaseLabel> {
  return useApi(caseApi(address).label, {}, ["datasets"]);
}

export function fetchCaseLabel(address: CaseAddress): Promise<CaseLabel> {
  return send(caseApi(address).label.$get, {});
}

/**
 * Merges with what others have saved since `base`, and rejects with status 409 if that clashes.
 * Without a base, the case must have no label.
 */
export function saveCaseLabel(
  address: CaseAddress,
  label: Label,
  base: RevisedLabel | undefined,
  more: Pick<SaveRequest, "by" | "step" | "documentHash">,
): Promise<RevisedLabel> {
  return send(caseApi(address).label.$put, {
    json: { label, base: base?.label, baseRevision: base?.revision ?? null, ...more },
  });
}

export function restoreCaseLabel(
  address: CaseAddress,
  version: number,
  baseRevision: string | null,
): Promise<RevisedLabel> {
  return send(caseApi(address).label.restore.$post, { json: { version, baseRevision } });
}
