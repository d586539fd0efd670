import { randomBytes } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { DEFAULT_PORT } from "../core/default-port.ts";
import { InputError, messageOf } from "../core/input-error.ts";
import { ScoreKeeper } from "../results/score-keeper.ts";
import type { Workspace } from "../store/workspace.ts";
import { createApp } from "./app.ts";
import { EventHub } from "./event-hub.ts";
import { isLoopback } from "./guards.ts";
import { outgoingJson } from "./outgoing-json.ts";

const PORTS_TRIED = 20;
const SHORTEST_TOKEN = 16;

export interface ServerOptions {
  readonly host?: string | undefined;
  /** 0 takes any free port. Left out, it is the first free one from the default on. */
  readonly port?: number | undefined;
}

export interface RunningServer {
  /** With no trailing slash. */
  readonly url: string;
  readonly token: string | undefined;
  /** Stops the runs in progress, which can be resumed, and then the server. */
  close(): Promise<void>;
}

function chooseToken({ environment }: Workspace, host: string): string | undefined {
  const given = environment.RECBENCH_TOKEN;
  if (given === undefined)
    return isLoopback(host) ? undefined : randomBytes(24).toString("base64url");
  if (given.length >= SHORTEST_TOKEN) return given;
  throw new InputError(
    `RECBENCH_TOKEN is too short. Give it ${SHORTEST_TOKEN} characters or more.`,
  );
}

async function listen(server: Server, host: string, port: number, spare: number): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    if (isTaken && spare > 0) return listen(server, host, port + 1, spare - 1);
    throw new InputError(
      isTaken
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}. Check --host and --port.`,
    );
  }
}

export async function startServer(
  workspace: Workspace,
  options: ServerOptions = {},
): Promise<RunningServer> {
  const host = options.host || "127.0.0.1";
  const token = chooseToken(workspace, host);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const background = new Set<Promise<unknown>>();
  function track(work: Promise<unknown>): void {
    const forget = (): boolean => background.delete(work);
    background.add(work);
    work.then(forget, forget);
  }
  const context = {
    workspace,
    events: new EventHub(workspace),
    keeper: new ScoreKeeper(workspace),
    outgoing: outgoingJson(workspace),
    signal: stopping.signal,
    track,
  };
  const app = createApp(context, token);
  // The adapter would otherwise replace the global Request and Response, which providers use too.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await listen(
    server,
    host,
    options.port ?? DEFAULT_PORT,
    options.port === undefined ? PORTS_TRIED : 0,
  );
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${port}`,
    token,
    async close() {
      stopping.abort();
      server.close();
      server.closeAllConnections();
      await Promise.allSettled(background);
    },
  };
}
