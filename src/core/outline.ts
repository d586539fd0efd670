import { z } from "zod";
import { boxSchema } from "./box.ts";

/** The shape of something on a page. It is drawn and never scored. */
const outlineSchema = z.object({
  label: z.string(),
  page: z.number(),
  bbox: boxSchema,
  /** Closed lines of `[x, y]` in fractions of the page, holes included. None if only the box is known. */
  rings: z.array(z.array(z.tuple([z.number(), z.number()]))),
});

export type Outline = z.infer<typeof outlineSchema>;

const withOutlinesSchema = z.object({ outlines: z.array(outlineSchema) });

/** Those that a pipeline's output has under `outlines`. */
export function outlinesOf(output: unknown): Outline[] {
  return withOutlinesSchema.safeParse(output).data?.outlines ?? [];
}
