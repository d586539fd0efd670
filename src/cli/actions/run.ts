import { InputError } from "../../core/input-error.ts";
import { localDataset } from "../../langfuse/datasets/local-dataset.ts";
import { wantsLangfuse } from "../../langfuse/settings.ts";
import { withPromptsResolvedOnce } from "../../runner/item-prompts.ts";
import { planResume } from "../../runner/resume-plan.ts";
import { planRuns, type RunPlan } from "../../runner/run-plan.ts";
import type { Workspace } from "../../store/workspace.ts";
import type { Action } from "../action.ts";
import { announcePlans, executePlans, printEstimate, printScores } from "../execute-plans.ts";
import type { ExecutionFlags, FilterFlags } from "../flags.ts";
import { readFilter, readSettings } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";
import { type LangfuseFlags, sendToLangfuse } from "../send-to-langfuse.ts";
import type { Session } from "../session.ts";

interface RunFlags extends ExecutionFlags, FilterFlags, LangfuseFlags {
  readonly dataset?: string;
  readonly strategy?: string[];
  readonly eval?: string;
  readonly name?: string;
  readonly repeat?: number;
  readonly includeUnlabelled?: boolean;
  readonly resume?: string[];
}

/** These define a run, so giving one again could mix old results with new. */
const DEFINING_FLAGS = [
  "dataset",
  "strategy",
  "eval",
  "name",
  "repeat",
  "case",
  "tag",
  "excludeTag",
  "limit",
  "includeUnlabelled",
  "includeDrafts",
] as const;

function planResumes(
  workspace: Workspace,
  references: readonly string[],
  flags: RunFlags,
): Promise<RunPlan[]> {
  const given = DEFINING_FLAGS.filter((name) => flags[name] !== undefined).map(
    (name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
  );
  if (given.length > 0) {
    throw new InputError(
      `--resume goes on with a run as it was defined, so it cannot take ${given.join(", ")}. Leave that out, or start a new run.`,
    );
  }
  return Promise.all(
    references.map((reference) => planResume(workspace, reference, readSettings(flags))),
  );
}

async function planNewRuns(session: Session, flags: RunFlags): Promise<RunPlan[]> {
  if (!flags.dataset) throw new InputError("No dataset was given. Add --dataset, or --resume.");
  const workspace = withPromptsResolvedOnce(await session.workspace());
  const source = await localDataset(workspace, flags.dataset, {
    evalId: flags.eval,
    strategies: flags.strategy,
    onNote: (text) => session.note(text),
  });
  return planRuns(workspace, {
    ...readFilter(flags),
    ...readSettings(flags),
    ...source,
    strategies: flags.strategy ?? [],
    name: flags.name,
    repeats: flags.repeat,
    includeUnlabelled: flags.includeUnlabelled,
    includeDrafts: flags.includeDrafts,
  });
}

export const run: Action<RunFlags> = async (session, flags) => {
  const workspace = await session.workspace();
  const isSent = wantsLangfuse(workspace, flags.langfuse);
  const plans = await (flags.resume
    ? planResumes(workspace, await readRuns(session, flags.resume, "newest"), flags)
    : planNewRuns(session, flags));
  announcePlans(session, plans);
  if (flags.dryRun) return printEstimate(session, plans);
  const runIds = await executePlans(session, plans, { maxCostUsd: flags.maxCost });
  const exitCode = await printScores(session, runIds);
  if (isSent) await sendToLangfuse(session, runIds);
  return exitCode;
};
