import type { ReactNode } from "react";
import type { EvalDescription } from "../../../report/eval-description.ts";
import type { CaseReview } from "../../../server/reports/case-review.ts";
import type { Address } from "../../api/reports.ts";
import type { CaseTarget, LabelFixer } from "./use-label-fix.ts";
import type { Step } from "./use-step-keys.ts";

export interface CaseViewProps {
  readonly definition: EvalDescription;
  readonly target: CaseTarget;
  readonly repeats: number;
  readonly repeat: number;
  /** The key of the verdict to select at first. */
  readonly row: string | undefined;
  readonly address: Address;
  readonly fixer: LabelFixer;
  readonly step: Step;
  /** Stands between the heading and the case. */
  readonly banner?: (reviewed: ReviewedCaseProps) => ReactNode;
}

export interface ReviewedCaseProps extends CaseViewProps {
  readonly review: CaseReview;
  /** The review is still that of the last repeat or comparator, so nothing may be settled on it. */
  readonly isStale: boolean;
}
