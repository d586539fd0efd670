import { z } from "zod";
import { noEffect } from "../../core/no-effect.ts";
import { type Excerpt, excerptOf } from "../../decide/excerpt.ts";
import { buildReport, type Report } from "../../report/build-report.ts";
import { type HeldOutCases, heldOutIn } from "../../report/held-out.ts";
import { describeKinship } from "../../report/kinship.ts";
import { poolRepeats } from "../../report/pool-repeats.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import { secondOpinionComparator, withSecondOpinion } from "../../report/second-opinion.ts";
import { hearRuns, type SuspectLabel } from "../../report/suspect-labels.ts";
import { chooseBoardRuns, describeLeftOut } from "../../results/board-runs.ts";
import type { Scoring } from "../../results/open-run.ts";
import { kinshipWarnings, withOrigins } from "../../results/run-origins.ts";
import { withTuning } from "../../results/run-tuning.ts";
import type { RunSummary } from "../../store/run-format.ts";
import type { ReportRequest } from "./report-request.ts";
import { type BoardQuery, boardSchema, heldOutQuery } from "./report-request.ts";
import { type RunChoice, runChoices } from "./run-choices.ts";

const MOST_RUNS = 24;
const MOST_DOCUMENTS = 200;
const MOST_SUSPECTS = 200;

export const leaderboardSchema = boardSchema.extend({
  ...heldOutQuery,
  runs: z.string().optional(),
  experiment: z.string().optional(),
});
type LeaderboardQuery = z.infer<typeof leaderboardSchema>;

function chooseRuns(
  request: ReportRequest,
  board: readonly RunSummary[],
  { runs: ids, experiment }: LeaderboardQuery,
): { runs: RunSummary[]; warnings: string[] } {
  if (experiment !== undefined) {
    const runs = board.filter(
      (run) => run.experiment?.execution === experiment && run.status !== "running",
    );
    const warnings = [
      ...noEffect({ "The choice of runs": ids || undefined }, "an experiment is ranked"),
      ...(runs.length > 0 ? [] : [`The experiment ${experiment} has no finished run here.`]),
    ];
    return { runs, warnings };
  }
  const absent = (ids ? ids.split(",") : []).filter((id) => !board.some((run) => run.id === id));
  const wanted = ids
    ? { runs: board.filter(({ id }) => ids.split(",").includes(id)), leftOut: [] }
    : chooseBoardRuns(request.workspace, board);
  const remedy = "Tick runs in History to rank others.";
  const tooMany = `Only the latest ${MOST_RUNS} of ${wanted.runs.length} are ranked. ${remedy}`;
  return {
    runs: wanted.runs.slice(-MOST_RUNS),
    warnings: [
      ...absent.map((id) => `The run ${id} is left out. It was deleted, or is of another board.`),
      ...describeLeftOut(wanted, remedy),
      ...(wanted.runs.length > MOST_RUNS ? [tooMany] : []),
    ],
  };
}

async function withSecondOpinions(
  request: ReportRequest,
  scoring: Scoring,
  runs: readonly ScoredRun[],
): Promise<readonly ScoredRun[]> {
  const { definition } = scoring;
  const comparator = secondOpinionComparator(definition, scoring.comparator);
  if (!comparator || runs.length < 2) return runs;
  const summaries = runs.map(({ run }) => run);
  const second = await request.score(summaries, { definition, comparator });
  return runs.map((scored) => {
    const twin = second.runs.find(({ run }) => run.id === scored.run.id);
    return withSecondOpinion(scored, twin, definition.primaryScore);
  });
}

/** The report of `recbench report`, less whatever needs verdicts or grows with the dataset. */
export async function boardReport(
  request: ReportRequest,
  query: LeaderboardQuery,
): Promise<Report> {
  const board = request.board(query);
  const scoring = await request.scoring(board[0].eval);
  const chosen = chooseRuns(request, board, query);
  const { runs, problems } = await request.score(chosen.runs, scoring);
  const judged = withTuning(
    request.workspace,
    await withSecondOpinions(request, scoring, runs),
    board,
  );
  const isPooled = query.experiment !== undefined;
  const report = buildReport(
    scoring.definition,
    scoring.comparator,
    isPooled ? poolRepeats(judged) : judged,
  );
  return {
    ...report,
    runs: report.runs.map((run) => ({ ...run, items: [] })),
    documents: report.documents.slice(0, MOST_DOCUMENTS),
    warnings: [
      ...[...problems].map(([id, problem]) => `The run ${id} is left out. ${problem}`),
      ...chosen.warnings,
      ...report.warnings,
    ],
  };
}

export interface SuspectQueue extends Excerpt<SuspectLabel> {
  readonly runs: readonly RunChoice[];
  /** Which runs were taken as one voice, in sentences. */
  readonly kinship: readonly string[];
  readonly heldOut: HeldOutCases | null;
  /** Which runs have no vote. */
  readonly warnings: readonly string[];
}

export async function suspectQueue(
  request: ReportRequest,
  query: BoardQuery,
): Promise<SuspectQueue> {
  const board = request.board(query);
  const chosen = chooseBoardRuns(request.workspace, board);
  const voters = chosen.runs.slice(-MOST_RUNS);
  const scoring = await request.scoring(board[0].eval);
  const { runs } = await request.score(voters.length > 1 ? voters : [], scoring, "errors");
  const { suspectLabels, kinship } = hearRuns(withOrigins(request.workspace, runs));
  const choices = runChoices(voters, []);
  return {
    ...excerptOf(suspectLabels, MOST_SUSPECTS),
    runs: choices,
    heldOut: heldOutIn(runs),
    kinship: describeKinship(kinship, choices),
    warnings: [
      ...describeLeftOut(chosen, "Only the ranked runs vote."),
      ...kinshipWarnings(request.workspace),
    ],
  };
}
