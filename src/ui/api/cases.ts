import type { UseQueryResult } from "@tanstack/react-query";
import type { Label, RevisedLabel } from "../../core/label.ts";
import type { CaseLabel, SaveRequest } from "../../server/routes/labels.ts";
import type { DocumentInfo } from "../../server/routes/pages.ts";
import { api, path } from "./client.ts";
import { useApi } from "./query-client.ts";

/** Through a run, a case is found even when its dataset is a folder outside `datasets/`. */
export type CaseAddress = { readonly caseId: string } & (
  | { readonly dataset: string }
  | { readonly runId: string }
);

export function caseRoute(address: CaseAddress): string {
  return "dataset" in address
    ? path`/datasets/${address.dataset}/cases/${address.caseId}`
    : path`/runs/${address.runId}/cases/${address.caseId}`;
}

export function pageImageUrl(address: CaseAddress, page: number, edge?: number): string {
  return `/api${caseRoute(address)}/pages/${page}${edge ? `?edge=${edge}` : ""}`;
}

export function useDocument(address: CaseAddress): UseQueryResult<DocumentInfo> {
  return useApi(`${caseRoute(address)}/document`);
}

export function useCaseLabel(address: CaseAddress): UseQueryResult<CaseLabel> {
  return useApi(`${caseRoute(address)}/label`, ["datasets"]);
}

export function fetchCaseLabel(address: CaseAddress): Promise<CaseLabel> {
  return api.get(`${caseRoute(address)}/label`);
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
  const body = { label, base: base?.label, baseRevision: base?.revision ?? null, ...more };
  return api.put(`${caseRoute(address)}/label`, body);
}

export function restoreCaseLabel(
  address: CaseAddress,
  version: number,
  baseRevision: string | null,
): Promise<RevisedLabel> {
  return api.post(`${caseRoute(address)}/label/restore`, { version, baseRevision });
}
