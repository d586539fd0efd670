import { z } from "zod";
import { canonicalJson } from "../core/canonical-json.ts";
import { InputError } from "../core/input-error.ts";
import { formatStrategySpec, parseStrategySpec } from "../core/strategy-spec.ts";
import { validate } from "../core/validation.ts";
import type { RunnableCascade } from "../decide/cascade/cascade-section.ts";
import {
  type Cascade,
  type CascadeOptions,
  type CascadeRuns,
  planCascade,
} from "../decide/cascade/plan-cascade.ts";
import { agreementWith } from "../evals/shared/read-signals.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { count, formatShare } from "../report/wording.ts";
import { findRun } from "../results/find-run.ts";
import { boardRunsOn, loadRuns } from "../results/load-report.ts";
import { listRuns, readRunMetadata } from "../store/run-store.ts";
import { datasetsDirectory, fromStoredPath, type Workspace } from "../store/workspace.ts";
import type { Warned } from "./load-analyses.ts";
import { loadSignals, type SignalOptions } from "./load-signals.ts";

const shareSchema = z.number().min(0).max(1).optional();
const limitsSchema = z.object({ maxDrop: shareSchema, maxShare: shareSchema });

/** Undefined for predictions that were made elsewhere. */
function specOf(workspace: Workspace, { run }: ScoredRun): string | undefined {
  const { origin, strategy, extraOptions = {} } = readRunMetadata(workspace, run.id);
  if (origin === "score") return undefined;
  const { id, options } = parseStrategySpec(strategy);
  const extra = Object.entries(extraOptions).map(([name, value]) => [
    name,
    typeof value === "string" ? value : canonicalJson(value),
  ]);
  return formatStrategySpec({ id, options: { ...options, ...Object.fromEntries(extra) } });
}

/** Names and options are users' text, which a shell must not act on. */
function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function howToRun(
  workspace: Workspace,
  runs: CascadeRuns,
  { signal, chosen: { threshold } }: Cascade,
): Pick<RunnableCascade, "spec" | "command"> & Warned {
  if (threshold === null) return { spec: null, command: null, warnings: [] };
  const warnings = new Set<string>();
  const member = (scored: ScoredRun): string => {
    const spec = specOf(workspace, scored);
    const name = scored.run.name ?? scored.run.strategy;
    if (!spec) {
      warnings.add(
        `The run ${name} was scored from files. To run the cascade, put that pipeline's strategy in the place of its name.`,
      );
    }
    return spec ?? name;
  };
  const options = {
    cheap: member(runs.cheap),
    costly: member(runs.costly),
    signal: runs.other ? agreementWith(member(runs.other)) : signal,
    threshold: String(threshold),
  };
  const spec = formatStrategySpec({ id: "cascade", options });
  const { eval: evalId, dataset: name, datasetPath } = runs.cheap.run;
  const directory = fromStoredPath(workspace, datasetPath);
  const dataset = directory === datasetsDirectory(workspace, name) ? name : directory;
  const words = ["recbench", "run", "--eval", evalId, "--dataset", dataset, "--strategy", spec];
  return { spec, command: words.map(shellWord).join(" "), warnings: [...warnings] };
}

function caveatsOf({ cutOff, chosen }: Cascade, { maxShare = 1 }: CascadeOptions): string[] {
  return [
    cutOff > 0 &&
      `A time-out or an outage fails ${count(Math.ceil(cutOff), "case")} before the cascade can go on, and the forecast counts that. After an outage, resume the run and ask again.`,
    chosen.sentOn > maxShare &&
      `No threshold sends on as few as ${formatShare(maxShare)}: ${formatShare(chosen.sentOn)} of the cases have no answer or no signal, and always go on.`,
  ].filter((caveat) => caveat !== false);
}

/** Quality against cost as the cheap run's doubtful cases go on to the costly one. It calls no pipeline. */
export async function loadCascade(
  workspace: Workspace,
  [cheapRun, costlyRun]: readonly [cheap: string, costly: string],
  options: SignalOptions & CascadeOptions,
): Promise<RunnableCascade & Warned> {
  validate(limitsSchema, options, "The cascade", "Give a number from 0 to 1.");
  if (options.maxDrop !== undefined && options.maxShare !== undefined) {
    throw new InputError("A threshold is chosen by its drop or by its share. Give only one.");
  }
  const {
    loaded,
    scored: cheap,
    signals,
    other,
    warnings,
  } = await loadSignals(workspace, cheapRun, options, "answers");
  const { evalId } = loaded.definition;
  const second = await loadRuns(workspace, [costlyRun], { ...options, evalId, detail: "scores" });
  const [costly] = second.runs as [ScoredRun];
  if (costly.run.id === cheap.run.id) {
    throw new InputError(`A cascade needs two runs, and both of these are ${cheap.run.id}.`);
  }
  if (other?.run.id === costly.run.id) {
    throw new InputError(
      "A cascade that asks the costly pipeline about every case saves nothing. Agree with a second cheap run, or choose another signal.",
    );
  }
  const runs = { cheap, costly, other };
  const cascade = planCascade(loaded.definition, runs, signals, options);
  const running = howToRun(workspace, runs, cascade);
  const ofCostly = [...(second.warnings ?? []), ...costly.warnings];
  const all = new Set([
    ...warnings,
    ...ofCostly,
    ...caveatsOf(cascade, options),
    ...running.warnings,
  ]);
  return { ...cascade, ...running, warnings: [...all] };
}

/** The ids of the cascade's two runs, and of the others that are ranked on their dataset. */
export function runsAround(workspace: Workspace, { cheap, costly }: Cascade): string[] {
  const { datasetPath, eval: evalId } = findRun(workspace, cheap.id, listRuns(workspace));
  const { runs } = boardRunsOn(workspace, datasetPath, evalId);
  return [...new Set([cheap.id, costly.id, ...runs.map(({ id }) => id)])];
}
