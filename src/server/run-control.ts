import { lastDelivery } from "../langfuse/runs/delivery.ts";
import { planResume } from "../runner/resume-plan.ts";
import type { RunEvent } from "../runner/run-events.ts";
import type { RunPlan } from "../runner/run-plan.ts";
import { type StartedRuns, startRuns } from "../runner/start-runs.ts";
import { hashJson } from "../store/hash.ts";
import type { RunSummary } from "../store/run-format.ts";
import { HttpError } from "./http-error.ts";
import { sendToLangfuse } from "./send-to-langfuse.ts";
import type { ServerContext } from "./server-context.ts";
import type { ServerEvent } from "./server-events.ts";

/** Progress is not passed on: the watcher reads it from disk, for these runs as for any other. */
function toServerEvent(event: RunEvent): ServerEvent | undefined {
  if (event.type === "run-finished") return { type: "runs-changed" };
  if (event.type === "stage-activity") {
    return { type: "activity", runId: event.runId, caseId: event.caseId, ...event.activity };
  }
  if (event.type !== "stage-started" && event.type !== "stage-finished") return undefined;
  const job = {
    type: "stage",
    runId: event.runId,
    caseId: event.caseId,
    repeat: event.repeat,
  } as const;
  if (event.type === "stage-started") return { ...job, stage: event.stage, state: "started" };
  return { ...job, stage: event.stage.name, state: event.stage.error ? "failed" : "finished" };
}

/** Equal for plans that would send the same documents to the same strategies and prompts. */
function workOf(plans: readonly RunPlan[], request: StartRequest): string {
  return hashJson([request, plans.map(({ metadata }) => ({ ...metadata, id: "", createdAt: "" }))]);
}

interface StartRequest {
  readonly maxCostUsd?: number | undefined;
  readonly toLangfuse: boolean;
}

/** The runs that this server executes. They belong to no request, so they survive a closed tab. */
export class RunControl {
  readonly #context: ServerContext;
  readonly #active = new Map<string, StartedRuns>();
  /** By their work, for as long as they go on and none of them is cancelled. */
  readonly #underWay = new Map<
    string,
    { plans: readonly RunPlan[]; started: Promise<StartedRuns> }
  >();
  readonly #resuming = new Set<string>();

  constructor(context: ServerContext) {
    this.#context = context;
  }

  async start(plans: readonly RunPlan[], request: StartRequest): Promise<StartedRuns> {
    const { workspace, events, signal, track } = this.#context;
    const started = await startRuns(workspace, plans, {
      signal,
      maxCostUsd: request.maxCostUsd,
      onEvent(event) {
        const told = toServerEvent(event);
        if (told) events.publish(told);
      },
    });
    for (const runId of started.runIds) this.#active.set(runId, started);
    track(started.finished.then(() => this.#forget(started)));
    if (request.toLangfuse) track(sendToLangfuse(this.#context, started));
    events.publish({ type: "runs-changed" });
    return started;
  }

  /** Gives the plans that are running: these, or earlier ones for the very same work. */
  async startOnce(plans: readonly RunPlan[], request: StartRequest): Promise<readonly RunPlan[]> {
    const work = workOf(plans, request);
    const earlier = this.#underWay.get(work);
    const entry = earlier ?? { plans, started: this.start(plans, request) };
    if (!earlier) {
      this.#underWay.set(work, entry);
      const release = (): void => {
        if (this.#underWay.get(work) === entry) this.#underWay.delete(work);
      };
      entry.started.then(({ finished }) => finished).then(release, release);
    }
    await entry.started;
    return entry.plans;
  }

  async resume({ id, status }: RunSummary, maxCostUsd: number | undefined): Promise<void> {
    // Until its plan is made, a run that is being resumed still looks stopped.
    if (status === "running" || this.#resuming.has(id)) {
      throw new HttpError(409, `The run ${id} is still running.`);
    }
    const { workspace } = this.#context;
    this.#resuming.add(id);
    try {
      const toLangfuse = lastDelivery(workspace, id) !== undefined;
      await this.start([await planResume(workspace, id)], { maxCostUsd, toLangfuse });
    } finally {
      this.#resuming.delete(id);
    }
  }

  has(runId: string): boolean {
    return this.#active.has(runId);
  }

  cancel(runId: string): void {
    this.#active.get(runId)?.cancel(runId);
    for (const [work, { plans }] of this.#underWay) {
      if (plans.some(({ metadata }) => metadata.id === runId)) this.#underWay.delete(work);
    }
  }

  /** A cancelled run may have been resumed while the runs that started with it went on. */
  #forget(started: StartedRuns): void {
    for (const [runId, owner] of this.#active) if (owner === started) this.#active.delete(runId);
  }
}
