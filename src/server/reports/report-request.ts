import type { Context } from "hono";
import { z } from "zod";
import { type ComparatorChoice, resolveComparator } from "../../core/comparator.ts";
import { withHeldOutOpen } from "../../report/held-out.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import type { Scoring } from "../../results/open-run.ts";
import type { KeptDetail, ScoredRuns, ScoreKeeper } from "../../results/score-keeper.ts";
import type { RunSummary } from "../../store/run-format.ts";
import { listRuns } from "../../store/run-store.ts";
import type { Workspace } from "../../store/workspace.ts";
import { runWithId } from "../find-case.ts";
import { HttpError } from "../http-error.ts";

const SWITCH_PREFIX = "switch.";

export const boardSchema = z.object({ eval: z.string(), dataset: z.string() });
export type BoardQuery = z.infer<typeof boardSchema>;

/** For the routes that list cases, rows or errors. `ReportRequest` acts on it. */
export const heldOutQuery = { heldOut: z.stringbool().optional() };

export const pageSchema = z.coerce.number<string>().int().min(1);

/** One request to a route that scores runs, under the comparator that its query asks for. */
export class ReportRequest {
  readonly workspace: Workspace;
  readonly #keeper: ScoreKeeper;
  readonly #request: Context;

  constructor(workspace: Workspace, keeper: ScoreKeeper, request: Context) {
    this.workspace = workspace;
    this.#keeper = keeper;
    this.#request = request;
  }

  run(runId: string): RunSummary {
    return runWithId(this.workspace, runId);
  }

  /** The runs of one eval on one dataset, oldest first. */
  board({ eval: evalId, dataset }: BoardQuery): [RunSummary, ...RunSummary[]] {
    const [first, ...others] = listRuns(this.workspace).runs.filter(
      (run) => run.eval === evalId && run.datasetPath === dataset,
    );
    if (first) return [first, ...others];
    throw new HttpError(404, `There is no run of "${evalId}" on ${dataset}.`);
  }

  /** Fires when the browser no longer waits for the reply. */
  get signal(): AbortSignal {
    return this.#request.req.raw.signal;
  }

  get comparatorChoice(): ComparatorChoice {
    const { comparator: preset, ...others } = this.#request.req.query();
    const switches = Object.entries(others)
      .filter(([name]) => name.startsWith(SWITCH_PREFIX))
      .map(([name, value]) => [name.slice(SWITCH_PREFIX.length), value]);
    return { preset, switches: Object.fromEntries(switches) };
  }

  async scoring(evalId: string): Promise<Scoring> {
    const definition = await this.workspace.registry.getEval(evalId);
    return {
      definition,
      comparator: resolveComparator(definition.comparators, this.comparatorChoice),
    };
  }

  /** Held-out cases are closed unless the query has `heldOut=true`. */
  async score(
    runs: readonly RunSummary[],
    scoring: Scoring,
    detail: KeptDetail = "scores",
  ): Promise<ScoredRuns> {
    const scored = await this.#keeper.score(runs, scoring, detail, this.signal);
    const isOpen = heldOutQuery.heldOut.safeParse(this.#request.req.query("heldOut")).data === true;
    return { ...scored, runs: withHeldOutOpen(scored.runs, isOpen) };
  }

  async scoreOne(run: RunSummary, scoring: Scoring, detail?: KeptDetail): Promise<ScoredRun> {
    const { runs, problems } = await this.score([run], scoring, detail);
    if (runs[0]) return runs[0];
    throw new HttpError(422, `The run ${run.id} cannot be scored. ${problems.get(run.id)}`);
  }
}
