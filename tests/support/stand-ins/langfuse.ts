import { hash } from "node:crypto";
import { type Received, type Reply, startLoopback } from "./loopback.ts";

export const LANGFUSE_SECRET = "sk-lf-stand-in-0123456789";
const PUBLIC_KEY = "pk-lf-stand-in-0123456789";
const BODY_LIMIT = 4_500_000;
const REPLY_LIMIT = 5_000_000;
const REMOVED = /^(POST \/ingestion|GET \/(traces|observations|v2\/scores|datasets))/;

class Refusal extends Error {
  status;
  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

function demand(condition: unknown, message: string, status = 400): asserts condition {
  if (!condition) throw new Refusal(status, message);
}

function pageOf(rows: unknown[], query: URLSearchParams) {
  const [page, limit] = [Number(query.get("page") ?? 1), Number(query.get("limit") ?? 50)];
  demand(page >= 1 && Number.isInteger(page) && limit <= 100, "Bad paging");
  const meta = { page, limit, totalItems: rows.length, totalPages: Math.ceil(rows.length / limit) };
  return { data: rows.slice((page - 1) * limit, page * limit), meta };
}

/** A span with its attributes as an object, less their `langfuse.`, and JSON text parsed. */
function readSpan(span: any) {
  demand(/^[\da-f]{32}$/.test(span.traceId) && /^[\da-f]{16}$/.test(span.spanId), "Bad id");
  const times = [span.startTimeUnixNano, span.endTimeUnixNano];
  demand(
    times.every((time) => typeof time === "string" && /^\d+$/.test(time)),
    "Bad time",
  );
  const entries = span.attributes.map(({ key, value: { stringValue, intValue } }: any) => {
    const isJson = /^[[{]/.test(stringValue ?? "") && !/^\[c/.test(stringValue);
    return [
      key.replace("langfuse.", ""),
      isJson ? JSON.parse(stringValue) : (stringValue ?? intValue),
    ];
  });
  const attributes = Object.fromEntries(entries);
  for (const name of ["id", "name", "dataset.id", "item.id", "item.root_observation_id"]) {
    demand(attributes[`experiment.${name}`], `A span lacks experiment.${name}`);
  }
  const [start, end] = times.map((time) => Number(BigInt(time) / 1_000_000n));
  return { ...span, start, end, attributes };
}

/**
 * Langfuse 4 on loopback, with its state and its documented rules. As there, a span sent twice is
 * stored twice, and a score is replaced only by one with the same id, name and day.
 */
export async function startLangfuse({
  version = "4.60.0",
  takesScoreBatches = true,
  writeMode = version.startsWith("3") ? "legacy" : "events",
} = {}) {
  const state = {
    datasets: new Map<string, any>(),
    items: new Map<string, any>(),
    media: new Map<string, any>(),
    scores: new Map<string, any>(),
    spans: [] as any[],
    runItems: [] as any[],
    prompts: [] as any[],
    requests: [] as (Received & { route: string })[],
    /** Requests that broke a rule. A sound client leaves it empty. */
    rejections: [] as string[],
    /** Sees each request first, and may answer it, or never answer. */
    intercept: (_route: string): Reply | "hang" | "lose-reply" | undefined => undefined,
  };
  const roots = () => state.spans.filter((span) => !span.parentSpanId);
  const found = (value: unknown) => {
    demand(value, "Not found", 404);
    return value;
  };

  function storeScore(score: any) {
    const targets = [score.traceId, score.sessionId, score.datasetRunId].filter(Boolean);
    demand(targets.length === 1 && Number.isFinite(score.value), "Bad score");
    const day = (score.timestamp ?? new Date().toISOString()).slice(0, 10);
    state.scores.set([score.id, score.name, day].join(), score);
  }

  const routes: Record<string, (body: any, query: URLSearchParams, name: string) => unknown> = {
    "GET /health": () => ({ version, status: "OK" }),
    "GET /projects": () => ({ data: [{ id: "project-1", name: "Lab" }] }),
    "POST /v2/datasets"(body) {
      state.datasets.set(body.name, { id: `dataset-${hash("sha1", body.name)}`, ...body });
      return state.datasets.get(body.name);
    },
    "GET /v2/datasets/*": (_, __, name) => found(state.datasets.get(name)),
    "POST /dataset-items"(body) {
      found(state.datasets.get(body.datasetName));
      const old = state.items.get(body.id);
      demand(body.id.length <= 255, "The id is too long");
      demand(!old || old.datasetName === body.datasetName, "The id is in another dataset", 409);
      const given = Object.entries(body).filter(([, value]) => value !== null);
      state.items.set(body.id, { status: "ACTIVE", ...old, ...Object.fromEntries(given) });
      return state.items.get(body.id);
    },
    "GET /dataset-items": (_, query) =>
      pageOf(
        [...state.items.values()].filter(
          (item) => item.datasetName === query.get("datasetName") && item.status !== "ARCHIVED",
        ),
        query,
      ),
    "GET /dataset-items/*": (_, __, id) => found(state.items.get(id)),
    "POST /media"(body) {
      demand(Boolean(body.traceId) !== Boolean(body.datasetId && body.datasetItemId), "No owner");
      demand(/^[A-Za-z\d+/]{43}=$/.test(body.sha256Hash), "The hash is not base64");
      const mediaId = Buffer.from(body.sha256Hash, "base64").toString("base64url").slice(0, 22);
      if (state.media.get(mediaId)?.uploadedAt) return { mediaId, uploadUrl: null };
      state.media.set(mediaId, body);
      return { mediaId, uploadUrl: `${url}/storage/${mediaId}` };
    },
    "PATCH /media/*": (body, _, id) => Object.assign(state.media.get(id), body) && {},
    "GET /media/*"(_, __, id) {
      const { contentLength, contentType, uploadedAt } = state.media.get(id) ?? {};
      found(uploadedAt);
      return { mediaId: id, contentType, contentLength, url: `${url}/storage/${id}` };
    },
    "POST /otel/v1/traces"({ resourceSpans }) {
      const spans = resourceSpans.flatMap((one: any) => one.scopeSpans);
      state.spans.push(...spans.flatMap((one: any) => one.spans).map(readSpan));
      return {};
    },
    "DELETE /traces"({ traceIds }) {
      state.spans = state.spans.filter(({ traceId }) => !traceIds.includes(traceId));
      for (const [key, { traceId }] of state.scores) {
        if (traceIds.includes(traceId)) state.scores.delete(key);
      }
      return { message: "Deleted" };
    },
    "GET /experiment-items"(_, query) {
      found(writeMode !== "legacy");
      demand(query.get("fromStartTime"), "fromStartTime is required");
      const all = roots().filter(
        ({ attributes }) => attributes["experiment.id"] === query.get("experimentId"),
      );
      const start = Number(query.get("cursor") ?? 0);
      const cursor = start + 2 < all.length ? String(start + 2) : undefined;
      return { data: all.slice(start, start + 2), meta: { cursor } };
    },
    "POST /dataset-run-items"(body) {
      if (writeMode !== "legacy") {
        const { datasetName } = state.items.get(body.datasetItemId);
        const parts = [
          "langfuse-experiment-v1",
          "project-1",
          state.datasets.get(datasetName).id,
          body.runName,
        ];
        return { datasetRunId: hash("sha256", JSON.stringify(parts)).slice(0, 16) };
      }
      state.runItems.push(body);
      return { datasetRunId: `run-of-${body.runName}` };
    },
    "POST /scores"(body) {
      demand(takesScoreBatches || !Array.isArray(body), "Expected an object");
      demand([body].flat().length <= 100, "Too many scores");
      [body].flat().forEach(storeScore);
      return Array.isArray(body) ? { message: "Accepted" } : { id: body.id };
    },
    "DELETE /scores/*"(_, __, id) {
      for (const [key, score] of state.scores) if (score.id === id) state.scores.delete(key);
      return {};
    },
    "GET /v2/prompts": (_, query) =>
      pageOf(
        [...new Set(state.prompts.map(({ name }) => name))].map((name) => {
          const all = state.prompts.filter((prompt) => prompt.name === name);
          const versions = all.map((prompt) => prompt.version);
          return { name, versions, labels: all.flatMap(({ labels }) => labels) };
        }),
        query,
      ),
    "GET /v2/prompts/*"(_, query, name) {
      demand(!(query.has("label") && query.has("version")), "Give a label or a version");
      const fits = (prompt: any) =>
        query.has("version")
          ? prompt.version === Number(query.get("version"))
          : prompt.labels.includes(query.get("label") ?? "production");
      return found(state.prompts.find((prompt) => prompt.name === name && fits(prompt)));
    },
  };

  function serveApi({ method, headers, bytes }: Received, address: URL, route: string): Reply {
    const keys = Buffer.from(`${PUBLIC_KEY}:${LANGFUSE_SECRET}`).toString("base64");
    demand(headers.authorization === `Basic ${keys}`, "Invalid credentials", 401);
    demand(!REMOVED.test(route) || version.startsWith("3"), "This endpoint was removed", 410);
    demand(bytes.length <= BODY_LIMIT, "The body is too large", 413);
    const cut = route.lastIndexOf("/");
    const handle = routes[route] ?? routes[`${route.slice(0, cut)}/*`];
    demand(handle, `No such route for ${method}`, 405);
    const data = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    const name = decodeURIComponent(route.slice(cut + 1));
    const body = JSON.stringify(handle(data, address.searchParams, name));
    return body.length > REPLY_LIMIT ? { status: 413, body: { message: "Too large" } } : { body };
  }

  const url: string = await startLoopback((request, response) => {
    const address = new URL(request.path, url);
    const route = `${request.method} ${address.pathname.replace("/api/public", "")}`;
    state.requests.push({ ...request, route });
    const fault = state.intercept(route);
    if (fault === "hang") return undefined;
    if (typeof fault === "object") return fault;
    try {
      if (!address.pathname.startsWith("/storage/")) {
        const reply = serveApi(request, address, route);
        return fault === "lose-reply" ? void response.destroy() : reply;
      }
      const media = state.media.get(address.pathname.slice("/storage/".length));
      demand(!request.headers.authorization, "The keys were sent to the storage");
      if (request.method === "GET") return void response.end(media.bytes);
      const checksum = hash("sha256", request.bytes, "base64");
      demand(request.headers["x-amz-checksum-sha256"] === checksum, "Bad checksum");
      media.bytes = request.bytes;
      return { body: "" };
    } catch (error) {
      const status = error instanceof Refusal ? error.status : 400;
      if (status !== 404) state.rejections.push(`${route}: ${error}`);
      return { status, body: { message: (error as Error).message } };
    }
  });

  return Object.assign(state, {
    url,
    roots,
    writes: () => state.requests.filter(({ method }) => method !== "GET").map(({ route }) => route),
    /** The scores on a trace or an experiment, by name. */
    scoresOn: (id: string) =>
      Object.fromEntries(
        [...state.scores.values()]
          .filter(({ traceId, datasetRunId }) => (traceId ?? datasetRunId) === id)
          .map(({ name, value }) => [name, value]),
      ),
    environment: {
      LANGFUSE_BASE_URL: url,
      LANGFUSE_PUBLIC_KEY: PUBLIC_KEY,
      LANGFUSE_SECRET_KEY: LANGFUSE_SECRET,
    },
  });
}

export const RATE_LIMITED = {
  status: 429,
  headers: { "retry-after": "1" },
  body: { message: "Rate limit exceeded", code: "rate_limited" },
};
