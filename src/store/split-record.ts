import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { validate } from "../core/validation.ts";
import { readJsonFile } from "./text-file.ts";

/*
 * The sides of a split are tags, but anyone may have used those words for something else. Only this
 * file makes a dataset a split one. It is hidden, so that no release takes it for a case.
 */

const splitRecordSchema = z.object({
  seed: z.number(),
  heldOutShare: z.number(),
  /** Runs from before then may have been looked at whole. */
  splitAt: z.string(),
  /** The cases that had their side as a tag before the split, and keep it when that is undone. */
  adopted: z.array(z.string()).default([]),
});

export type SplitRecord = z.infer<typeof splitRecordSchema>;

export function splitRecordPath(directory: string): string {
  return join(directory, ".split.json");
}

/** Undefined for a dataset that is not split. */
export function readSplitRecord(directory: string): SplitRecord | undefined {
  const path = splitRecordPath(directory);
  if (!existsSync(path)) return undefined;
  const remedy =
    'Mend the file, or delete it and run "recbench dataset split", which keeps each side.';
  return validate(splitRecordSchema, readJsonFile(path), path, remedy);
}
