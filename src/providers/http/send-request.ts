import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { createGunzip } from "node:zlib";
import { CaseFailure } from "../../core/failure.ts";
import { messageOf } from "../../core/input-error.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";

export interface HttpRequest {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** A request with a body is a POST, any other a GET. */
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

const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CERT/;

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

function connectionFailure(error: unknown, label: string, { origin }: URL): CaseFailure {
  const code = (error as NodeJS.ErrnoException).code ?? messageOf(error);
  if (!NEVER_CONNECTED.test(code)) {
    return new CaseFailure("transport", `${label} broke off the connection (${code}).`);
  }
  return new CaseFailure(
    "transport",
    `${label} cannot be reached at ${origin} (${code}). Check the address and the network.`,
  );
}

/**
 * One request, bounded in time and size. It is `node:http` and not `fetch`, which takes more
 * CPU and gives up on a slow local model after five minutes. Redirects are not followed, so a key
 * or a document goes only to the host that the user named.
 */
export async function sendRequest(
  { url, headers, body, signal }: HttpRequest,
  { label, timeoutSeconds }: Peer,
): Promise<HttpReply> {
  const target = new URL(url);
  const transport = await transportFor(target);
  signal.throwIfAborted();
  const request = transport.request(target, {
    method: body === undefined ? "GET" : "POST",
    headers: { "user-agent": "recbench", ...headers },
  });
  let isLate = false;
  const stop = (): void => void request.destroy(new Error("stopped"));
  const timer = setTimeout(() => {
    isLate = true;
    stop();
  }, timeoutSeconds * 1000);
  signal.addEventListener("abort", stop);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on("response", resolve).on("error", reject).end(body);
    });
    const text = await readText(response, label);
    // A reply that ends with its connection looks whole when it was cut off from here.
    if (isLate || signal.aborted) throw new Error("stopped");
    return { status: response.statusCode ?? 0, headers: response.headers, text };
  } catch (error) {
    stop();
    signal.throwIfAborted();
    if (error instanceof CaseFailure) throw error;
    if (!isLate) throw connectionFailure(error, label, target);
    throw new CaseFailure("transport", `${label} gave no whole answer in ${timeoutSeconds} s.`, {
      mayBeBilled: true,
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}
