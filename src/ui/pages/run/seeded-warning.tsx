import type { ReactNode } from "react";
import { wasSeededBy } from "../../../report/run-warnings.ts";
import { count } from "../../../report/wording.ts";
import type { Judgement } from "../../../server/case-output.ts";
import type { RunSummary } from "../../../store/run-format.ts";
import { useCaseLabel } from "../../api/cases.ts";

/** A label that began as a pipeline's answer keeps those of its mistakes that nobody noticed. */
export function SeededWarning({ labels }: { readonly labels: number }): ReactNode {
  if (labels === 0) return null;
  return (
    <p className="notice warn">
      This pipeline drafted {count(labels, "label")} that it is scored on, which flatters it.
    </p>
  );
}

interface SeededCaseProps {
  readonly run: RunSummary;
  readonly judgement: Judgement;
}

export function SeededCaseWarning({ run, judgement }: SeededCaseProps): ReactNode {
  const { dataset, caseId } = judgement;
  // The run's own dataset may lie outside the workspace, where no name leads to it.
  const owner = dataset === run.dataset ? { runId: run.id } : { dataset };
  const label = useCaseLabel({ ...owner, caseId }).data?.label;
  return <SeededWarning labels={label && wasSeededBy(run, label) ? 1 : 0} />;
}
