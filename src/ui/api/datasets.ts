import type { UseQueryResult } from "@tanstack/react-query";
import type { AddedDocument } from "../../datasets/copy-document.ts";
import type { StrategyListing } from "../../runner/list-strategies.ts";
import type { DatasetDetail, DatasetSummary } from "../../server/routes/datasets.ts";
import { api, hasStatus, type ReplyOf, send } from "./client.ts";
import { useApi } from "./query-client.ts";

export type Catalogue = ReplyOf<typeof api.catalogue.$get>;

export function useDatasets(enabled = true): UseQueryResult<DatasetSummary[]> {
  return useApi(api.datasets, {}, ["datasets"], { enabled });
}

export function useDataset(name: string): UseQueryResult<DatasetDetail> {
  return useApi(api.datasets[":dataset"], { param: { dataset: name } }, ["datasets"]);
}

export function useStrategies(evalId: string): UseQueryResult<StrategyListing[]> {
  return useApi(api.strategies, { query: { eval: evalId } }, ["prompts"]);
}

/** Creates the dataset unless it is there. */
export async function ensureDataset(name: string): Promise<void> {
  await send(api.datasets.$post, { json: { name } }).catch((error: unknown) => {
    if (!hasStatus(error, 409)) throw error;
  });
}

export function uploadDocument(dataset: string, file: File): Promise<AddedDocument> {
  const { $post } = api.datasets[":dataset"].documents;
  return send($post, { param: { dataset }, query: { name: file.name } }, { body: file });
}
