import { z } from "zod";

const fraction = z.number().min(0).max(1);

/** A part of a page that a masked export shows whole, in the fractions of a box. */
export const keepAreaSchema = z.object({
  page: z.number().int().min(1),
  x: fraction,
  y: fraction,
  width: fraction,
  height: fraction,
});

export type KeepArea = z.infer<typeof keepAreaSchema>;

/** They are a case's metadata, so they enter no score and no hash of its truth. */
export const keepAreasSchema = z.object({ keepAreas: z.array(keepAreaSchema).default([]) });
