import type { PairedRows } from "../../../core/paired-rows.ts";
import type { Bundle, CodedResult } from "../schema.ts";
import { judgeBundle } from "./judge-bundle.ts";

/** Each result with the Observation that stands for it. */
export function pairObservations(bundle: Bundle, expected: readonly CodedResult[]): PairedRows {
  const { results, observations, strays } = judgeBundle(bundle, expected);
  const pairs = expected.flatMap((truth, index) => {
    const [predicted, verdict] = [observations[index], results[index]];
    return predicted && verdict ? [{ truth, predicted, verdict }] : [];
  });
  return { pairs, missed: expected.filter((_, index) => !observations[index]), invented: strays };
}
