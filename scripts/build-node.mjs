// Bundles the command, the library and the workers. Node takes over a millisecond to load each
// module, and a command needs some 300. What is imported on demand still loads on demand.
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root } from "./command.mjs";

const source = join(root, "src");

function entryModulesIn(file) {
  const calls = readFileSync(join(source, file), "utf8").matchAll(/entryModule\("([^"]+)"\)/g);
  return Array.from(calls, ([, path]) => path);
}

const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
// The tests call `cli/main` many times in one process.
const entries = ["cli/bin", "cli/main", "index", ...files.flatMap(entryModulesIn)];

await build({
  root,
  configFile: false,
  logLevel: "warn",
  // Every command needs zod, which alone is 95 modules. The providers' SDKs would add 38 MB of maps,
  // sources and manuals to an install. Other packages stay in node_modules.
  ssr: {
    noExternal: [
      "zod",
      "diff",
      "protobufjs",
      "long",
      /^@ai-sdk\//,
      /^@smithy\//,
      "eventsource-parser",
      "tslib",
      "@pydantic/genai-prices",
    ],
  },
  build: {
    ssr: true,
    target: "node20",
    emptyOutDir: false,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: Object.fromEntries(entries.map((path) => [path, join(source, `${path}.ts`)])),
      output: { chunkFileNames: "chunks/[name]-[hash].js" },
    },
  },
});
chmodSync(join(root, "dist/cli/bin.js"), 0o755);
