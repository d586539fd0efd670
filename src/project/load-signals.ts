import { availableParallelism } from "node:os";
import { drain } from "../core/drain.ts";
import { InputError, messageOf } from "../core/input-error.ts";
import type { Signals } from "../core/signals.ts";
import type { SignalsByCase } from "../decide/triage/triage-run.ts";
import {
  agreementSignals,
  numberKeys,
  parseSignal,
  printedSignals,
  storedSignals,
} from "../evals/shared/read-signals.ts";
import { documentsOf, sharedCaseIds } from "../report/document-scores.ts";
import type { ScoredCase, ScoredRun } from "../report/score-case.ts";
import { count, listSome } from "../report/wording.ts";
import { type LoadedRuns, loadRuns, type ReportOptions } from "../results/load-report.ts";
import { referToDocument } from "../store/document-reference.ts";
import type { Workspace } from "../store/workspace.ts";

export interface SignalOptions extends Omit<ReportOptions, "detail" | "secondOpinion"> {
  /** A number of the rows, such as `confidence`; `agreement:RUN`; or `printed`. */
  readonly signal: string;
  readonly abortSignal?: AbortSignal | undefined;
  /** Called as documents are read for `printed`, which is slow for scans the first time. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

export interface RunSignals {
  readonly loaded: LoadedRuns;
  readonly scored: ScoredRun;
  readonly signals: SignalsByCase;
  readonly other?: ScoredRun | undefined;
  readonly warnings: readonly string[];
}

type Found = Pick<RunSignals, "signals" | "other" | "warnings">;

function answered({ cases }: ScoredRun): ScoredCase[] {
  return cases.filter(({ data }) => data?.output !== undefined);
}

function readStored(scored: ScoredRun, path: string, sign: 1 | -1): Found {
  const cases = answered(scored);
  const signals = new Map(cases.map((one) => [one, storedSignals(one.data?.output, path, sign)]));
  if ([...signals.values()].some(({ whole, rows }) => whole !== undefined || rows)) {
    return { signals, warnings: [] };
  }
  const keys = listSome(cases.flatMap(({ data }) => numberKeys(data?.output)));
  throw new InputError(
    `No answer of the run ${scored.run.id} has a number called "${path}". ${keys ? `Its numbers are: ${keys}.` : "It has no numbers."} Other signals are agreement:RUN and, for documents, printed.`,
  );
}

function readAgreement({ definition }: LoadedRuns, scored: ScoredRun, other: ScoredRun): Found {
  if (other.run.id === scored.run.id) {
    throw new InputError(`The run ${other.run.id} always agrees with itself. Name another.`);
  }
  const [agreementOf, shared] = [agreementSignals(definition), sharedCaseIds([scored, other])];
  if (shared.size === 0) {
    throw new InputError(
      `The runs ${scored.run.id} and ${other.run.id} share no case. Run both on the same dataset.`,
    );
  }
  const signals = new Map<ScoredCase, Signals>();
  for (const one of answered(scored).filter(({ caseId }) => shared.has(caseId))) {
    const twin = documentsOf(other.cases).get(one.caseId)?.[one.repeat % other.run.repeats];
    signals.set(one, agreementOf(one.data?.output, twin?.data?.output, one.data?.input));
  }
  return { signals, other, warnings: [] };
}

async function readPrinted(
  workspace: Workspace,
  { definition, scorer }: LoadedRuns,
  scored: ScoredRun,
  { abortSignal: signal = new AbortController().signal, onProgress }: SignalOptions,
): Promise<Found> {
  const truth = scorer.currentTruth(scored.run.datasetPath);
  const documents = [...documentsOf(answered(scored))];
  const signals = new Map<ScoredCase, Signals>();
  const problems = new Map<string, string>();
  let done = 0;
  const jobs = documents.map(([id, repeats]) => async (): Promise<void> => {
    try {
      const source = truth.sourceThatRan({ id, inputHash: repeats[0].inputHash });
      const path = source?.kind === "document" ? source.documentPath : undefined;
      if (!path) throw new InputError("The document is gone, or has changed since the run.");
      const request = {
        document: referToDocument(path),
        workspaceDirectory: workspace.directory,
        signal,
      };
      for (const one of repeats) {
        signals.set(
          one,
          await printedSignals(definition, { ...request, output: one.data?.output }),
        );
      }
    } catch (error) {
      signal.throwIfAborted();
      problems.set(id, messageOf(error));
    }
    onProgress?.(++done, documents.length);
  });
  await drain(jobs.values(), availableParallelism());
  const [problem] = problems.values();
  const warning = `The print of ${count(problems.size, "case")} cannot be checked: ${listSome(problems.keys())}. ${problem}`;
  if (problem && signals.size === 0) throw new InputError(warning);
  return { signals, warnings: problem ? [warning] : [] };
}

/** Scores a stored run, and gives each of its answers a signal. It calls no pipeline. */
export async function loadSignals(
  workspace: Workspace,
  reference: string,
  options: SignalOptions,
  detail: "answers" | "data",
): Promise<RunSignals> {
  const settings = { ...options, detail, secondOpinion: false };
  const loaded = await loadRuns(workspace, [reference], settings);
  const [scored] = loaded.runs as [ScoredRun];
  if (answered(scored).length === 0) {
    throw new InputError(
      `The run ${scored.run.id} has no answer with a label, so no signal can be judged. Label some of its cases first.`,
    );
  }
  const signal = parseSignal(loaded.definition, options.signal);
  async function find(): Promise<Found> {
    if (signal.kind === "stored") return readStored(scored, signal.path, signal.sign);
    if (signal.kind === "printed") return readPrinted(workspace, loaded, scored, options);
    const evalId = loaded.definition.evalId;
    const { runs } = await loadRuns(workspace, [signal.other], {
      ...settings,
      evalId,
      detail: "answers",
    });
    return readAgreement(loaded, scored, runs[0] as ScoredRun);
  }
  const found = await find();
  const warnings = [...(loaded.warnings ?? []), ...scored.warnings, ...found.warnings];
  return { ...found, loaded, scored, warnings };
}
