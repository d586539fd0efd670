import {
  type Query,
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import { type Accepted, type Answer, ApiError, type Method, send } from "./client.ts";

/** What a reply is made from. It is fetched again when the server tells of a change to that. */
export type Source = "runs" | "progress" | "datasets" | "prompts" | "duels";

/** A scored run changes with each case that ends, and with each label. */
export const RUN_SOURCES: readonly Source[] = ["runs", "progress", "datasets"];

export const RETRY_DELAY_MS = 3000;

/** The server was away or at fault, as opposed to refusing. */
export function mayPass(error: unknown): boolean {
  return error instanceof ApiError && (error.status < 400 || error.status >= 500);
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is on this machine, so being offline is no reason to wait.
    queries: {
      retry: false,
      refetchOnWindowFocus: false,
      networkMode: "always",
      // A failure is shown at once, and what may pass is asked for again until it has.
      refetchInterval: ({ state: { error } }) => mayPass(error) && RETRY_DELAY_MS,
    },
    mutations: { networkMode: "always" },
  },
});

interface ApiOptions {
  readonly enabled?: boolean;
  /** Shows the last route's reply while a new one loads. */
  readonly keepPrevious?: boolean;
}

export interface Readable<Request, Sent> {
  readonly $get: Method<Request, Sent>;
  $url(): URL;
}

export function queryOf<Request extends object, Sent extends Answer>(
  route: Readable<Request, Sent>,
  request: NoInfer<Request>,
  sources: readonly Source[],
): UseQueryOptions<Accepted<Sent>> {
  const queryKey = [route.$url().pathname, request];
  return { queryKey, queryFn: () => send(route.$get, request), meta: { sources } };
}

export function useApi<Request extends object, Sent extends Answer>(
  route: Readable<Request, Sent>,
  request: NoInfer<Request>,
  sources: readonly Source[] = [],
  { enabled = true, keepPrevious = false }: ApiOptions = {},
): UseQueryResult<Accepted<Sent>> {
  return useQuery({
    ...queryOf(route, request, sources),
    enabled,
    placeholderData: (previous) => (keepPrevious ? previous : undefined),
  });
}

const waiting = new Set<Source>();
let isRefreshing = false;

/** One round at a time, so that a stream of changes neither piles up requests nor loses the last. */
export async function refresh(...sources: readonly Source[]): Promise<void> {
  for (const source of sources) waiting.add(source);
  if (isRefreshing) return;
  isRefreshing = true;
  while (waiting.size > 0) {
    const changed = new Set(waiting);
    waiting.clear();
    const predicate = ({ meta }: Query): boolean =>
      Array.isArray(meta?.sources) && meta.sources.some((source) => changed.has(source));
    // A request that is already under way may have been answered before the change.
    await queryClient.refetchQueries(
      { predicate, fetchStatus: "fetching" },
      { cancelRefetch: false },
    );
    await queryClient.invalidateQueries({ predicate });
  }
  isRefreshing = false;
}
