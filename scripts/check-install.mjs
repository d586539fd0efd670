// Installs recbench into an empty folder, as a user would, and uses it there.
// Usage: node scripts/check-install.mjs [tarball|git]…, through npm. By default it does both.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./command.mjs";

const MOST_MEBIBYTES = 345;
const BIN = join("node_modules", "recognize-benchmark", "dist", "cli", "bin.js");

function node(cwd, ...args) {
  const stdio = ["ignore", "pipe", "inherit"];
  return execFileSync(process.execPath, args, { cwd, stdio, encoding: "utf8", maxBuffer: 1e8 });
}

function npm(cwd, ...args) {
  return node(cwd, process.env.npm_execpath, ...args);
}

const SOURCES = {
  tarball(scratch) {
    npm(root, "pack", "--loglevel=error", "--pack-destination", scratch);
    return join(
      scratch,
      readdirSync(scratch).find((name) => name.endsWith(".tgz")),
    );
  },
  /** What is committed, which npm must build itself. */
  git: () => `git+${pathToFileURL(root).href}`,
};

function checkDemo(folder) {
  assert.ok(existsSync(join(folder, "node_modules", ".bin", "recbench")), "the command is linked");
  const { runs } = JSON.parse(node(folder, BIN, "demo", "--json"));
  assert.ok(
    runs.find(({ strategy }) => strategy === "local").scores.composite > 0.5,
    "local reads the demo",
  );
  assert.ok(existsSync(join(folder, "report.html")), "the demo writes its report");
  const asked = node(folder, BIN, "duel", "champion", "challenger", "--questions", "1");
  assert.equal(JSON.parse(asked).questions.length, 1, "the demo leaves a duel");
}

async function checkServer(folder) {
  const server = spawn(process.execPath, [BIN, "serve", "--port", "0"], { cwd: folder });
  try {
    const address = await new Promise((resolve, reject) => {
      const look = (text) => {
        const [found] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(text)) ?? [];
        if (found) resolve(found);
      };
      server.stdout.on("data", look);
      server.stderr.on("data", look);
      server.on("exit", (code) => reject(new Error(`serve exited ${code}`)));
    });
    const page = await (await fetch(address)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], address));
    assert.match(script.headers.get("content-type"), /javascript/, "the built UI is served");
  } finally {
    server.kill();
  }
}

function checkTypedConfig(folder) {
  cpSync(join(root, "examples", "specimen-eval.config.ts"), join(folder, "recbench.config.ts"));
  const evals = JSON.parse(node(folder, BIN, "list", "evals", "--json"));
  assert.ok(
    evals.some(({ id }) => id === "specimen"),
    "the config is loaded",
  );
  // The directive fails the check if the library's types have silently become `any`.
  const misuse = `import { defineConfig } from "recognize-benchmark";
// @ts-expect-error
defineConfig({ weights: "heavy" });`;
  writeFileSync(join(folder, "misuse.ts"), misuse);
  cpSync(join(root, "examples", "program.ts"), join(folder, "program.ts"));
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  const compiler = join(root, "node_modules", "typescript", "bin", "tsc");
  node(folder, compiler, ...flags, "recbench.config.ts", "program.ts", "misuse.ts");
}

/** The bytes of the files, so that the figure is the same on any file system. */
function installedMebibytes(folder) {
  const entries = readdirSync(join(folder, "node_modules"), {
    recursive: true,
    withFileTypes: true,
  });
  const sizes = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => statSync(join(parentPath, name)).size);
  return Math.ceil(sizes.reduce((total, size) => total + size) / 2 ** 20);
}

const chosen = process.argv.slice(2);
for (const source of chosen.length > 0 ? chosen : Object.keys(SOURCES)) {
  const scratch = mkdtempSync(join(tmpdir(), "recbench-install-"));
  try {
    const folder = join(scratch, "my project");
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
    npm(folder, "install", "--prefer-offline", "--loglevel=error", SOURCES[source](scratch));
    const size = installedMebibytes(folder);
    assert.ok(size < MOST_MEBIBYTES, `the install takes ${size} MiB`);
    checkDemo(folder);
    await checkServer(folder);
    checkTypedConfig(folder);
    console.log(
      `Installed from ${source}, in ${size} MiB: the demo, the server and a typed config work.`,
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
