import { AsyncLocalStorage } from "node:async_hooks";
import type { Dispatcher } from "undici";
import type { NetworkSetup } from "../providers/http/extra-certificates.ts";
import { routeTo } from "../providers/http/route.ts";

const current = new AsyncLocalStorage<NetworkSetup>();
let installed: Promise<void> | undefined;

async function install(): Promise<void> {
  const { Agent, ProxyAgent, getGlobalDispatcher, setGlobalDispatcher } = await import("undici");
  const routed: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (request, handler) => {
    const setup = current.getStore();
    const { proxy, secureContext } = setup ? routeTo(new URL(`${request.origin}`), setup) : {};
    if (!proxy && !secureContext) return dispatch(request, handler);
    const tls = { secureContext };
    const agent = proxy
      ? new ProxyAgent({ uri: proxy.href, requestTls: tls, proxyTls: tls })
      : new Agent({ connect: tls });
    agent.dispatch(request, handler);
    // It closes once this request has ended.
    void agent.close();
    return true;
  };
  setGlobalDispatcher(getGlobalDispatcher().compose(routed));
}

/**
 * Sends what `work` fetches through the workspace's proxy, with its certificates. The SDK can only
 * use the global `fetch`, so that is where the route is set. Other callers of `fetch` are left alone.
 */
export async function withRoutedFetch<Result>(
  setup: NetworkSetup,
  work: () => Promise<Result>,
): Promise<Result> {
  const isSet = (name: string): boolean => /^(https?_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name);
  if (!Object.keys(setup.environment).some(isSet)) return work();
  installed ??= install();
  await installed;
  return current.run(setup, work);
}
