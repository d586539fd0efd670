import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../src/store/package-files.ts";

function changedAt(path: string) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

const checked = new Set<string>();

/** Throws if a test of this built file would not be a test of today's source. */
export function requireFreshBuild(file: string) {
  if (checked.has(file)) return;
  const builtAt = changedAt(packageFile(file));
  if (builtAt === 0) throw new Error(`${file} is not built. Run "npm run build".`);
  const source = packageFile("src");
  // Folders count too, since that is where a deletion shows.
  const newer = readdirSync(source, { recursive: true, encoding: "utf8" })
    .reverse()
    .find((name) => changedAt(join(source, name)) > builtAt);
  if (newer) throw new Error(`${file} is older than src/${newer}. Run "npm run build".`);
  checked.add(file);
}
