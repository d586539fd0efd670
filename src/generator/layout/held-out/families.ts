import type { Family } from "../design.ts";

/**
 * Held out: measure a reader on these, and never develop one against them. Whoever works on a
 * reader should not open this folder, nor look at these reports or at the rows read from them.
 */
export const HELD_OUT_FAMILIES = {} satisfies Record<string, Family>;
