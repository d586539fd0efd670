import { isRecord } from "../../core/canonical-json.ts";

/** A status of 0 means that the server could not be reached. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A template tag that escapes each value as one part of a URL: path`/runs/${id}`. */
export function path(texts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return String.raw({ raw: texts }, ...values.map(encodeURIComponent));
}

async function request<Reply>(
  method: string,
  route: string,
  data?: unknown,
  signal?: AbortSignal,
): Promise<Reply> {
  const body = data instanceof Blob ? data : JSON.stringify(data);
  const headers: HeadersInit =
    typeof body === "string" ? { "content-type": "application/json" } : {};
  const response = await fetch(`/api${route}`, { method, body, headers, signal }).catch(() => {
    throw new ApiError(0, 'The server cannot be reached. Is "recbench serve" still running?');
  });
  const reply: unknown = await response.json().catch(() => undefined);
  if (response.ok && reply !== undefined) return reply as Reply;
  const message = isRecord(reply) ? String(reply.error) : `The server answered ${response.status}.`;
  throw new ApiError(response.status, message);
}

/** Routes are given without `/api`. Each reply's type is exported beside its route. */
export const api = {
  get: <Reply>(route: string): Promise<Reply> => request("GET", route),
  post: <Reply>(route: string, data: unknown = {}, signal?: AbortSignal): Promise<Reply> =>
    request("POST", route, data, signal),
  put: <Reply>(route: string, data: unknown): Promise<Reply> => request("PUT", route, data),
  delete: <Reply>(route: string): Promise<Reply> => request("DELETE", route),
};
