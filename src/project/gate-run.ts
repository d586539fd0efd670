import { existsSync } from "node:fs";
import { type CaseFilter, fitsTags } from "../core/case-filter.ts";
import { InputError } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { toBaseline } from "../decide/baseline.ts";
import { checkGate, type GatedRun, type GateResult } from "../decide/check-gate.ts";
import type { GatedDuel } from "../decide/gate-duel.ts";
import { closeHeldOut } from "../decide/gate-held-out.ts";
import {
  configuredPoliciesSchema,
  type GatePolicy,
  gatePolicySchema,
  hasLimits,
  mergePolicies,
} from "../decide/gate-policy.ts";
import { repeatAdvice, SINGLE_DRAW_ADVICE } from "../decide/repeat-advice.ts";
import { repeatsOf } from "../decide/repeat-noise.ts";
import { documentsOf } from "../report/document-scores.ts";
import type { CaseFacts, ScoredRun } from "../report/score-case.ts";
import { verifiedCaseIds } from "../results/board-runs.ts";
import { findNewestRun } from "../results/find-run.ts";
import { type LoadedRuns, loadRuns, type ReportOptions } from "../results/load-report.ts";
import { type Baseline, readBaseline } from "../store/baseline-file.ts";
import { isDirectory } from "../store/document-files.ts";
import type { RunSummary } from "../store/run-format.ts";
import type { Workspace } from "../store/workspace.ts";
import { writeJsonFile } from "../store/write-file.ts";
import { CONFIG_FILE } from "./load-config.ts";

export interface GateOptions
  extends Pick<ReportOptions, "comparator" | "filter" | "includeDrafts" | "heldOut"> {
  /** A stored run, or a file that `saveBaseline` wrote. */
  readonly baseline?: string | undefined;
  /** A stored run, against which this one must not have lost its duel. */
  readonly duel?: string | undefined;
  /** A file to write the run's predictions to, if it passes. */
  readonly saveBaseline?: string | undefined;
  /** Laid over the config's. */
  readonly policy?: GatePolicy | undefined;
}

function policyFor(
  { settings }: Workspace,
  run: RunSummary,
  options: GateOptions,
): { policy: GatePolicy; preset: string | undefined } {
  const configured = validate(configuredPoliciesSchema, settings.gate, `${CONFIG_FILE}, "gate"`)
    .filter((policy) => (policy.eval ?? run.eval) === run.eval)
    .filter((policy) => (policy.dataset ?? run.dataset) === run.dataset);
  const given = validate(gatePolicySchema, options.policy ?? {}, "The gate's policy");
  return {
    policy: [...configured, given].reduce(mergePolicies),
    preset: options.comparator?.preset ?? configured.findLast((one) => one.comparator)?.comparator,
  };
}

async function loadBaseline(
  workspace: Workspace,
  reference: string,
  includeDrafts: boolean | undefined,
): Promise<Baseline> {
  const isFile = (existsSync(reference) && !isDirectory(reference)) || /\.json$/i.test(reference);
  if (isFile) return readBaseline(reference);
  const { runs } = await loadRuns(workspace, [reference], { detail: "data", includeDrafts });
  return toBaseline(runs[0] as ScoredRun);
}

async function loadDuel(
  workspace: Workspace,
  runs: readonly [against: string, gated: string],
  { comparator, filter }: GateOptions,
): Promise<[GatedDuel, warnings: readonly string[]]> {
  const { viewDuel } = await import("./duel/open-duel.ts");
  const duel = await viewDuel(workspace, runs, { comparator, filter });
  const { unfinished, onlyInA } = duel.contest;
  const {
    runs: [against],
    plannedBudget,
  } = duel.record;
  const gated = {
    ...duel.verdict(),
    against,
    plannedBudget,
    unfinished: [...unfinished, ...onlyInA],
  };
  return [gated, duel.state().warnings];
}

/** The cases that the filter leaves out are not missing. Those that it chooses and the run lacks are. */
function narrow(
  baseline: Baseline,
  { runs, scorer }: LoadedRuns,
  { caseIds, limit, ...byTag }: CaseFilter = {},
): Baseline {
  const { run, cases } = runs[0] as ScoredRun;
  const present = documentsOf(cases);
  function isChosen(id: string): boolean {
    if (present.has(id)) return true;
    if (caseIds?.length || present.size === limit) return false;
    const found = scorer.currentTruth(run.datasetPath).lookUp({ id, inputHash: null });
    return found.kind !== "labelled" || fitsTags(found.truth.metadata.tags, byTag);
  }
  return { ...baseline, cases: baseline.cases.filter(({ caseId }) => isChosen(caseId)) };
}

