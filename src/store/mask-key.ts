import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { validate } from "../core/validation.ts";
import { FORMAT_VERSION, refuseNewerFormat } from "./format-version.ts";
import { readJsonFile } from "./text-file.ts";
import { withLabelLock } from "./truth-file.ts";
import { writeJsonFile } from "./write-file.ts";

export const PSEUDONYM = /case-[0-9a-f]{12}/;

const keySchema = z.object({
  cases: z.array(
    z.object({
      caseId: z.string(),
      maskedId: z.string().regex(new RegExp(`^${PSEUDONYM.source}$`)),
    }),
  ),
});

/** In the dataset that was masked, which already holds all that the key reveals. */
export function maskKeyPath(datasetDirectory: string): string {
  return join(datasetDirectory, ".mask-key.json");
}

function readKey(path: string): Map<string, string> {
  if (!existsSync(path)) return new Map();
  const content = readJsonFile(path);
  refuseNewerFormat(content, path);
  const { cases } = validate(keySchema, content, path, "Mend the file, or delete it for new ids.");
  return new Map(cases.map(({ caseId, maskedId }) => [caseId, maskedId]));
}

function writeKey(path: string, key: ReadonlyMap<string, string>): void {
  const cases = [...key].map(([caseId, maskedId]) => ({ caseId, maskedId }));
  writeJsonFile(path, { formatVersion: FORMAT_VERSION, cases });
}

/** Random, so that no guess at a name can be tested. A case keeps its own from one export to the next. */
export function assignPseudonyms(
  datasetDirectory: string,
  caseIds: readonly string[],
): Promise<ReadonlyMap<string, string>> {
  const path = maskKeyPath(datasetDirectory);
  return withLabelLock(datasetDirectory, () => {
    const key = readKey(path);
    const fresh = caseIds.filter((id) => !key.has(id));
    for (const id of fresh) key.set(id, `case-${randomBytes(6).toString("hex")}`);
    if (fresh.length > 0) writeKey(path, key);
    return key;
  });
}

/** Call it while holding the label lock. */
export function forgetPseudonyms(datasetDirectory: string, caseIds: readonly string[]): void {
  const path = maskKeyPath(datasetDirectory);
  const key = readKey(path);
  if (caseIds.filter((id) => key.delete(id)).length > 0) writeKey(path, key);
}
