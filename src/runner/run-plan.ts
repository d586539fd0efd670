import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { isAbsolute } from "node:path";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { REMEDIES } from "../core/remedies.ts";
import type { ResolvedStrategy } from "../core/strategy.ts";
import { type Dataset, locateDataset, openDataset } from "../store/dataset.ts";
import { evalToRun } from "../store/dataset-eval.ts";
import { FORMAT_VERSION } from "../store/format-version.ts";
import { toolVersion } from "../store/package-files.ts";
import {
  nameAmongSeveral,
  type RunMetadata,
  type RunSettings,
  type RunSummary,
} from "../store/run-format.ts";
import { LATEST } from "../store/run-store.ts";
import { createRunId } from "../store/run-writer.ts";
import { createRedactor } from "../store/secrets.ts";
import { routeTo, toStoredPath, type Workspace } from "../store/workspace.ts";
import { assignItemPrompts, resolveForCases, withPromptsResolvedOnce } from "./item-prompts.ts";
import { type CasePlan, type CaseSelection, planCases, type SkippedCase } from "./plan-cases.ts";
import { refuseUnsendable } from "./refuse-unsendable.ts";
import { allMembers } from "./resolve-strategy.ts";

export interface StrategyRequest {
  readonly spec: string;
  /** Laid over the options in the spec. */
  readonly options?: Readonly<Record<string, unknown>> | undefined;
  readonly name?: string | undefined;
  readonly experiment?: RunSummary["experiment"];
}

export type SettingsChoice = {
  readonly [Name in keyof RunSettings]?: RunSettings[Name] | undefined;
};

export interface RunRequest extends CaseSelection, SettingsChoice {
  readonly evalId?: string | undefined;
  /** A name under `datasets/`, or a folder. */
  readonly dataset: string;
  /** One run each. */
  readonly strategies: readonly (string | StrategyRequest)[];
  readonly name?: string | undefined;
  readonly repeats?: number | undefined;
  /** The strategies came in a web request, and so may not name a command, URL or file. */
  readonly fromRequest?: boolean | undefined;
}

/** A run that is checked and ready. Nothing has been written or called yet. */
export interface RunPlan {
  readonly metadata: RunMetadata;
  readonly definition: BenchmarkEvalDefinition;
  readonly strategy: ResolvedStrategy;
  readonly cases: readonly CasePlan[];
  readonly skipped: readonly SkippedCase[];
  /** About the choice of cases. */
  readonly warnings?: readonly string[];
  /** In a resume, the `jobKey`s that had their result when it was planned. */
  readonly finishedJobs?: ReadonlySet<string>;
}

const DEFAULT_SETTINGS: RunSettings = {
  concurrency: Math.max(4, availableParallelism()),
  timeoutMs: 600_000,
  retries: 4,
  cache: true,
};

export function chooseSettings(choice: SettingsChoice, base = DEFAULT_SETTINGS): RunSettings {
  return {
    concurrency: choice.concurrency ?? base.concurrency,
    timeoutMs: choice.timeoutMs ?? base.timeoutMs,
    retries: choice.retries ?? base.retries,
    cache: choice.cache ?? base.cache,
  };
}

function gitCommit(directory: string): string | null {
  try {
    const options = { cwd: directory, stdio: "pipe", encoding: "utf8" } as const;
    return execFileSync("git", ["rev-parse", "HEAD"], options).trim();
  } catch {
    return null;
  }
}

type StrategyIdentity = Omit<ResolvedStrategy, "run" | "estimate">;

/** The part of a run's metadata that must stay the same for a resume. */
export function describeStrategy(
  workspace: Workspace,
  strategy: StrategyIdentity,
): Pick<RunMetadata, "strategyVersion" | "options" | "members" | "prompts"> {
  return createRedactor(workspace.environment)({
    strategyVersion: strategy.version,
    options: strategy.options,
    members: allMembers(strategy).map(({ id, version, options }) => ({ id, version, options })),
    prompts: [...strategy.profile.prompts],
  });
}

