import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isRecord } from "../core/canonical-json.ts";
import { unlessBroken } from "../core/input-error.ts";
import { readJsonFile } from "./text-file.ts";

const OUR_ID = /^\d{8}-\d{6}-.*-[0-9a-f]{6}$/;
const OUR_KEYS = ["formatVersion", "evalVersion", "strategyIds"];

/**
 * Whether a folder in `results/` is another tool's. It must show a sign of that, since a damaged
 * run of ours that went unseen would let an older one pass the gate in its place.
 */
export function isForeignRun(directory: string): boolean {
  if (OUR_ID.test(basename(directory))) return false;
  const has = (name: string): boolean => existsSync(join(directory, name));
  if (has("raw-results.json") && !has("raw-results.jsonl")) return true;
  const metadata = unlessBroken(() => readJsonFile(join(directory, "metadata.json")));
  const keys = isRecord(metadata) ? Object.keys(metadata) : [];
  return keys.length > 0 && !keys.some((key) => OUR_KEYS.includes(key));
}
