import { setTimeout as sleep } from "node:timers/promises";
import { LangfuseClient } from "@langfuse/client";
import type { z } from "zod";
import type { NetworkSetup } from "../providers/http/extra-certificates.ts";
import { announceRoute } from "../providers/http/service.ts";
import { tryParseJson } from "../providers/reply-text.ts";
import { createRedactor, type Redactor } from "../store/secrets.ts";
import type { Workspace } from "../store/workspace.ts";
import { LangfuseFailure, toFailure } from "./failure.ts";
import { withRoutedFetch } from "./routed-fetch.ts";
import { type Account, readAccount } from "./settings.ts";

const RETRIES = 2;
const RATE_LIMIT_WAITS = 6;
const FIRST_PAUSE_MS = 250;
/** A large body gets the time that it takes on a slow line, on top of the timeout. */
const SLOWEST_BYTES_PER_SECOND = 200_000;

export interface RequestOptions {
  readonly abortSignal: AbortSignal;
  readonly maxRetries: 0;
  readonly timeoutInSeconds: number;
}

export interface CallOptions {
  /** How much will be sent or received. */
  readonly bytes?: number;
  /** Which failures are worth another try. By default, those that tend to pass. */
  readonly retries?: (failure: LangfuseFailure) => boolean;
}

export interface ConnectionOptions {
  readonly signal?: AbortSignal | undefined;
  readonly onNote?: ((text: string) => void) | undefined;
}

type Request<Reply> = (api: LangfuseClient["api"], options: RequestOptions) => Promise<Reply>;

/** A plain request, whose failure looks like one of the SDK's. */
export async function fetchOrThrow(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.ok) return response;
  const text = await response.text();
  const reply = { statusCode: response.status, body: tryParseJson(text) ?? text };
  throw Object.assign(new Error("The request failed."), reply, { rawResponse: response });
}

/** The one place that bounds, retries and words requests to Langfuse. */
export class Connection {
  readonly baseUrl: string;
  readonly note: (text: string) => void;
  readonly #account: Account;
  readonly #api: LangfuseClient["api"];
  readonly #signal: AbortSignal | undefined;
  readonly #redact: Redactor;
  readonly #network: NetworkSetup;

  constructor(workspace: Workspace, { signal, onNote }: ConnectionOptions = {}) {
    this.#account = readAccount(workspace);
    this.#api = new LangfuseClient(this.#account).api;
    this.#signal = signal;
    this.#redact = createRedactor(workspace.environment);
    this.baseUrl = this.#account.baseUrl;
    this.note = onNote ?? (() => {});
    this.#network = { environment: workspace.environment, workspaceDirectory: workspace.directory };
    announceRoute("Langfuse", new URL(this.baseUrl), {
      ...this.#network,
      announceRoute: this.note,
    });
  }

  async call<Reply>(request: Request<Reply>, options: CallOptions = {}): Promise<Reply> {
    const { bytes = 0, retries = ({ retryable }) => retryable } = options;
    const seconds = this.#account.timeoutSeconds + Math.floor(bytes / SLOWEST_BYTES_PER_SECOND);
    for (let faults = 0, waits = 0; ; ) {
      const outcome = await this.#attempt(request, seconds);
      if ("reply" in outcome) return outcome.reply;
      const { failure } = outcome;
      const isLimited = failure.status === 429;
      if (isLimited ? ++waits > RATE_LIMIT_WAITS : ++faults > RETRIES || !retries(failure)) {
        throw failure;
      }
      const pauseMs = failure.retryAfterMs ?? FIRST_PAUSE_MS * 2 ** (faults + waits);
      if (isLimited && pauseMs > 2000) {
        this.note(`Langfuse limits the rate of requests. Waiting ${Math.ceil(pauseMs / 1000)} s.`);
      }
      await sleep(pauseMs, undefined, { signal: this.#signal });
    }
  }

  /** The SDK checks no reply, and takes a proxy's web page for one. */
  async read<Reply>(
    schema: z.ZodType<Reply>,
    request: Request<unknown>,
    options?: CallOptions,
  ): Promise<Reply> {
    const parsed = schema.safeParse(await this.call(request, options));
    if (parsed.success) return parsed.data;
    throw new LangfuseFailure(
      "unreadable",
      `${this.baseUrl} does not answer as Langfuse does. Check LANGFUSE_BASE_URL.`,
    );
  }

  /** For spans and batches of scores, which this SDK would send through removed endpoints. */
  post<Reply>(
    schema: z.ZodType<Reply>,
    path: string,
    data: unknown,
    options: CallOptions = {},
  ): Promise<Reply> {
    const { publicKey, secretKey } = this.#account;
    const body = JSON.stringify(data);
    const headers = {
      authorization: `Basic ${Buffer.from(`${publicKey}:${secretKey}`).toString("base64")}`,
      "content-type": "application/json",
      "x-langfuse-ingestion-version": "4",
    };
    const send: Request<unknown> = async (_, { abortSignal: signal }) => {
      const init = { method: "POST", headers, body, signal, redirect: "manual" } as const;
      const response = await fetchOrThrow(`${this.baseUrl}/api/public${path}`, init);
      return tryParseJson((await response.text()) || "{}");
    };
    return this.read(schema, send, { bytes: body.length, ...options });
  }

  async #attempt<Reply>(
    request: Request<Reply>,
    seconds: number,
  ): Promise<{ reply: Reply } | { failure: LangfuseFailure }> {
    this.#signal?.throwIfAborted();
    // The SDK's own timeout ends with the headers, so a reply that drips would never be cut off.
    const deadline = new AbortController();
    const stop = (): void => deadline.abort();
    const timer = setTimeout(stop, seconds * 1000);
    this.#signal?.addEventListener("abort", stop);
    try {
      const options = { abortSignal: deadline.signal, timeoutInSeconds: seconds + 1 };
      return {
        reply: await withRoutedFetch(this.#network, () =>
          request(this.#api, { ...options, maxRetries: 0 }),
        ),
      };
    } catch (error) {
      this.#signal?.throwIfAborted();
      if (!deadline.signal.aborted)
        return { failure: toFailure(error, this.baseUrl, this.#redact) };
      const message = `Langfuse gave no answer in ${seconds} s. Raise LANGFUSE_TIMEOUT if it is only slow.`;
      return { failure: new LangfuseFailure("timeout", message) };
    } finally {
      clearTimeout(timer);
      this.#signal?.removeEventListener("abort", stop);
    }
  }
}
