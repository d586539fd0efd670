import { Hono, type MiddlewareHandler } from "hono";
import { loopbackHostOnly, requireToken, sameOriginOnly, securityHeaders } from "./guards.ts";
import { HttpError, statusOf } from "./http-error.ts";
import { apiRoutes } from "./routes/api.ts";
import { builtUiRoutes } from "./routes/built-ui.ts";
import type { ServerContext } from "./server-context.ts";

function guardJsonReplies({ outgoing }: ServerContext): MiddlewareHandler {
  return async (request, next) => {
    await next();
    if (!request.res.headers.get("content-type")?.startsWith("application/json")) return;
    request.res = new Response(outgoing(await request.res.text()), request.res);
    request.res.headers.delete("content-length");
    request.res.headers.set("cache-control", "no-store");
  };
}

/** Without a token, the app answers only under a loopback name. */
export function createApp(context: ServerContext, token?: string): Hono {
  const app = new Hono();
  app.use(securityHeaders, guardJsonReplies(context));
  app.use(sameOriginOnly, token === undefined ? loopbackHostOnly : requireToken(token));
  app.route("/api", apiRoutes(context));
  app.all("/api/*", ({ req }) => {
    throw new HttpError(404, `The API has no ${req.method} ${req.path}. See docs/api.md.`);
  });
  app.route("/", builtUiRoutes());
  app.onError((error, request) => request.json({ error: error.message }, statusOf(error)));
  return app;
}