function describeRun(workspace: Workspace, run: RunSummary, cases: readonly CaseFacts[]): GatedRun {
  const { id, name, strategy, dataset, createdAt, repeats } = run;
  const idsOf = (chosen: readonly CaseFacts[]): Set<string> =>
    new Set(chosen.map(({ caseId }) => caseId));
  const checked = idsOf(cases);
  return {
    id,
    name,
    strategy,
    dataset,
    createdAt,
    repeats,
    cases: checked.size,
    cached: idsOf(cases.filter(({ cached }) => cached)).size,
    replayed: idsOf(cases.filter(({ replayed }) => replayed)).size,
    unchecked: [...verifiedCaseIds(workspace, run)].filter((caseId) => !checked.has(caseId)),
  };
}

/** Checks the newest run that `reference` fits, under the config's policy. It calls no pipeline. */
export async function gateRun(
  workspace: Workspace,
  reference: string,
  options: GateOptions = {},
): Promise<GateResult> {
  const { saveBaseline, filter, includeDrafts, heldOut } = options;
  // An unset variable in a CI script must not turn the comparison off and let the gate pass.
  for (const flag of ["baseline", "duel"] as const) {
    if (options[flag] !== "") continue;
    const remedy = flag === "duel" ? "a run" : "a run or a file";
    throw new InputError(`--${flag} is empty. Give ${remedy}, or leave the flag out.`);
  }
  const found = findNewestRun(workspace, reference);
  const { policy, preset } = policyFor(workspace, found, options);
  if (!options.baseline && !options.duel && !saveBaseline && !hasLimits(policy)) {
    throw new InputError(
      "The gate has nothing to check. Add --baseline, --duel, --min, --max or --save-baseline.",
    );
  }
  const loaded = await loadRuns(workspace, [found.id], {
    comparator: { ...options.comparator, preset },
    filter,
    includeDrafts,
    heldOut,
    detail: "data",
  });
  const { definition, comparator, runs } = loaded;
  const run = runs[0] as ScoredRun;
  const whole = options.baseline
    ? await loadBaseline(workspace, options.baseline, includeDrafts)
    : undefined;
  const baseline = whole && narrow(whole, loaded, filter);
  if (saveBaseline && baseline?.cases.length !== whole?.cases.length) {
    throw new InputError(
      "--save-baseline would lose the cases that --case, --tag, --exclude-tag or --limit leaves out. Save it from the whole run.",
    );
  }
  const [duel, ofDuel = []] = options.duel
    ? await loadDuel(workspace, [options.duel, found.id], options)
    : [];
  const outcome = checkGate(definition, comparator, run, { ...policy, baseline, duel });
  const ofLabels = duel && run.cases.length === 0 ? [] : run.warnings;
  const warnings = [...(loaded.warnings ?? []), ...ofLabels, ...ofDuel, ...outcome.warnings];
  if (whole?.runId === found.id) {
    warnings.push(
      `The baseline is the run ${found.id} itself, so no regression can show. Gate a later run against it.`,
    );
  }
  const isSingleDraw = whole && repeatsOf(whole.cases) === 1 && found.repeats === 1;
  if (isSingleDraw && outcome.verdict === "regression" && found.modelsRequested.length > 0) {
    warnings.push(SINGLE_DRAW_ADVICE);
  }
  if (saveBaseline && outcome.verdict === "pass") {
    writeJsonFile(saveBaseline, toBaseline(run));
    warnings.push(
      ...repeatAdvice(run.cases, [], definition.primaryScore),
      `${saveBaseline} holds patient values read from the documents. Commit it only where those may be kept.`,
    );
  } else if (saveBaseline) {
    warnings.push(`${saveBaseline} was not written, since the run did not pass.`);
  }
  return {
    ...closeHeldOut(outcome, run),
    run: describeRun(workspace, run.run, duel ? [...run.cases, ...run.unlabelled] : run.cases),
    baseline: whole ? { runId: whole.runId, repeats: repeatsOf(whole.cases) } : null,
    duel,
    warnings: [...new Set(warnings)],
  };
}
