import { resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/input-error.ts";
import type { StrategySetup } from "../../core/strategy.ts";
import { validate } from "../../core/validation.ts";
import { readJsonFile } from "../../store/text-file.ts";
import { tryParseJson } from "../reply-text.ts";
import { type FieldMapping, fieldMappingSchema } from "./field-mapping.ts";

/** The config's `fieldMappings` section, by name. */
export const fieldMappingsSettingSchema = z.record(z.string(), fieldMappingSchema);

/** `file:PATH`, `rows=items,name=test.label`, JSON, a name in the config, or the mapping itself. */
export const mappingOptionSchema = z.union([z.string(), z.record(z.string(), z.unknown())]);

/** A plus counts only before the next field, since a path may hold one. */
const BETWEEN_PAIRS = /[,;]|\+(?=\s*[\w.]+\s*=)/;

function parsePairs(text: string): Record<string, string> {
  const pairs = text.split(BETWEEN_PAIRS).filter((pair) => pair.trim() !== "");
  return Object.fromEntries(
    pairs.map((pair) => {
      const [field = "", ...path] = pair.split("=");
      return [field.trim(), path.join("=").trim()];
    }),
  );
}

export function resolveFieldMapping(
  given: z.infer<typeof mappingOptionSchema>,
  setup: Pick<StrategySetup, "workspaceDirectory" | "setting">,
): FieldMapping {
  const source = "The field mapping";
  if (typeof given !== "string") return validate(fieldMappingSchema, given, source);
  if (given.startsWith("file:")) {
    const path = resolve(setup.workspaceDirectory, given.slice("file:".length));
    return validate(fieldMappingSchema, readJsonFile(path), path);
  }
  if (given.startsWith("{")) return validate(fieldMappingSchema, tryParseJson(given), source);
  if (given.includes("=")) return validate(fieldMappingSchema, parsePairs(given), source);
  const named = setup.setting("fieldMappings", fieldMappingsSettingSchema) ?? {};
  const mapping = Object.hasOwn(named, given) ? named[given] : undefined;
  if (mapping) return mapping;
  throw new InputError(
    `The config has no field mapping "${given}". Add it to fieldMappings, or give file:PATH ` +
      "or pairs such as rows=results,name=test.label.",
  );
}