let lastCreatedAt = 0;

/** Runs planned together still get an order, so that `latest` is the last one asked for. */
function nextCreationTime(): Date {
  lastCreatedAt = Math.max(Date.now(), lastCreatedAt + 1);
  return new Date(lastCreatedAt);
}

export function createMetadata(
  workspace: Workspace,
  parts: Pick<RunPlan, "definition" | "cases"> & { dataset: Dataset; strategy: StrategyIdentity },
  request: Omit<RunRequest, "strategies"> & Partial<StrategyRequest>,
): RunMetadata {
  const { definition, dataset, strategy, cases } = parts;
  const redact = createRedactor(workspace.environment);
  if (request.name === LATEST) {
    throw new InputError(`"${LATEST}" always means the newest run. ${REMEDIES.renameRun}`);
  }
  const datasetPath = toStoredPath(workspace, dataset.directory);
  const createdAt = nextCreationTime();
  const described = describeStrategy(workspace, strategy);
  return {
    formatVersion: FORMAT_VERSION,
    id: createRunId(strategy.id, createdAt),
    name: request.name,
    origin: "run",
    eval: definition.evalId,
    evalVersion: definition.version,
    strategy: redact(strategy.spec),
    strategyIds: [...new Set([strategy.id, ...described.members.map(({ id }) => id)])],
    family: strategy.family,
    dataset: dataset.name,
    datasetPath,
    datasetRoute: isAbsolute(datasetPath) ? routeTo(workspace, datasetPath) : undefined,
    status: "running",
    createdAt: createdAt.toISOString(),
    caseCount: cases.length,
    repeats: request.repeats ?? 1,
    includeDrafts: request.includeDrafts ?? false,
    modelsRequested: [...strategy.profile.models],
    modelsAnswered: [],
    ocr: [...strategy.profile.ocr],
    routes: strategy.profile.routes?.length ? [...strategy.profile.routes] : undefined,
    promptVersions: described.prompts.map(({ name, version }) => ({ name, version })),
    experiment: request.experiment,
    extraOptions: redact(request.options),
    ...described,
    settings: chooseSettings(request),
    tool: { version: toolVersion(), gitCommit: gitCommit(workspace.directory) },
    cases: cases.map(({ planned }) => planned),
  };
}

/** Checks strategies, labels and documents, and gives a plan for each strategy. */
export async function planRuns(workspace: Workspace, request: RunRequest): Promise<RunPlan[]> {
  if (request.strategies.length === 0) {
    throw new InputError('No strategy was given. Add --strategy; see "recbench list strategies".');
  }
  const definition = await evalToRun(workspace, request.dataset, request.evalId);
  const dataset = openDataset(locateDataset(workspace, request.dataset), definition.inputKind);
  const { evalId } = definition;
  const { cases: planned, skipped, warnings } = planCases(definition, dataset, request);
  const pinned = withPromptsResolvedOnce(workspace);
  const resolved = await Promise.all(
    request.strategies.map(async (entry) => {
      const asked = typeof entry === "string" ? { spec: entry } : entry;
      const cases = await assignItemPrompts(workspace, evalId, asked, planned);
      const options = { options: asked.options, fromRequest: request.fromRequest };
      const strategy = await resolveForCases(pinned, evalId, asked.spec, options, cases);
      await refuseUnsendable(definition, strategy, cases);
      return { asked, strategy, cases };
    }),
  );
  return resolved.map(({ asked, strategy, cases }) => {
    const name =
      asked.name ??
      (request.name !== undefined && resolved.length > 1
        ? nameAmongSeveral(request.name, strategy.spec)
        : request.name);
    const parts = { definition, dataset, strategy, cases };
    const metadata = createMetadata(workspace, parts, { ...request, ...asked, name });
    return { metadata, definition, strategy, cases, skipped, warnings };
  });
}
