import { causeFromReason, type Fault } from "../../../core/fault.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { refineRowFaults } from "../../recognition/scoring/row-faults.ts";

const AT_RECOGNITION = "lost-at-recognition";
/** Recognition shows them, and no step is judged by them. */
const UNSCORED_FIELDS = ["flag", "date"];

function isOfRecognition({ verdict: { outcome, errorKinds } }: Fault): boolean {
  return outcome === "out-of-scope" || errorKinds?.includes(AT_RECOGNITION) === true;
}

/** The field `observation` holds what is wrong with the bundle, and no answer to compare. */
function ofLaterStep(fault: Fault): Fault {
  const reason = fault.field === "observation" && fault.verdict.fields.observation?.actual;
  return reason ? { ...fault, reason, cause: causeFromReason(reason) } : fault;
}

export function refineChainFaults(faults: readonly Fault[], verdicts: readonly Verdict[]): Fault[] {
  const misread = refineRowFaults(faults.filter(isOfRecognition), verdicts);
  const lostLater = faults.filter(
    (fault) => !isOfRecognition(fault) && !UNSCORED_FIELDS.includes(fault.field ?? ""),
  );
  return [
    ...misread.map((fault) => ({
      ...fault,
      kinds: [...new Set([...fault.kinds, AT_RECOGNITION])],
    })),
    ...lostLater.map(ofLaterStep),
  ];
}
