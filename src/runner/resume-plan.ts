import { canonicalJson } from "../core/canonical-json.ts";
import { InputError } from "../core/input-error.ts";
import { REDACTED } from "../core/redact.ts";
import { findRun } from "../results/find-run.ts";
import { type Dataset, openDataset } from "../store/dataset.ts";
import { isDirectory } from "../store/document-files.ts";
import { jobKey, type RunMetadata } from "../store/run-format.ts";
import { RunLog } from "../store/run-log.ts";
import { readRunMetadata } from "../store/run-store.ts";
import { fromStoredPath, type Workspace } from "../store/workspace.ts";
import { isFinished } from "./case-result.ts";
import { resolveForCases } from "./item-prompts.ts";
import { type CasePlan, identifyInput, readCheckedLabel } from "./plan-cases.ts";
import { chooseSettings, describeStrategy, type RunPlan, type SettingsChoice } from "./run-plan.ts";

const MOST_CHANGES_SHOWN = 10;

type Described = ReturnType<typeof describeStrategy>;

/** Flattens what defines a strategy into named facts, so that each change can be named. */
function factsOf({ strategyVersion, options, members, prompts }: Described): Map<string, string> {
  const facts = new Map<string, unknown>([["the strategy's version", strategyVersion]]);
  for (const [name, value] of Object.entries(options)) facts.set(`the option "${name}"`, value);
  for (const [index, member] of members.entries()) {
    const owner = `member ${index + 1} (${member.id})`;
    facts.set(`the version of ${owner}`, member.version);
    for (const [name, value] of Object.entries(member.options)) {
      facts.set(`the option "${name}" of ${owner}`, value);
    }
  }
  for (const { reference, version } of prompts) facts.set(`the prompt "${reference}"`, version);
  return new Map([...facts].map(([name, value]) => [name, canonicalJson(value)]));
}

function strategyChanges(before: Described, now: Described): string[] {
  const [old, current] = [factsOf(before), factsOf(now)];
  return [...new Set([...old.keys(), ...current.keys()])].flatMap((name) => {
    const [was, is] = [old.get(name) ?? "null", current.get(name) ?? "null"];
    return was === is ? [] : [`${name} was ${was} and is now ${is}`];
  });
}

function matchCases(
  stored: RunMetadata,
  dataset: Dataset,
): { cases: CasePlan[]; changes: string[] } {
  const sources = new Map(dataset.cases.map((source) => [source.id, source]));
  const cases: CasePlan[] = [];
  const changes: string[] = [];
  for (const planned of stored.cases) {
    const source = sources.get(planned.id);
    const current = source && identifyInput(source);
    if (source && current?.inputHash === planned.inputHash) {
      cases.push({ source, planned: { ...planned, ...current } });
      continue;
    }
    const path = source?.kind === "document" ? source.documentPath : undefined;
    const what = path ? `the document ${path}` : `the case "${planned.id}"`;
    changes.push(`${what} ${current?.inputHash ? "has changed" : "is gone"}`);
  }
  return { cases, changes };
}

function finishedJobsOf(workspace: Workspace, runId: string): Set<string> {
  const log = new RunLog(workspace, runId, ({ result: { caseId, repeat, metadata } }) =>
    isFinished(metadata) ? [jobKey(caseId, repeat)] : [],
  );
  log.refresh();
  return new Set(log.summaries().flat());
}

/** Refuses, naming each change, unless the run can go on exactly as it began. */
export async function planResume(
  workspace: Workspace,
  reference: string,
  settings: SettingsChoice = {},
): Promise<RunPlan> {
  const stored = readRunMetadata(workspace, findRun(workspace, reference).id);
  const refuse = (reason: string): InputError =>
    new InputError(`The run ${stored.id} cannot be resumed: ${reason}`);
  if (stored.origin === "score") {
    throw refuse('it holds imported predictions. Use "recbench score" again.');
  }
  if (JSON.stringify([stored.strategy, stored.extraOptions]).includes(REDACTED)) {
    throw refuse(
      "its strategy held the value of a secret variable, which was not stored. Start a new run.",
    );
  }
  const directory = fromStoredPath(workspace, stored.datasetPath);
  if (!isDirectory(directory)) throw refuse(`its dataset ${directory} is gone. Put it back.`);

  const definition = await workspace.registry.getEval(stored.eval);
  const { cases, changes } = matchCases(stored, openDataset(directory, definition.inputKind));
  // These change without the user's doing, who could not undo it.
  const pinnedPrompts = stored.prompts.filter(
    ({ source }) => source === "langfuse" || source === "built-in",
  );
  const request = { options: stored.extraOptions, pinnedPrompts };
  const strategy = await resolveForCases(workspace, stored.eval, stored.strategy, request, cases);
  changes.unshift(...strategyChanges(stored, describeStrategy(workspace, strategy)));
  if (changes.length > 0) {
    const hidden = changes.length - MOST_CHANGES_SHOWN;
    const shown = changes.slice(0, MOST_CHANGES_SHOWN).join("; ");
    throw refuse(
      `${shown}${hidden > 0 ? `; and ${hidden} more` : ""}. Undo that, or start a new run.`,
    );
  }
  for (const { source } of cases) readCheckedLabel(definition, source);
  const metadata = { ...stored, settings: chooseSettings(settings, stored.settings) };
  const finishedJobs = finishedJobsOf(workspace, stored.id);
  return { metadata, definition, strategy, cases, skipped: [], finishedJobs };
}
