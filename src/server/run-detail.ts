import { resolveComparator } from "../core/comparator.ts";
import { documentsOf, scoreValues } from "../report/document-scores.ts";
import { wasSeededBy } from "../report/run-warnings.ts";
import { type JobState, RunTally } from "../results/open-run.ts";
import { RunScorer } from "../results/run-scorer.ts";
import { mean } from "../stats/summary.ts";
import { jobKey, type RunSummary } from "../store/run-format.ts";
import { readRunMetadata } from "../store/run-store.ts";
import type { Workspace } from "../store/workspace.ts";
import type { RunProgress } from "./server-events.ts";

/** A line of `GET /run`. */
export interface RecentRun extends RunSummary {
  readonly progress: RunProgress;
}

export interface RunDetail {
  readonly run: RunSummary;
  readonly progress: RunProgress;
  /** Every planned case, with its first repeat once that has run. */
  readonly cases: readonly { readonly id: string; readonly job?: JobState | undefined }[];
  /** The primary score. Null while the run goes on, and if it has no labels. */
  readonly score: number | null;
  /** How many of the labels behind that score this pipeline drafted, which flatters it. */
  readonly seeded: number;
  readonly canCancel: boolean;
  readonly canResume: boolean;
}

const REMEMBERED_RUNS = 64;

const tallies = new Map<string, RunTally>();

/** A page asks again at every step of a run, and must not make the server read it all again. */
export function tallyOf(workspace: Workspace, run: RunSummary): RunTally {
  const key = `${workspace.directory}\n${run.id}`;
  const tally = tallies.get(key) ?? new RunTally(workspace, run);
  tallies.set(key, tally);
  const [oldest] = tallies.keys();
  if (oldest && tallies.size > REMEMBERED_RUNS) tallies.delete(oldest);
  tally.update();
  return tally;
}

async function primaryScore(
  workspace: Workspace,
  run: RunSummary,
): Promise<Pick<RunDetail, "score" | "seeded">> {
  const definition = await workspace.registry.getEval(run.eval);
  const comparator = resolveComparator(definition.comparators);
  const { cases } = new RunScorer(workspace, definition, { comparator, detail: "scores" }).score(
    run.id,
  );
  const values = scoreValues(documentsOf(cases).values(), definition.primaryScore);
  const seeded = new Set(cases.filter((one) => wasSeededBy(run, one)).map(({ caseId }) => caseId));
  return { score: values.length > 0 ? mean(values) : null, seeded: seeded.size };
}

export async function describeRun(
  workspace: Workspace,
  run: RunSummary,
): Promise<Omit<RunDetail, "canCancel">> {
  const { cases, origin } = readRunMetadata(workspace, run.id);
  const tally = tallyOf(workspace, run);
  const { progress } = tally;
  const isOver = run.status !== "running";
  return {
    run,
    progress,
    cases: cases.map(({ id }) => ({ id, job: tally.job(jobKey(id, 0)) })),
    ...(isOver ? await primaryScore(workspace, run) : { score: null, seeded: 0 }),
    canResume: isOver && origin === "run" && (run.status !== "complete" || progress.retriable > 0),
  };
}
