import { type ClientRequestOptions, hc } from "hono/client";
import { isRecord } from "../../core/canonical-json.ts";
import type { ApiRoutes } from "../../server/routes/api.ts";

/** A status of 0 means that the server could not be reached. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** A template tag that escapes each value as one part of a page's address: path`/review/${id}`. */
export function path(texts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return String.raw({ raw: texts }, ...values.map(encodeURIComponent));
}

/** What is undefined, null or empty is left out. */
export function toSearch(query: object): URLSearchParams {
  return new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? "") !== ""));
}

/** Only names routes. To call one, use `send` or `useApi`. */
export const api = hc<ApiRoutes>(`${location.origin}/api`, { buildSearchParams: toSearch });

/** Hono's client puts the parameters into the path as they are. */
export function escaped<Param extends object>(param: Param): Param {
  const entries = Object.entries(param).map(([name, value]) => [name, encodeURIComponent(value)]);
  return Object.fromEntries(entries);
}

export type Answer = Pick<Response, "ok" | "status" | "json">;

export type Method<Request, Sent> = (
  request: Request,
  options: ClientRequestOptions,
) => Promise<Sent>;

/** The body of a reply that is no refusal. */
export type Accepted<Sent> = Sent extends { ok: false }
  ? never
  : Sent extends { json(): Promise<infer Body> }
    ? Body
    : never;

export type ReplyOf<Call extends (request: never) => unknown> = Accepted<Awaited<ReturnType<Call>>>;

/** Calls a route, as in `send(api.datasets.$post, { json: { name } })`. It rejects with an `ApiError`. */
export async function send<Request extends object, Sent extends Answer>(
  method: Method<Request, Sent>,
  request: NoInfer<Request>,
  init?: RequestInit,
): Promise<Accepted<Sent>> {
  const param = "param" in request && isRecord(request.param) ? escaped(request.param) : undefined;
  const response = await method({ ...request, param }, { init }).catch(() => {
    throw new ApiError(0, 'The server cannot be reached. Is "recbench serve" still running?');
  });
  const reply = await response.json().catch(() => undefined);
  if (response.ok && reply !== undefined) return reply;
  const message = isRecord(reply) ? String(reply.error) : `The server answered ${response.status}.`;
  throw new ApiError(response.status, message);
}
