import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import type { ServerContext } from "../server-context.ts";

const RECONNECT_MS = 1000;

export function eventRoutes({ events, outgoing }: ServerContext) {
  return new Hono().get("/events", (request) =>
    streamSSE(request, async (stream) => {
      const unsubscribe = events.subscribe((event) => {
        void stream.writeSSE({ data: outgoing(JSON.stringify(event)), retry: RECONNECT_MS });
      });
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      unsubscribe();
    }),
  );
}
