import type { Agent } from "node:http";
import type { SecureContext } from "node:tls";
import { LRUCache } from "lru-cache";
import { extraCertificates, type NetworkSetup } from "./extra-certificates.ts";
import { proxyFor } from "./proxy.ts";

/** How a request gets out of the company's network. Empty for a direct one. */
export interface Route {
  readonly proxy?: URL | undefined;
  readonly secureContext?: SecureContext | undefined;
}

/** Throws if a setting is wrong, so ask before a run. */
export function routeTo(target: URL, setup: NetworkSetup): Route {
  const proxy = proxyFor(target, setup.environment);
  const isSecure = target.protocol === "https:" || proxy?.protocol === "https:";
  return { proxy, secureContext: isSecure ? extraCertificates(setup) : undefined };
}

const agents = new LRUCache<string, { agent: Agent; route: Route }>({ max: 16 });

async function createAgent({ protocol }: URL, { proxy, secureContext }: Route): Promise<Agent> {
  const options = { keepAlive: true, secureContext };
  if (!proxy) return new (await import("node:https")).Agent(options);
  return protocol === "https:"
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options);
}

/** Kept, so that connections are reused. Undefined where Node's own agent serves. */
export async function agentFor(target: URL, route: Route): Promise<Agent | undefined> {
  if (!route.proxy && !route.secureContext) return undefined;
  const key = `${target.protocol} ${route.proxy}`;
  const known = agents.get(key);
  if (known && known.route.secureContext === route.secureContext) return known.agent;
  const agent = await createAgent(target, route);
  agents.set(key, { agent, route });
  return agent;
}
