import type { Family } from "../design.ts";
import { commentedChain } from "./commented-chain.ts";
import { diagnosticChain } from "./diagnostic-chain.ts";
import { districtClinic } from "./district-clinic.ts";
import { practiceLaboratory } from "./practice-laboratory.ts";
import { referenceLaboratory } from "./reference-laboratory.ts";
import { townLaboratory } from "./town-laboratory.ts";

/**
 * Held out: measure a reader on these, and never develop one against them. Whoever works on a
 * reader should not open this folder, nor look at these reports or at the rows read from them.
 */
export const HELD_OUT_FAMILIES = {
  "held-out-1": townLaboratory,
  "held-out-2": practiceLaboratory,
  "held-out-3": referenceLaboratory,
  "held-out-4": diagnosticChain,
  "held-out-5": commentedChain,
  "held-out-6": districtClinic,
} satisfies Record<string, Family>;
