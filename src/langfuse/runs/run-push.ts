import { CaseFailure } from "../../core/failure.ts";
import { InputError } from "../../core/input-error.ts";
import type { CaseFacts, ScoredCase, ScoredRun } from "../../report/score-case.ts";
import type { LoadedRuns } from "../../results/load-report.ts";
import { type DatasetCase, readLabel } from "../../store/dataset.ts";
import { hashJson } from "../../store/hash.ts";
import { type CaseResult, jobKey, type RunMetadata } from "../../store/run-format.ts";
import { RunLog } from "../../store/run-log.ts";
import { listRuns, readRunMetadata } from "../../store/run-store.ts";
import type { Workspace } from "../../store/workspace.ts";
import { formatOf } from "../datasets/output-format.ts";
import type { LinkedItem, RemoteDataset } from "../datasets/remote-dataset.ts";
import { LangfuseFailure, unlessNotFound } from "../failure.ts";
import type { RunDelivery } from "./delivery.ts";
import type { Destination } from "./destination.ts";
import { experimentId, tracesOfExperiment } from "./experiment-identity.ts";
import { type Ledger, readLedger, type SentTrace, writeLedger } from "./ledger.ts";
import { scoresOfRun } from "./run-scores.ts";
import { sendScores } from "./send-scores.ts";
import { SpanQueue } from "./span-queue.ts";
import { rootSpanId, toSpans } from "./spans.ts";
import { attachPages, expectedOf, outputOf, promptUnderTest } from "./trace-content.ts";
import { firstTraceId, replacementTraceId, stemOf } from "./trace-id.ts";

/** Langfuse advises against more than 30 to 50 in one request. */
const TRACES_PER_DELETION = 30;

export interface TraceOptions {
  /** Puts page images in the traces. */
  readonly images?: boolean | undefined;
  /** Deletes and sends again the traces that show an old expected output. */
  readonly replaceTraces?: boolean | undefined;
}

type Facts = CaseFacts & Pick<ScoredCase, "data">;

/** One push of one run. It can be made again at any point, and sends only what is missing. */
export class RunPush {
  readonly #workspace: Workspace;
  readonly #destination: Destination;
  readonly #loaded: LoadedRuns;
  readonly #scored: ScoredRun;
  readonly #run: RunMetadata;
  readonly #options: TraceOptions;
  readonly #progress: RunDelivery;
  readonly #ledger: Ledger;
  readonly #planned: ReadonlyMap<string, RunMetadata["cases"][number]>;

