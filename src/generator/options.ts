import { z } from "zod";
import { DOCUMENT_KINDS } from "../core/case-metadata.ts";
import { LIMITS } from "../core/limits.ts";
import { DAMAGES } from "./capture/severity.ts";
import { LAYOUT_NAMES } from "./layout/layout-names.ts";

export const RESULTS_PER_DOCUMENT = { least: 8, most: 35 } as const;

const MOST_PAGES = 100;
const MOST_PER_PAGE = LIMITS.rowsPerCase / MOST_PAGES;

function splitList(list: unknown): unknown[] {
  if (Array.isArray(list)) return list;
  return typeof list === "string"
    ? list
        .split(",")
        .map((item) => item.trim())
        .filter(Boolean)
    : [list];
}

/** Takes an array, or text with commas as it comes from a flag or a form. */
function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .preprocess(splitList, z.array(item))
    .transform((items) => [...new Set(items)])
    .default([]);
}

function oneOf<Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  return z.enum(names, { error: ({ input }) => `"${input}" is not one of ${names.join(", ")}` });
}

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const error = `expected a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int(error).min(least, error).max(most, error);
}

/** An empty list leaves the choice to the generator. */
export const generatorOptionsSchema = z.strictObject({
  kind: listOf(oneOf(DOCUMENT_KINDS)),
  severity: listOf(oneOf(DAMAGES)),
  layout: listOf(oneOf(LAYOUT_NAMES)),
  pages: listOf(wholeNumber(1, MOST_PAGES)),
  paramsPerPage: listOf(wholeNumber(1, MOST_PER_PAGE)),
  maxResults: wholeNumber(RESULTS_PER_DOCUMENT.least, 80).default(RESULTS_PER_DOCUMENT.most),
  sameReport: z.union([z.boolean(), z.stringbool()]).default(false),
});

export type GeneratorOptions = z.infer<typeof generatorOptionsSchema>;
