import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { createGunzip } from "node:zlib";
import { CaseFailure } from "../../core/failure.ts";
import { messageOf } from "../../core/input-error.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";
import { CERTIFICATES_VARIABLE, type NetworkSetup } from "./extra-certificates.ts";
import { agentFor, routeTo } from "./route.ts";

export interface HttpRequest {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** By default a request with a body is a POST, and any other a GET. */
  readonly method?: "GET" | "POST" | "PUT" | undefined;
  readonly body?: string | Uint8Array | undefined;
  readonly signal: AbortSignal;
}

export interface HttpReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly text: string;
}

interface Peer {
  readonly label: string;
  readonly timeoutSeconds: number;
}

const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH/;
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;

const loadHttp = (): Promise<Pick<typeof import("node:http"), "request">> => import("node:http");
const transports = new Map<string, ReturnType<typeof loadHttp>>();

function transportFor({ protocol }: URL): ReturnType<typeof loadHttp> {
  const transport =
    transports.get(protocol) ?? (protocol === "https:" ? import("node:https") : loadHttp());
  transports.set(protocol, transport);
  return transport;
}

function tooLarge(label: string): CaseFailure {
  const limit = formatMegabytes(LIMITS.jsonBytes);
  return new CaseFailure("unparsable", `${label} answered with more than the limit of ${limit}.`);
}

async function readText(response: IncomingMessage, label: string): Promise<string> {
  if (Number(response.headers["content-length"]) > LIMITS.jsonBytes) throw tooLarge(label);
  // Object stores serve a compressed file as it is, whether or not that was asked for.
  const isCompressed = response.headers["content-encoding"] === "gzip";
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of isCompressed ? response.compose(createGunzip()) : response) {
    length += chunk.length;
    if (length > LIMITS.jsonBytes) throw tooLarge(label);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function connectionFailure(error: unknown, label: string, target: URL, proxy?: URL): CaseFailure {
  const code = (error as NodeJS.ErrnoException).code ?? messageOf(error);
  if (UNTRUSTED.test(code)) {
    return new CaseFailure(
      "transport",
      `${label} cannot be trusted at ${target.origin} (${code}). If your company has its own certificates, name their PEM file in ${CERTIFICATES_VARIABLE}.`,
      { retryable: false },
    );
  }
  if (!NEVER_CONNECTED.test(code)) {
    return new CaseFailure("transport", `${label} broke off the connection (${code}).`);
  }
  const where = proxy ? `through the proxy ${proxy.origin}` : `at ${target.origin}`;
  return new CaseFailure(
    "transport",
    `${label} cannot be reached ${where} (${code}). Check the address and the network.`,
  );
}

/** Or its 403 would pass for a bad key, and its 407 for a fault of the pipeline. */
function proxyRefusal(status: number, target: URL, proxy: URL): CaseFailure {
  const remedy =
    status === 407
      ? "Give its user and password, as in http://USER:PASSWORD@HOST:PORT."
      : "Have the host allowed there, or list it in NO_PROXY.";
  return new CaseFailure(
    "transport",
    `The proxy ${proxy.origin} did not connect to ${target.host} (HTTP ${status}). ${remedy}`,
    { retryable: status >= 500 },
  );
}

/**
 * One request, bounded in time and size. It is `node:http` and not `fetch`, which takes more
 * CPU and gives up on a slow local model after five minutes. Redirects are not followed, so a key
 * or a document goes only to the host that the user named.
 */
export async function sendRequest(
  { url, method, headers, body, signal }: HttpRequest,
  { label, timeoutSeconds }: Peer,
  network: NetworkSetup,
): Promise<HttpReply> {
  const target = new URL(url);
  const transport = await transportFor(target);
  const route = routeTo(target, network);
  const { proxy, secureContext } = route;
  const agent = await agentFor(target, route);
  signal.throwIfAborted();
  const request = transport.request(target, {
    agent,
    ...(secureContext && { secureContext }),
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { "user-agent": "recbench", ...headers },
  });
  let isLate = false;
  let stopped: ((error: Error) => void) | undefined;
  function stop(): void {
    const error = new Error("stopped");
    request.destroy(error);
    stopped?.(error);
  }
  const timer = setTimeout(() => {
    isLate = true;
    stop();
  }, timeoutSeconds * 1000);
  signal.addEventListener("abort", stop);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on("response", resolve).on("error", reject);
      if (proxy) {
        // While a proxy keeps the tunnel waiting there is no socket, and so no error when stopped.
        stopped = reject;
        request.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
          if (statusCode !== 200) reject(proxyRefusal(statusCode, target, proxy));
        });
      }
      request.end(body);
    });
    if (proxy && response.statusCode === 407) throw proxyRefusal(407, target, proxy);
    const text = await readText(response, label);
    // A reply that ends with its connection looks whole when it was cut off from here.
    if (isLate || signal.aborted) throw new Error("stopped");
    return { status: response.statusCode ?? 0, headers: response.headers, text };
  } catch (error) {
    stop();
    signal.throwIfAborted();
    if (error instanceof CaseFailure) throw error;
    if (!isLate) throw connectionFailure(error, label, target, proxy);
    throw new CaseFailure("transport", `${label} gave no whole answer in ${timeoutSeconds} s.`, {
      mayBeBilled: true,
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}
