import { z } from "zod";
import { isRecord } from "../../../core/canonical-json.ts";
import { type Outline, outlinesOf } from "../../../core/outline.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import {
  askedNativeBox,
  askedRowSchema,
  modelRowSchema,
  nativeBoxSchema,
  onTruePages,
  optionalText,
  rowsOf,
} from "./shapes/model-row.ts";
import { defineVisionShape } from "./shapes/vision-shape.ts";
import { traceMask } from "./trace-mask.ts";

/** These make better masks without thinking. Gemini 2.5 Pro cannot turn it off. */
const THINKS_NEEDLESSLY = /\/gemini-2\.5-flash/;

/** A list, as in Google's guide. No provider enforces one, which leaves either form of mask free. */
const askedSchema = z.array(
  askedRowSchema.partial().extend({
    label: z.string(),
    box_2d: askedNativeBox,
    mask: z.union([z.string(), z.array(z.array(z.number().int()))]),
  }),
);

const segmentSchema = modelRowSchema.partial().extend({
  name: optionalText,
  label: optionalText,
  box_2d: nativeBoxSchema,
  mask: z
    .union([z.string(), z.array(z.tuple([z.number(), z.number()]))])
    .optional()
    .catch(undefined),
});

/** Some models wrap the list in an object, or split it into regions and rows. */
function unwrap(reply: unknown): unknown {
  const lists = isRecord(reply) ? Object.values(reply).filter(Array.isArray) : [];
  return lists.length > 0 ? lists.flat() : reply;
}

const shape = defineVisionShape({
  id: "vision-segmentation",
  description: "Page images to Gemini, which outlines each region and row with a mask",
  defaults: { model: "google/gemini-3.8-flash", pagesPerBatch: 1 },
  askedSchema,
  replySchema: z.preprocess(unwrap, rowsOf(segmentSchema)),
  outputTokensPerPage: 4_000,
  async toResults(segments, pages) {
    const parameters: ResultRow[] = [];
    const outlines: Outline[] = [];
    for (const { label, mask, box_2d: bbox, name, value, ...row } of onTruePages(segments, pages)) {
      const isRow = name !== undefined || Boolean(value);
      const title = name ?? label ?? "";
      if (isRow) parameters.push({ name: title, value: value ?? null, ...row, bbox });
      if (bbox)
        outlines.push({ label: title, page: row.page, bbox, rings: await traceMask(mask, bbox) });
    }
    return { parameters, outlines };
  },
  finish(merged, context) {
    if (outlinesOf(merged).some(({ rings }) => rings.length === 0)) {
      context.warn(
        "Some masks are missing or unreadable, so their boxes are drawn. Gemini 3 Pro and 3 Flash give no pixel masks.",
      );
    }
    return merged;
  },
});

export const visionSegmentation: typeof shape = {
  ...shape,
  prepare(options, setup) {
    const reasoning = options.reasoning ?? (THINKS_NEEDLESSLY.test(options.model) ? 0 : undefined);
    return shape.prepare({ ...options, reasoning }, setup);
  },
};
