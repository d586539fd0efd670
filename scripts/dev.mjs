// Serves the web app from source: Vite updates the page, and the server restarts when it changes.
// Usage: npm run dev [-- WORKSPACE]. By default it is the demo's, which is made if it is not there.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer as createListener } from "node:net";
import { join, resolve } from "node:path";
import { createServer } from "vite";
import { root, runNode } from "./command.mjs";

const [given] = process.argv.slice(2);
const workspace = given ? resolve(process.env.INIT_CWD ?? "", given) : join(root, ".demo");
if (!given && !existsSync(workspace)) {
  runNode("scripts/build.mjs");
  runNode("dist/cli/bin.js", "demo", "--workspace", workspace);
}

async function freePort() {
  const listener = createListener();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** A browser reopens a stream of events that was cut, but not one that hangs or gets a 502. */
function passOnRestarts(proxy) {
  proxy.on("error", (_error, _request, response) => response.destroy());
  proxy.on("proxyRes", (reply, _request, response) => reply.on("error", () => response.destroy()));
}

const port = await freePort();
const watch = ["node_modules/tsx/dist/cli.mjs", "watch", "--clear-screen=false"];
const serve = ["src/cli/bin.ts", "serve", "--port", port, "--workspace", workspace];
// Its stdout would name its own address, where the page is the built one.
const server = spawn(process.execPath, [...watch, ...serve], {
  cwd: root,
  stdio: ["ignore", "ignore", "inherit"],
});
server.on("exit", (code) => process.exit(code ?? 1));
process.on("exit", () => server.kill());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());

const page = await createServer({
  logLevel: "info",
  clearScreen: false,
  server: {
    // The modules in src/ui/api/ have addresses under /api too.
    proxy: {
      "^/api/(?![\\w-]+\\.ts)": { target: `http://127.0.0.1:${port}`, configure: passOnRestarts },
    },
  },
});
await page.listen();
page.printUrls();
