import { InputError } from "../../core/input-error.ts";
import { redactorOf } from "../../core/redact.ts";
import type { StrategySetup } from "../../core/strategy.ts";
import type { NetworkSetup } from "./extra-certificates.ts";
import { failureOfReply } from "./reply-failure.ts";
import { routeTo } from "./route.ts";
import { type HttpReply, type HttpRequest, sendRequest } from "./send-request.ts";

interface ServiceOptions {
  readonly label: string;
  readonly keySource: string;
  readonly secrets: readonly (string | undefined)[];
  readonly timeoutSeconds: number;
}

export interface Service extends Omit<ServiceOptions, "secrets"> {
  /** Gives a successful reply or throws a `CaseFailure`. Neither holds a secret, nor `token`. */
  send(request: HttpRequest, token?: string): Promise<HttpReply>;
}

export function createService(
  { secrets, ...identity }: ServiceOptions,
  network: NetworkSetup,
): Service {
  const redact = redactorOf(secrets);
  return {
    ...identity,
    async send(request, token) {
      const received = await sendRequest(request, identity, network);
      const text = redact(token ? redactorOf([token])(received.text) : received.text);
      const reply = { ...received, text };
      if (reply.status >= 200 && reply.status < 300) return reply;
      throw failureOfReply(reply, identity);
    },
  };
}

/** Tells the user of a region or a proxy before the run, when a wrong setting still costs nothing. */
export function announceRoute(
  label: string,
  target: URL,
  setup: NetworkSetup & Pick<StrategySetup, "announceRoute">,
  place?: string,
): void {
  const { proxy } = routeTo(target, setup);
  if (place) setup.announceRoute(`${label} is called at ${target.host}, ${place}.`);
  if (proxy) setup.announceRoute(`${label} is reached through the proxy ${proxy.origin}.`);
}

/** The address is left out of the message, since people paste keys into the wrong variable. */
export function parseHttpUrl(text: string, source: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new InputError(`${source} is not a web address. Start it with http:// or https://.`);
  }
  if (url.username || url.password) {
    throw new InputError(`${source} holds a password. Put it in an environment variable instead.`);
  }
  return url;
}

/** A header value from the environment. Blank counts as unset. */
export function headerValue(value: string | undefined, variable: string): string | undefined {
  const trimmed = value?.trim() || undefined;
  if (trimmed === undefined || /^[\x20-\x7e]+$/.test(trimmed)) return trimmed;
  throw new InputError(`${variable} holds a character that no key has. Copy the key again.`);
}