  constructor(
    workspace: Workspace,
    destination: Destination,
    { loaded, scored, progress }: { loaded: LoadedRuns; scored: ScoredRun; progress: RunDelivery },
    options: TraceOptions,
  ) {
    this.#workspace = workspace;
    this.#destination = destination;
    this.#loaded = loaded;
    this.#scored = scored;
    this.#options = options;
    this.#progress = progress;
    this.#run = readRunMetadata(workspace, scored.run.id);
    this.#planned = new Map(this.#run.cases.map((planned) => [planned.id, planned]));
    const { projectId, connection } = destination;
    const { baseUrl } = connection;
    const stored = readLedger(workspace, this.#run.id);
    const fresh = { baseUrl, projectId, experiments: [], traces: {}, superseded: [], scores: {} };
    this.#ledger = stored?.projectId === projectId ? { ...stored, baseUrl } : fresh;
  }

  async deliver(): Promise<Ledger> {
    const dataset = await this.#destination.datasetOf(this.#run);
    try {
      await this.#sendTraces(dataset, await this.#nameExperiments(dataset));
      dataset.warnOfMisfits();
      await this.#deleteSuperseded();
      await this.#sendScores();
      return this.#ledger;
    } finally {
      this.#save();
    }
  }

  #save(): void {
    writeLedger(this.#workspace, this.#run.id, this.#ledger);
  }

  /** Of each case that came to an end, read one at a time. */
  *#results(): Generator<CaseResult> {
    const log = new RunLog(this.#workspace, this.#run.id, ({ result: { caseId, repeat } }) => ({
      caseId,
      repeat,
    }));
    log.refresh();
    for (const { caseId, repeat } of log.summaries()) {
      const result = log.read(caseId, repeat)?.result;
      if (result && result.metadata.status !== "interrupted") yield result;
    }
  }

  /**
   * Gives the traces that the server has already. Langfuse would merge runs of one name, so a name
   * that another run has taken, here or elsewhere, gets this run's suffix.
   */
  async #nameExperiments(dataset: RemoteDataset): Promise<Set<string>> {
    const { connection, projectId } = this.#destination;
    const { id: runId, name: runName = runId, repeats } = this.#run;
    const own = new Set([...this.#results()].map((result) => stemOf(firstTraceId(runId, result))));
    const takenHere = listRuns(this.#workspace)
      .runs.filter(({ id, name }) => name === runName && id !== runId)
      .flatMap(({ id }) => readLedger(this.#workspace, id)?.experiments ?? []);
    const onServer = new Set<string>();
    for (let repeat = 0; repeat < repeats; repeat++) {
      const plain = repeats > 1 ? `${runName}-run${repeat + 1}` : runName;
      const known = this.#ledger.experiments[repeat];
      for (const name of known ? [known.name] : [plain, `${plain}-${runId.slice(-6)}`]) {
        const id = known?.id ?? experimentId(projectId, dataset.id, name);
        const traceIds = [...(await tracesOfExperiment(connection, id))];
        const isForeign =
          traceIds.length > 0 && !traceIds.some((traceId) => own.has(stemOf(traceId)));
        const isTaken =
          isForeign || takenHere.some((other) => other.name === name && other.id === id);
        if (!known && name === plain && isTaken) continue;
        this.#ledger.experiments[repeat] = { id, name };
        for (const traceId of traceIds) onServer.add(traceId);
        break;
      }
    }
    return onServer;
  }

  #sourceOf(caseId: string): DatasetCase | undefined {
    const planned = this.#planned.get(caseId);
    return (
      planned && this.#loaded.scorer.currentTruth(this.#run.datasetPath).sourceThatRan(planned)
    );
  }

  async #linkItem(dataset: RemoteDataset, facts: Facts, result: CaseResult): Promise<LinkedItem> {
    const source = this.#sourceOf(facts.caseId);
    const prompt = promptUnderTest(this.#run, this.#planned.get(facts.caseId)?.prompt);
    try {
      if (source) return await dataset.put(source, { prompt, withDocuments: false });
    } catch (error) {
      const isOfDocument = error instanceof InputError || error instanceof CaseFailure;
      if (!isOfDocument || error instanceof LangfuseFailure) throw error;
    }
    return dataset.putStub(facts.caseId, facts.metadata, {
      input: result.metadata.input ?? {},
      expectedOutput: expectedOf(facts, undefined, formatOf(prompt)),
    });
  }

  async #sendTraces(dataset: RemoteDataset, onServer: ReadonlySet<string>): Promise<void> {
    const { connection } = this.#destination;
    const { cases, unlabelled } = this.#scored;
    const factsByJob = new Map<string, Facts>(
      [...cases, ...unlabelled].map((facts) => [jobKey(facts.caseId, facts.repeat), facts]),
    );
    const queue = new SpanQueue(connection, () => this.#save());
    const items = new Map<string, LinkedItem>();
    const byStem = new Map([...onServer].map((traceId) => [stemOf(traceId), traceId]));
    for (const result of this.#results()) {
      const { caseId, repeat, metadata } = result;
      const facts = factsByJob.get(jobKey(caseId, repeat));
      const experiment = this.#ledger.experiments[repeat];
      if (!facts || !experiment) continue;
      const item = items.get(caseId) ?? (await this.#linkItem(dataset, facts, result));
      if (!items.has(caseId) && item.change !== "unchanged") this.#progress.changedItems++;
      items.set(caseId, item);

      const prompt = promptUnderTest(this.#run, this.#planned.get(caseId)?.prompt);
      const format = formatOf(prompt) ?? item.format;
      const source = this.#sourceOf(caseId);
      const written = source && facts.data ? readLabel(source).expectedOutput : undefined;
      const expectedOutput = expectedOf(facts, written, format);
      const trace = this.#traceToSend(result, facts.truthHash ?? "", byStem);
      if (!trace) continue;
      const { traceId } = trace;
      const link = {
        runName: experiment.name,
        datasetItemId: item.id,
        traceId,
        observationId: rootSpanId(traceId),
      };
      experiment.id = (await this.#destination.linkRunItem(link)) ?? experiment.id;
      if (onServer.has(traceId)) {
        this.#record(trace);
        continue;
      }
      const showsPages = this.#options.images && metadata.error?.kind !== "input";
      const pages = showsPages ? await attachPages(connection, source, traceId) : undefined;
      const spans = toSpans({
        traceId,
        run: this.#run,
        result,
        experiment,
        datasetId: dataset.id,
        itemId: item.id,
        environment: this.#workspace.environment.LANGFUSE_TRACING_ENVIRONMENT,
        input: metadata.input ?? { document: caseId, promptName: prompt?.name, pages },
        output: outputOf(result, format),
        expectedOutput,
      });
      await queue.add(spans, () => {
        this.#progress.newTraces++;
        this.#record(trace);
      });
    }
    await queue.flush();
  }

  /** Undefined when the trace that Langfuse has is to stay. */
  #traceToSend(
    result: CaseResult,
    truthHash: string,
    onServerByStem: ReadonlyMap<string, string>,
  ): SentTrace | undefined {
    const { caseId, repeat } = result;
    const { startedAt } = result.metadata;
    const sent = this.#ledger.traces[jobKey(caseId, repeat)];
    const trace = { caseId, repeat, startedAt, truthHash };
    if (sent?.startedAt !== startedAt) {
      const first = firstTraceId(this.#run.id, result);
      return { ...trace, traceId: onServerByStem.get(stemOf(first)) ?? first };
    }
    const isStale = sent.truthHash !== truthHash;
    if (isStale && this.#options.replaceTraces) {
      return { ...trace, traceId: replacementTraceId(sent.traceId) };
    }
    this.#progress.traces++;
    if (isStale) this.#progress.staleTraces++;
    return undefined;
  }

  #record(trace: SentTrace): void {
    const key = jobKey(trace.caseId, trace.repeat);
    const replaced = this.#ledger.traces[key];
    if (replaced) this.#ledger.superseded.push(replaced.traceId);
    this.#ledger.traces[key] = trace;
    this.#progress.traces++;
  }

  async #deleteSuperseded(): Promise<void> {
    const { superseded } = this.#ledger;
    while (superseded.length > 0) {
      const traceIds = superseded.slice(0, TRACES_PER_DELETION);
      await this.#destination.connection.call((api, options) =>
        api.trace.deleteMultiple({ traceIds }, options),
      );
      superseded.splice(0, traceIds.length);
    }
  }

  async #sendScores(): Promise<void> {
    const { connection } = this.#destination;
    const { definition, comparator } = this.#loaded;
    const environment = this.#workspace.environment.LANGFUSE_TRACING_ENVIRONMENT;
    const sent = this.#ledger.scores;
    const scores = scoresOfRun(definition, comparator, this.#scored, this.#ledger).map((score) => ({
      ...score,
      environment,
    }));
    const changed = scores.filter((score) => sent[score.id]?.hash !== hashJson(score).slice(0, 16));
    await sendScores(connection, changed, (delivered) => {
      for (const score of delivered) {
        sent[score.id] = { traceId: score.traceId, hash: hashJson(score).slice(0, 16) };
      }
      this.#progress.newScores += delivered.length;
    });

    // After a label fix a score may no longer apply. Those of a deleted trace went with it.
    const current = new Set(scores.map(({ id }) => id));
    const living = new Set(Object.values(this.#ledger.traces).map(({ traceId }) => traceId));
    for (const [id, { traceId }] of Object.entries(sent)) {
      if (current.has(id)) continue;
      if (traceId === undefined || living.has(traceId)) {
        await connection
          .call((api, options) => api.legacy.scoreV1.delete(id, options))
          .catch(unlessNotFound);
      }
      delete sent[id];
    }
  }
}
