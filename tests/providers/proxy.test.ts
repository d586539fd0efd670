import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import selfsigned from "selfsigned";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { Connection } from "../../src/langfuse/connection.ts";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { proxyFor } from "../../src/providers/http/proxy.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { startLoopback } from "../support/stand-ins/loopback.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";
import { ROWS } from "../support/toy-workspace.ts";

/** A reserved name that only the test's proxy knows, so nothing ever looks it up. */
const HOST = "pipeline.test";
const PASSWORD = "proxy-password-1";
const { cert, private: key } = selfsigned.generate([{ name: "commonName", value: HOST }], {
  keySize: 2048,
  algorithm: "sha256",
  extensions: [
    { name: "basicConstraints", cA: true },
    { name: "subjectAltName", altNames: [{ type: 2, value: HOST }] },
  ],
});

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

/** A company's proxy, which leads only to the test's own two servers. */
async function setUp() {
  const answer = (request, response) =>
    request.resume().on("end", () => response.end(JSON.stringify({ parameters: ROWS })));
  const securePort = await listen(createSecureServer({ cert, key }, answer));
  const plainPort = await listen(createServer(answer));
  const state = { seen: [], tunnel: "open" };
  const isKnown = ({ headers }) =>
    headers["proxy-authorization"] === `Basic ${btoa(`me:${PASSWORD}`)}`;
  const proxy = createServer((request, response) => {
    state.seen.push(request.url);
    if (!isKnown(request)) return response.writeHead(407).end();
    request.pipe(
      forward({ host: "127.0.0.1", port: plainPort, method: "POST" }, (reply) =>
        reply.pipe(response),
      ),
    );
  }).on("connect", (request, socket) => {
    state.seen.push(request.url);
    socket.on("error", () => {});
    onTestFinished(() => void socket.destroy());
    if (state.tunnel === "hangs") return;
    const status = !isKnown(request) ? 407 : state.tunnel === "open" ? 200 : 403;
    socket.write(`HTTP/1.1 ${status} So\r\n\r\n`);
    if (status !== 200) return socket.end();
    socket
      .pipe(connect(securePort, "127.0.0.1"))
      .on("error", () => {})
      .pipe(socket);
  });
  const address = `127.0.0.1:${await listen(proxy)}`;
  const cwd = temporaryDirectory({
    "company.pem": cert,
    "datasets/d/a.pdf": "%PDF",
    "datasets/d/a.truth.json": { parameters: ROWS },
  });
  const configure = ({ login = `me:${PASSWORD}@`, certificates = "company.pem" } = {}) =>
    writeFiles(cwd, {
      ".env": `HTTPS_PROXY=http://${login}${address}\nhttp_proxy=${login}${address}\nNODE_EXTRA_CA_CERTS=${certificates}`,
    });
  configure();
  const run = (url = `https://${HOST}/x`) =>
    cliIn(cwd)(`run --dataset d --strategy http:url=${url} --retries 0`);
  return { cwd, state, address, configure, run };
}

test("a run goes through the proxy of .env with its certificates, and says so", async () => {
  const { state, address, run } = await setUp();
  const secure = await run();
  expect(secure).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`through the proxy http://${address}.`),
  });
  expect(secure.stderr + secure.stdout).not.toContain(PASSWORD);
  expect((await run(`http://${HOST}/x`)).code).toBe(0);
  const direct = await run(await startLoopback(() => ({ body: { parameters: ROWS } })));
  expect(direct).toMatchObject({ code: 0, stderr: expect.not.stringContaining("proxy") });
  expect(state.seen).toEqual([`${HOST}:443`, `http://${HOST}/x`]);
});

test("what a proxy or a certificate stops is an outage with its remedy", async () => {
  const { state, configure, run } = await setUp();
  const failure = async (url?: string) => {
    const { code, stdout } = await run(url);
    expect(code).toBe(3);
    return stdout;
  };
  state.tunnel = "forbidden";
  expect(await failure()).toMatch(/did not connect to pipeline.test \(HTTP 403\).*NO_PROXY/);
  state.tunnel = "hangs";
  expect(await failure(`https://${HOST}/x,timeoutSeconds=0.1`)).toContain(
    "no whole answer in 0.1 s",
  );
  state.tunnel = "open";
  configure({ login: "" });
  expect(await failure()).toContain("USER:PASSWORD");
  expect(await failure(`http://${HOST}/x`)).toContain("USER:PASSWORD");
  configure({ certificates: "" });
  expect(await failure()).toContain("name their PEM file in NODE_EXTRA_CA_CERTS");
  configure({ certificates: "datasets/d/a.pdf" });
  expect(await run()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("holds no certificate"),
  });
});

test("Langfuse takes the same way, and other callers of fetch are left alone", async () => {
  const { cwd, state } = await setUp();
  const environment = {
    LANGFUSE_BASE_URL: `https://${HOST}`,
    LANGFUSE_PUBLIC_KEY: "p",
    LANGFUSE_SECRET_KEY: "s",
  };
  const notes = [];
  const langfuse = new Connection(await openWorkspace(cwd, { environment }), {
    onNote: (note) => notes.push(note),
  });
  const schema = z.object({ parameters: z.array(z.unknown()) });
  await langfuse.read(schema, (api, options) => api.projects.get(options));
  await langfuse.post(schema, "/scores", {});
  expect(state.seen).toEqual([`${HOST}:443`, `${HOST}:443`]);
  expect(notes.join()).toContain("Langfuse is reached through the proxy");
  expect(await (await fetch(await startLoopback(() => ({ body: "direct" })))).text()).toBe(
    "direct",
  );
});

test.each([
  ["https://api.corp.test", "", true],
  ["https://localhost:8080", "", false],
  ["https://app.localhost", "", false],
  ["https://127.8.0.1", "", false],
  ["https://[::1]:9", "", false],
  ["https://api.corp.test", "*", false],
  ["https://api.corp.test", "other.test, .corp.test", false],
  ["https://api.corp.test", "*.CORP.test", false],
  ["https://corp.test", "corp.test:443", false],
  ["https://corp.test:8443", "corp.test:443", true],
  ["https://notcorp.test", "corp.test", true],
  ["https://192.0.2.7", "192.0.2.0/24", false],
  ["https://192.0.2.7", "192.0.2.8,2.7,192.0.2.0/99,x/y", true],
  ["https://[2001:db8::1]", "2001:db8::/32", false],
])("%s with NO_PROXY=%s is proxied: %s", (url, NO_PROXY, isProxied) => {
  const proxy = proxyFor(new URL(url), { HTTPS_PROXY: "proxy.test:3128", NO_PROXY });
  expect(proxy?.origin).toBe(isProxied ? "http://proxy.test:3128" : undefined);
});
