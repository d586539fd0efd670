import type { EvalScoring } from "../../core/eval.ts";
import { messageOf } from "../../core/input-error.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import { CurrentTruth, type TruthLookup } from "../../results/choose-truth.ts";
import { RunScorer, type ScoringOptions } from "../../results/run-scorer.ts";
import { fromStoredPath, type WorkspaceFolder } from "../../store/workspace.ts";

/** Takes a label that cannot be read for one that is gone, so that its snapshot is used. */
export class LenientTruth extends CurrentTruth {
  /** By case id. */
  readonly problems = new Map<string, string>();

  override lookUp(...wanted: Parameters<CurrentTruth["lookUp"]>): TruthLookup {
    try {
      const found = super.lookUp(...wanted);
      if (found.kind === "labelled") found.truth.read();
      return found;
    } catch (error) {
      this.problems.set(wanted[0].id, messageOf(error));
      return { kind: "unlabelled" };
    }
  }
}

/**
 * Where the command line stops at a broken label, a page must still show the other cases. This
 * reads every label, so it is only for a run that the plain scorer has refused.
 */
export class LenientScorer extends RunScorer {
  readonly #truth: LenientTruth;

  constructor(
    workspace: WorkspaceFolder,
    scoring: EvalScoring,
    options: ScoringOptions,
    datasetPath: string,
  ) {
    super(workspace, scoring, options);
    this.#truth = new LenientTruth(scoring, fromStoredPath(workspace, datasetPath));
  }

  override currentTruth(): CurrentTruth {
    return this.#truth;
  }

  override score(runId: string): ScoredRun {
    const scored = super.score(runId);
    return { ...scored, warnings: [...this.#truth.problems.values(), ...scored.warnings] };
  }
}
