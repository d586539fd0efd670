import type { StageRecord } from "./stage.ts";

/**
 * How much of an answer was not made for it alone.
 * - `replayed`: all of it is from the cache, and nothing was called.
 * - `partly`: some is from the cache, such as the OCR, and the rest was called afresh.
 * - `shared`: all is fresh, and some was made once for several strategies or repeats.
 */
export type Reuse = "replayed" | "partly" | "shared";

export const REUSE_WORDING: Readonly<Record<Reuse, { label: string; meaning: string }>> = {
  replayed: { label: "cached", meaning: "nothing was called" },
  partly: {
    label: "partly cached",
    meaning: "some stages or repeats came from the cache, and the rest were called afresh",
  },
  shared: {
    label: "shared",
    meaning: "called afresh, but once for several strategies or repeats",
  },
};

export function reuseOf(
  stages: readonly Pick<StageRecord, "cached" | "shared">[],
): Reuse | undefined {
  const replayed = stages.filter(({ cached, shared }) => cached && !shared).length;
  if (replayed > 0) return replayed === stages.length ? "replayed" : "partly";
  return stages.some(({ shared }) => shared) ? "shared" : undefined;
}
