import type { Family } from "../design.ts";
import { form } from "./form.ts";
import { gauges } from "./gauges.ts";
import { letter } from "./letter.ts";
import { log } from "./log.ts";
import { stacked } from "./stacked.ts";
import { twoUnits } from "./two-units.ts";

/**
 * Held out: measure a reader on these, and never develop one against them. Whoever works on a
 * reader should not open this folder, nor look at these reports or at the rows read from them.
 */
export const HELD_OUT_FAMILIES = {
  "held-out-1": stacked,
  "held-out-2": twoUnits,
  "held-out-3": form,
  "held-out-4": log,
  "held-out-5": letter,
  "held-out-6": gauges,
} satisfies Record<string, Family>;
