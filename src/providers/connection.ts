import PQueue from "p-queue";
import { CaseFailure } from "../core/failure.ts";
import { reportWait } from "../core/report-wait.ts";
import type { StageHandle } from "../core/stage.ts";
import type { Environment, StrategySetup } from "../core/strategy.ts";
import { azureAccess } from "./clouds/azure.ts";
import { bedrockAccess } from "./clouds/bedrock.ts";
import type { CloudAccess, CloudSetup } from "./clouds/cloud.ts";
import { vertexAccess } from "./clouds/vertex.ts";
import {
  announceRoute,
  createService,
  headerValue,
  parseHttpUrl,
  type Service,
} from "./http/service.ts";
import { PROVIDERS, type ProviderId, providersSettingSchema } from "./provider-table.ts";

export interface Connection extends Service {
  /** Without a closing slash. Empty while a compatible server or a cloud's region is not named. */
  readonly baseUrl: string;
  /** A stand-in for a cloud, whose credentials `send` adds. */
  readonly key: string | undefined;
  readonly missingKeys: readonly string[];
  readonly warnings: readonly string[];
  /** The limit of the user's plan, where the config gives it. */
  readonly requestsPerMinute: number | undefined;
  /** Runs paid work once the provider has a free slot. */
  call<Result>(stage: StageHandle, work: () => Promise<Result>): Promise<Result>;
}

export type ConnectionSetup = Pick<
  StrategySetup,
  "environment" | "workspaceDirectory" | "setting" | "announceRoute"
>;

const CLOUDS: Partial<Record<ProviderId, (setup: CloudSetup) => CloudAccess>> = {
  vertex: vertexAccess,
  azure: azureAccess,
  bedrock: bedrockAccess,
};

/** An SDK that is given a key looks for no credentials by itself. */
const STAND_IN_KEY = "added-when-sent";

/** Shared by every strategy and run of the process, as the provider's rate limit is. */
const queues = new Map<string, PQueue>();

function queueFor(address: string, concurrency: number): PQueue {
  const queue = queues.get(address) ?? new PQueue();
  queue.concurrency = concurrency;
  queues.set(address, queue);
  return queue;
}

function baseUrlOf(
  id: ProviderId,
  configured: string | undefined,
  from: Environment,
): string | undefined {
  const { baseUrlVariable, defaultBaseUrl, versionPath = "" } = PROVIDERS[id];
  const given = configured ?? (from[baseUrlVariable]?.trim() || defaultBaseUrl);
  if (given === undefined) return undefined;
  const url = parseHttpUrl(given, configured ? `The config's baseUrl for ${id}` : baseUrlVariable);
  const base = url.origin + url.pathname.replace(/\/$/, "");
  return /\/v1(beta)?$/.test(base) ? base : base + versionPath;
}

type Access = Pick<CloudAccess, "baseUrl" | "missingKeys" | "keySource" | "secrets"> &
  Pick<Connection, "key">;

function accessByKey(
  id: ProviderId,
  baseUrl: string | undefined,
  environment: Environment,
): Access {
  const { keyVariables, keyOptional, baseUrlVariable } = PROVIDERS[id];
  const keySource = keyVariables.findLast((name) => environment[name]?.trim()) ?? keyVariables[0];
  const key = headerValue(environment[keySource], keySource);
  const missingKeys = [
    ...(baseUrl ? [] : [baseUrlVariable]),
    ...(key || keyOptional ? [] : [keySource]),
  ];
  return { baseUrl: baseUrl ?? "", key, missingKeys, keySource, secrets: [key] };
}

function withCredentials(cloud: CloudAccess, service: Service): Service["send"] {
  return async (request) => {
    const given = Object.entries(request.headers ?? {});
    const headers = Object.fromEntries(given.filter(([, value]) => !value.includes(STAND_IN_KEY)));
    const granted = await cloud.authorize({ ...request, headers }, service);
    return service.send(
      { ...request, headers: { ...headers, ...granted.headers } },
      granted.secret,
    );
  };
}

/** `model` is without its provider, and `modelBaseUrl` is from its entry in the model table. */
export function connect(
  id: ProviderId,
  setup: ConnectionSetup,
  modelBaseUrl?: string,
  model = "",
): Connection {
  const provider = PROVIDERS[id];
  const { label } = provider;
  const settings = setup.setting("providers", providersSettingSchema)?.[id];
  const givenUrl = baseUrlOf(id, modelBaseUrl ?? settings?.baseUrl, setup.environment);
  const cloud = CLOUDS[id]?.({ ...setup, ...settings, baseUrl: givenUrl, model });
  const { baseUrl, key, missingKeys, keySource, secrets } = cloud
    ? { ...cloud, key: STAND_IN_KEY }
    : accessByKey(id, givenUrl, setup.environment);
  const queue = queueFor(`${id} ${baseUrl}`, settings?.concurrency ?? provider.concurrency);
  if (baseUrl) {
    const address = new URL(baseUrl);
    announceRoute(label, address, setup, cloud?.place ?? provider.places?.get(address.host));
  }

  function call<Result>(stage: StageHandle, work: () => Promise<Result>): Promise<Result> {
    const endWait = reportWait(stage.excludeWait);
    return queue.add(async () => {
      endWait();
      stage.signal.throwIfAborted();
      if (missingKeys.length === 0) return work();
      throw new CaseFailure("key", `${label} needs ${missingKeys[0]}. Set it, or add it to .env.`);
    });
  }

  const timeoutSeconds = settings?.timeoutSeconds ?? provider.timeoutSeconds;
  const service = createService({ label, keySource, secrets, timeoutSeconds }, setup);
  const send = cloud ? withCredentials(cloud, service) : service.send;
  const warnings = cloud?.warnings ?? [];
  const requestsPerMinute = settings?.requestsPerMinute;
  return { ...service, send, baseUrl, key, missingKeys, warnings, requestsPerMinute, call };
}
