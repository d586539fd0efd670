import { type CaseFilter, filterCases, tagWarnings } from "../core/case-filter.ts";
import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { withSide } from "../core/sides.ts";
import { validate } from "../core/validation.ts";
import type { Verdict } from "../core/verdict.ts";
import { fieldWarnings, noteFields } from "../report/field-notes.ts";
import { setupOf } from "../report/run-setup.ts";
import { runWarnings } from "../report/run-warnings.ts";
import {
  type CaseFacts,
  type ScoredCase,
  type ScoredRun,
  scoreCase,
} from "../report/score-case.ts";
import { compiled } from "../store/compiled-schema.ts";
import type { DatasetCase } from "../store/dataset.ts";
import { fileStamp } from "../store/hash.ts";
import {
  type CaseResult,
  jobKey,
  type PlannedCase,
  type RunMetadata,
} from "../store/run-format.ts";
import { type LatestLine, RunLog, readResultAt, resultsPath } from "../store/run-log.ts";
import { readRunMetadata, toRunSummary } from "../store/run-store.ts";
import { fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";
import { CurrentTruth, chooseTruth, type TruthChoice, type TruthRules } from "./choose-truth.ts";
import { type CaseEntry, ScoreCache } from "./score-cache.ts";
import { factsOf, neverRan, readOutput, type StoredCase, toStoredCase } from "./stored-case.ts";

export interface ScoringOptions extends TruthRules {
  readonly comparator: Comparator;
  readonly filter?: CaseFilter | undefined;
  /**
   * How much to keep of each case. `scores` uses the score cache and little memory. `errors` keeps
   * every verdict, but a correct one without its fields. `answers` is `data` without the verdicts.
   */
  readonly detail: "scores" | "errors" | "verdicts" | "answers" | "data";
  /** Where a command stops at a broken label, a page must still show the other cases. */
  readonly onBrokenLabel?: "stop" | "warn";
}

/** One case of a run, opened. */
export interface CaseDetail {
  /** With its verdicts and data. Without labels, it has no scores. */
  readonly scored: ScoredCase;
  readonly isLabelled: boolean;
  readonly choice: TruthChoice;
  /** Undefined until the case has run. */
  readonly result: CaseResult | undefined;
  /** Undefined when the dataset no longer has the input that ran. */
  readonly source: DatasetCase | undefined;
}

/** Only the `CaseEntry` part goes into the cache. */
interface Judged extends CaseEntry {
  /** A `ScoredCase`, if `scored` is there. */
  readonly listed: CaseFacts;
}

type ResultReader = () => CaseResult | undefined;

/** A fault of the user's scoring code is mended sooner with the case that shows it. */
function namingCase<Result>(caseId: string, runId: string, score: () => Result): Result {
  try {
    return score();
  } catch (error) {
    if (error instanceof InputError)
      error.message += ` The case is "${caseId}" of the run ${runId}.`;
    throw error;
  }
}

/** Scores stored runs under one eval. It calls no pipeline. Make one for each report. */
export class RunScorer {
  readonly workspace: WorkspaceFolder;
  readonly #scoring: EvalScoring;
  readonly #options: ScoringOptions;
  readonly #cache: ScoreCache | undefined;
  readonly #bareVerdicts = new Map<string, Verdict>();
  readonly #datasets = new Map<string, CurrentTruth>();

  constructor(workspace: WorkspaceFolder, scoring: EvalScoring, options: ScoringOptions) {
    this.workspace = workspace;
    this.#scoring = scoring;
    this.#options = options;
    const usesCache = options.detail === "scores" && ScoreCache.canHold(scoring);
    this.#cache = usesCache ? new ScoreCache(workspace, scoring, options.comparator) : undefined;
  }

  currentTruth(datasetPath: string): CurrentTruth {
    const truth =
      this.#datasets.get(datasetPath) ??
      new CurrentTruth(this.#scoring, fromStoredPath(this.workspace, datasetPath));
    this.#datasets.set(datasetPath, truth);
    return truth;
  }

  score(runId: string): ScoredRun {
    const run = readRunMetadata(this.workspace, runId);
    const { judged, damagedLines } = this.#judgeAll(run);
    const { filter = {} } = this.#options;
    const dataset = this.currentTruth(run.datasetPath);
    const candidates = judged
      .filter(({ listed }) => listed.repeat === 0)
      .map(({ listed: { caseId, metadata, side } }) => ({
        id: caseId,
        // A snapshot's tags may be from before the split.
        metadata: side ? { tags: withSide(metadata.tags, side) } : metadata,
      }));
    const where = `The run ${run.id}`;
    const chosen = filterCases(candidates, filter, where, (tag) => dataset.hasTag(tag));
    const ids = new Set(chosen.map(({ id }) => id));
    const kept = judged.filter(({ listed }) => ids.has(listed.caseId));
    const scored = {
      run: toRunSummary(run),
      setup: setupOf(run),
      cases: kept.filter(({ scored }) => scored).map(({ listed }) => listed as ScoredCase),
      unlabelled: kept.filter(({ scored }) => !scored).map(({ listed }) => listed),
    };
    const ofFields = fieldWarnings(
      kept.flatMap(({ listed: { caseId }, scored }) =>
        scored ? { caseId, notes: scored.notes } : [],
      ),
      (caseId) => dataset.fileOf(caseId),
      run.family === "custom",
    );
    const ofTags = tagWarnings(candidates, filter, where);
    return { ...scored, warnings: [...ofTags, ...runWarnings(scored, damagedLines), ...ofFields] };
  }

  /** Judges one case as `score` does. `line` is undefined until the case has run. */
  open(run: RunMetadata, planned: PlannedCase, repeat: number, line?: LatestLine): CaseDetail {
    const result = line?.result;
    const stored = line ? toStoredCase(line) : neverRan(planned, repeat);
    const choice = this.#chooseTruth(run, planned, stored, () => result);
    const { listed, scored } = this.#judge(run, planned, { stored }, () => result, choice);
    const { output, input } = readOutput(this.#scoring, result);
    const blank = { ...scoreCase(this.#scoring, this.#options.comparator, {}), scores: {} };
    return {
      scored: { ...blank, data: { output, input }, ...listed },
      isLabelled: scored !== undefined,
      choice,
      result,
      source: this.currentTruth(run.datasetPath).sourceThatRan(planned),
    };
  }

  #judgeAll(run: RunMetadata): { judged: Judged[]; damagedLines: readonly number[] } {
    const path = resultsPath(this.workspace, run.id);
    const stamp = fileStamp(path);
    const cached = this.#cache?.read(run.id, stamp);
    const earlier = new Map(
      cached?.entries.map((one) => [jobKey(one.stored.facts.caseId, one.stored.facts.repeat), one]),
    );
    const plan = new Map(run.cases.map((planned) => [planned.id, planned]));
    // Each line is scored as it is read, so that none is parsed twice or kept.
    const log = new RunLog(this.workspace, run.id, (line) => {
      const planned = plan.get(line.result.caseId);
      return (
        planned && this.#judge(run, planned, { stored: toStoredCase(line) }, () => line.result)
      );
    });
    if (!cached) log.refresh();

    let isCacheCurrent = cached !== undefined;
    const judged: Judged[] = [];
    for (const planned of run.cases) {
      for (let repeat = 0; repeat < run.repeats; repeat++) {
        const entry = earlier.get(jobKey(planned.id, repeat)) ?? {
          stored: neverRan(planned, repeat),
        };
        const { position } = entry.stored;
        const read: ResultReader = () => position && readResultAt(path, position);
        const one = log.latest(planned.id, repeat) ?? this.#judge(run, planned, entry, read);
        isCacheCurrent &&= one.scored === entry.scored;
        judged.push(one);
      }
    }
    const isRunning = run.status === "running";
    const damagedLines = cached?.damagedLines ?? log.damagedLines(isRunning);
    if (!isCacheCurrent && !isRunning) {
      const entries = judged.map(({ stored, scored }) => ({ stored, scored }));
      this.#cache?.write(run.id, { stamp, entries, damagedLines });
    }
    return { judged, damagedLines };
  }

  #chooseTruth(
    run: RunMetadata,
    planned: PlannedCase,
    { facts: { truthHash: hash, metadata }, labelStamp }: StoredCase,
    readResult: ResultReader,
  ): TruthChoice {
    const readWritten = (): unknown => readResult()?.groundTruth?.data;
    const read = (): unknown => {
      const source = `The labels stored with "${planned.id}" in the run ${run.id}`;
      return validate(compiled(this.#scoring.truthSchema), readWritten(), source);
    };
    const { truth, includeDrafts, onBrokenLabel } = this.#options;
    const snapshot = hash === null ? undefined : { hash, metadata, labelStamp, read, readWritten };
    const rules = { truth, includeDrafts: includeDrafts || run.includeDrafts };
    const choice = chooseTruth(this.currentTruth(run.datasetPath), planned, snapshot, rules);
    if (choice.kind !== "broken" || onBrokenLabel === "warn") return choice;
    throw new InputError(choice.labelProblem);
  }

  #judge(
    run: RunMetadata,
    planned: PlannedCase,
    { stored, scored }: CaseEntry,
    readResult: ResultReader,
    choice = this.#chooseTruth(run, planned, stored, readResult),
  ): Judged {
    const { truth } = choice;
    const side = this.currentTruth(run.datasetPath).sideOf(planned.id, choice);
    const facts = factsOf(stored, choice, side);
    const { truthHash } = facts;
    // A labelled case that never ran scores 0 even when its labels are gone.
    if (!truth && !(planned.labelled && facts.status === "missing")) {
      return { stored, listed: facts };
    }
    if (scored?.truthHash === truthHash) {
      return { stored, scored, listed: Object.assign(facts, scored.score) };
    }

    const expected = truth?.read();
    const { output, input, failure } = readOutput(this.#scoring, readResult(), expected);
    const data = { output, input, truth: expected };
    const notes = noteFields(this.#scoring, data, truth?.readWritten());
    const { comparator, detail } = this.#options;
    const { verdicts, scores, metrics, outcomes, errorKinds, criticalErrors, suspectPairs } =
      namingCase(planned.id, run.id, () => scoreCase(this.#scoring, comparator, data));
    const score = { scores, metrics, outcomes, errorKinds, criticalErrors, suspectPairs };
    if (failure) Object.assign(score, { status: "failed", error: failure });
    const bulk = {
      verdicts: this.#verdictsToKeep(verdicts),
      data: detail === "data" || detail === "answers" ? data : undefined,
      secondOpinion: undefined,
    };
    return {
      stored,
      scored: { truthHash, score, notes },
      listed: Object.assign(facts, score, bulk),
    };
  }

  #verdictsToKeep(verdicts: readonly Verdict[]): readonly Verdict[] | undefined {
    const { detail } = this.#options;
    if (detail === "scores" || detail === "answers") return undefined;
    if (detail !== "errors") return verdicts;
    return verdicts.map((verdict) => {
      const { key, label, outcome, suspect, critical } = verdict;
      if (outcome !== "correct" || suspect || critical) return verdict;
      const known = this.#bareVerdicts.get(key);
      if (known && known.label === label) return known;
      const bare = { key, label, outcome, fields: {}, critical: false };
      this.#bareVerdicts.set(key, bare);
      return bare;
    });
  }
}
