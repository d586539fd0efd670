import { useEffect, useMemo, useState } from "react";
import type { Comparator } from "../../core/comparator.ts";
import type { EvalScoring } from "../../core/eval.ts";
import { buildReport, type Report, secondOpinionOn } from "../../report/build-report.ts";
import type { ReportedEval } from "../../report/eval-description.ts";
import { heldOutIn, withHeldOutOpen } from "../../report/held-out.ts";
import { extraScoresUnder, withWrittenScores } from "../../report/html/extra-scores.ts";
import { type ReportData, unpackRuns } from "../../report/html/report-data.ts";
import { onSharedCases } from "../../report/leaderboard.ts";
import { rescoreRun, type ScoredRun } from "../../report/score-case.ts";
import { secondOpinionComparator, withSecondOpinion } from "../../report/second-opinion.ts";
import { rankDocuments } from "../../report/weak-spots.ts";

/** Long enough for the redraw to reach the screen first. */
const PAUSE_MS = 50;

export interface Scored {
  /** With its code, where the file has that. */
  readonly definition: ReportedEval;
  readonly report: Report;
  readonly runs: readonly ScoredRun[];
}

/** Scoring under a second comparator doubles the work, so it follows the redraw, a run at a time. */
function useSecondOpinion(scoring: EvalScoring | undefined, { report, runs }: Scored): Report {
  const [completed, setCompleted] = useState<{ from: Report; report: Report }>();
  useEffect(() => {
    const second = scoring && secondOpinionComparator(scoring, report.comparator);
    if (!scoring || !second || runs.length < 2) return;
    const shared = onSharedCases(runs).runs;
    const done: ScoredRun[] = [];
    const step = (): void => {
      const next = shared[done.length];
      if (next) {
        const rescored = rescoreRun(scoring, second, next, false);
        done.push(withSecondOpinion(next, rescored, scoring.primaryScore));
        timer = setTimeout(step);
        return;
      }
      const secondOpinion = secondOpinionOn(
        report.eval,
        report.comparator,
        done,
        report.leaderboard,
      );
      setCompleted({ from: report, report: { ...report, secondOpinion } });
    };
    let timer = setTimeout(step, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [scoring, report, runs]);
  return completed?.from === report ? completed.report : report;
}

/** Suspect labels and worst rows are slow to find, so they are left to the tabs that show them. */
function withoutVerdicts(run: ScoredRun): ScoredRun {
  return { ...run, cases: run.cases.map((scored) => ({ ...scored, verdicts: undefined })) };
}

/**
 * Scores with the same functions as the command line. Keeping thousands of verdicts slows a redraw,
 * so they are kept only when asked for.
 */
export function useReport(
  data: ReportData,
  scoring: EvalScoring | undefined,
  comparator: Comparator,
  keepsVerdicts: boolean,
  isHeldOutOpen: boolean,
): Scored {
  const stored = useMemo(
    () => withHeldOutOpen(unpackRuns(data), isHeldOutOpen),
    [data, isHeldOutOpen],
  );
  const scored = useMemo((): Scored => {
    const { shown, hidden } = extraScoresUnder(data, comparator);
    const runs = stored.map((run) =>
      scoring
        ? withWrittenScores(rescoreRun(scoring, comparator, run, keepsVerdicts), run, shown)
        : run,
    );
    const scores = Object.entries(data.eval.scores).filter(([name]) => !hidden.includes(name));
    const definition = { ...(scoring ?? data.eval), scores: Object.fromEntries(scores) };
    const bare = keepsVerdicts ? runs.map(withoutVerdicts) : runs;
    return {
      definition,
      runs,
      report: data.report
        ? { ...data.report, heldOut: heldOutIn(runs), documents: rankDocuments(definition, runs) }
        : buildReport(definition, comparator, bare, data.seed, data.warnings, data.sliceBy),
    };
  }, [data, stored, scoring, comparator, keepsVerdicts]);
  return { ...scored, report: useSecondOpinion(scoring, scored) };
}
