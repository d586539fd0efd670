import { type CaseFilter, filterCases } from "../core/case-filter.ts";
import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { validate } from "../core/validation.ts";
import type { Verdict } from "../core/verdict.ts";
import { runWarnings, type SnapshotReason } from "../report/run-warnings.ts";
import {
  type CaseFacts,
  type ScoredCase,
  type ScoredRun,
  scoreCase,
} from "../report/score-case.ts";
import { compiled } from "../store/compiled-schema.ts";
import { fileStamp } from "../store/hash.ts";
import {
  type CaseResult,
  jobKey,
  type PlannedCase,
  type RunMetadata,
} from "../store/run-format.ts";
import { readResultAt, readResultLines, resultsPath } from "../store/run-log.ts";
import { readRunMetadata, toRunSummary } from "../store/run-store.ts";
import { fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";
import { CurrentTruth, type Snapshot, type Truth } from "./choose-truth.ts";
import { type CaseEntry, ScoreCache } from "./score-cache.ts";
import { factsOf, neverRan, readOutput, type StoredCase, toStoredCase } from "./stored-case.ts";

export interface ScoringOptions {
  readonly comparator: Comparator;
  readonly truth?: "current" | "snapshot" | undefined;
  readonly includeDrafts?: boolean | undefined;
  readonly filter?: CaseFilter | undefined;
  /**
   * How much to keep of each case. `scores` uses the score cache and little memory. `errors` keeps
   * every verdict, but a correct one without its fields.
   */
  readonly detail: "scores" | "errors" | "verdicts" | "data";
  readonly secondOpinion?: Comparator | undefined;
}

/** A case as this scorer judged it. Only the `CaseEntry` part goes into the cache. */
interface Judged extends CaseEntry {
  readonly facts: CaseFacts;
  readonly more?: Partial<ScoredCase>;
  readonly snapshotReason?: SnapshotReason | undefined;
}

type ResultReader = () => CaseResult | undefined;

/** Scores stored runs of one eval. It calls no pipeline. Make one for each report. */
export class RunScorer {
  readonly #workspace: WorkspaceFolder;
  readonly #scoring: EvalScoring;
  readonly #options: ScoringOptions;
  readonly #cache: ScoreCache | undefined;
  readonly #bareVerdicts = new Map<string, Verdict>();
  readonly #datasets = new Map<string, CurrentTruth>();

  constructor(workspace: WorkspaceFolder, scoring: EvalScoring, options: ScoringOptions) {
    this.#workspace = workspace;
    this.#scoring = scoring;
    this.#options = options;
    const usesCache = options.detail === "scores" && !options.secondOpinion;
    this.#cache = usesCache ? new ScoreCache(workspace, scoring, options.comparator) : undefined;
  }

  currentTruth(datasetPath: string): CurrentTruth {
    const truth =
      this.#datasets.get(datasetPath) ??
      new CurrentTruth(this.#scoring, fromStoredPath(this.#workspace, datasetPath));
    this.#datasets.set(datasetPath, truth);
    return truth;
  }

  score(runId: string): ScoredRun {
    const run = readRunMetadata(this.#workspace, runId);
    const { judged, damagedLines } = this.#judgeAll(run);
    const firstRepeats = judged.filter(({ facts }) => facts.repeat === 0);
    const chosen = filterCases(
      firstRepeats.map(({ facts }) => ({ id: facts.caseId, metadata: facts.metadata })),
      this.#options.filter ?? {},
      `The run ${run.id}`,
    );
    const ids = new Set(chosen.map(({ id }) => id));
    const kept = judged.filter(({ facts }) => ids.has(facts.caseId));
    const cases = kept.flatMap(({ facts, scored, more }) =>
      scored ? [Object.assign(facts, scored.score, more)] : [],
    );
    const unlabelled = kept.filter(({ scored }) => !scored).map(({ facts }) => facts);
    const snapshots = kept.flatMap(({ facts, snapshotReason: reason }) =>
      reason ? [{ caseId: facts.caseId, reason }] : [],
    );
    const scored = { run: toRunSummary(run), cases, unlabelled };
    return { ...scored, warnings: runWarnings(scored, { snapshots, damagedLines }) };
  }

  #judgeAll(run: RunMetadata): { judged: Judged[]; damagedLines: readonly number[] } {
    const path = resultsPath(this.#workspace, run.id);
    const stamp = fileStamp(path);
    const plan = new Map(run.cases.map((planned) => [planned.id, planned]));
    const cached = this.#cache?.read(run.id, stamp);
    const fresh = cached ? undefined : this.#judgeLines(run, path, plan);
    const earlier = new Map(
      cached?.entries.map((entry) => [jobKey(entry.stored.caseId, entry.stored.repeat), entry]),
    );
    let isCacheCurrent = cached !== undefined;
    const judged: Judged[] = [];
    for (const planned of run.cases) {
      for (let repeat = 0; repeat < run.repeats; repeat++) {
        const key = jobKey(planned.id, repeat);
        const entry = earlier.get(key) ?? {
          stored: neverRan(planned, repeat),
        };
        const { position } = entry.stored;
        const read = (): CaseResult | undefined => position && readResultAt(path, position);
        const one = fresh?.judged.get(key) ?? this.#judge(run, planned, entry, read);
        isCacheCurrent &&= one.scored === entry.scored;
        judged.push(one);
      }
    }
    const damagedLines = (cached ?? fresh)?.damagedLines ?? [];
    if (!isCacheCurrent && run.status !== "running") {
      const entries = judged.map(({ stored, scored }) => ({ stored, scored }));
      this.#cache?.write(run.id, { stamp, entries, damagedLines });
    }
    return { judged, damagedLines };
  }

  /** Scores each line as it is read, so that no line is parsed twice or kept. */
  #judgeLines(
    run: RunMetadata,
    path: string,
    plan: ReadonlyMap<string, PlannedCase>,
  ): { judged: Map<string, Judged>; damagedLines: number[] } {
    const judged = new Map<string, Judged>();
    const attempts = new Map<string, CaseResult[]>();
    const damagedLines: number[] = [];
    for (const line of readResultLines(path)) {
      const { result } = line;
      if (!result && (line.isTerminated || run.status !== "running"))
        damagedLines.push(line.lineNumber);
      const planned = result && plan.get(result.caseId);
      if (!result || !planned) continue;
      const key = jobKey(result.caseId, result.repeat);
      const earlier = attempts.get(key) ?? [];
      // Only a line that did not succeed is ever followed by another.
      if (result.metadata.status !== "ok")
        attempts.set(key, [...earlier, { ...result, groundTruth: null }]);
      const stored = toStoredCase(result, line, earlier);
      judged.set(
        key,
        this.#judge(run, planned, { stored }, () => result),
      );
    }
    return { judged, damagedLines };
  }

  #snapshotOf(
    run: RunMetadata,
    stored: StoredCase,
    readResult: ResultReader,
  ): Snapshot | undefined {
    const { snapshotHash: hash, snapshotMetadata: metadata, labelStamp } = stored;
    const read = (): unknown => {
      const source = `The labels stored with "${stored.caseId}" in the run ${run.id}`;
      return validate(compiled(this.#scoring.truthSchema), readResult()?.groundTruth?.data, source);
    };
    return hash === null ? undefined : { hash, metadata, labelStamp, read };
  }

  #chooseTruth(
    run: RunMetadata,
    planned: PlannedCase,
    snapshot: Snapshot | undefined,
  ): { truth: Truth | undefined; truthChanged: boolean; snapshotReason?: SnapshotReason } {
    const dataset = this.currentTruth(run.datasetPath);
    const found = dataset.lookUp(planned, snapshot);
    const isUsable =
      found.kind === "labelled" &&
      (found.truth.metadata.status !== "draft" || run.includeDrafts || this.#options.includeDrafts);
    const current = isUsable ? found.truth : undefined;
    const truthChanged =
      snapshot !== undefined && current !== undefined && current.hash !== snapshot.hash;
    if (this.#options.truth === "snapshot") {
      return { truth: snapshot ?? (planned.labelled ? current : undefined), truthChanged };
    }
    if (current || !snapshot) return { truth: current, truthChanged };
    const reason = found.kind === "labelled" ? "unlabelled" : found.kind;
    return {
      truth: snapshot,
      truthChanged,
      snapshotReason: dataset.isGone ? "dataset-gone" : reason,
    };
  }

  #judge(
    run: RunMetadata,
    planned: PlannedCase,
    entry: CaseEntry,
    readResult: ResultReader,
  ): Judged {
    const { stored } = entry;
    const snapshot = this.#snapshotOf(run, stored, readResult);
    const { truth, truthChanged, snapshotReason } = this.#chooseTruth(run, planned, snapshot);
    const truthHash = truth?.hash ?? null;
    const judgedFacts = {
      metadata: truth?.metadata ?? stored.snapshotMetadata,
      truthHash,
      truthChanged,
      removed: this.currentTruth(run.datasetPath).sourceOf(planned.id)
        ? undefined
        : (true as const),
    };
    // A labelled case that never ran scores 0 even when its labels are gone.
    if (!truth && !(planned.labelled && stored.status === "missing")) {
      return { stored, facts: factsOf(stored, judgedFacts) };
    }
    if (entry.scored?.truthHash === truthHash) {
      return { stored, scored: entry.scored, facts: factsOf(stored, judgedFacts), snapshotReason };
    }

    const { output, input, failure } = readOutput(this.#scoring, readResult());
    const checked = failure ? { ...stored, status: "failed" as const, error: failure } : stored;
    const data = { output, input, truth: truth?.read() };
    const { comparator, detail, secondOpinion } = this.#options;
    const { verdicts, scores, metrics, outcomes, errorKinds, criticalErrors, suspectPairs } =
      scoreCase(this.#scoring, comparator, data);
    const score = { scores, metrics, outcomes, errorKinds, criticalErrors, suspectPairs };
    const second = secondOpinion && scoreCase(this.#scoring, secondOpinion, data).scores;
    return {
      stored: checked,
      facts: factsOf(checked, judgedFacts),
      scored: { truthHash, score },
      snapshotReason,
      more: {
        verdicts: this.#verdictsToKeep(verdicts),
        data: detail === "data" ? data : undefined,
        secondOpinion: second?.[this.#scoring.primaryScore],
      },
    };
  }

  #verdictsToKeep(verdicts: readonly Verdict[]): readonly Verdict[] | undefined {
    const { detail } = this.#options;
    if (detail !== "errors") return detail === "scores" ? undefined : verdicts;
    return verdicts.map((verdict) => {
      const { key, label, outcome, suspect } = verdict;
      if (outcome !== "correct" || suspect) return verdict;
      const known = this.#bareVerdicts.get(key);
      if (known && known.label === label) return known;
      const bare = { key, label, outcome, fields: {}, critical: false };
      this.#bareVerdicts.set(key, bare);
      return bare;
    });
  }
}
