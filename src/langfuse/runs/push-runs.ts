import type { ComparatorChoice } from "../../core/comparator.ts";
import { InputError, messageOf } from "../../core/input-error.ts";
import { loadRuns } from "../../results/load-report.ts";
import { acquireLock } from "../../store/file-lock.ts";
import { DELIVERY_LOCK } from "../../store/run-edits.ts";
import { resultsDirectory, type Workspace } from "../../store/workspace.ts";
import { Connection, type ConnectionOptions } from "../connection.ts";
import { isOutage, type LangfuseFailure } from "../failure.ts";
import { langfuseSettings } from "../settings.ts";
import { type RunDelivery, saveDelivery } from "./delivery.ts";
import { type Destination, openDestination } from "./destination.ts";
import { RunPush, type TraceOptions } from "./run-push.ts";

const LOCK_PATIENCE_MS = 1000;

export interface PushOptions extends ConnectionOptions, TraceOptions {
  readonly comparator?: ComparatorChoice | undefined;
}

/** It never rejects over a run: each delivery says what arrived, and why the rest did not. */
export async function pushRuns(
  workspace: Workspace,
  runIds: readonly string[],
  options: PushOptions = {},
): Promise<RunDelivery[]> {
  let destination: Destination | undefined;
  /** Once Langfuse is down, the other runs need not each wait to learn it. */
  let outage: LangfuseFailure | undefined;

  async function push(delivery: RunDelivery): Promise<void> {
    const { runId } = delivery;
    const { comparator, images = langfuseSettings(workspace).images } = options;
    const loaded = await loadRuns(workspace, [runId], { comparator, detail: "data" });
    for (const scored of loaded.runs) {
      const cases = [...scored.cases, ...scored.unlabelled];
      delivery.total = cases.filter(({ status }) => status !== "missing").length;
      if (outage) throw outage;
      destination ??= await openDestination(workspace, new Connection(workspace, options));
      const directory = resultsDirectory(workspace, runId);
      const lock = await acquireLock(directory, DELIVERY_LOCK, LOCK_PATIENCE_MS);
      if (!lock) throw new InputError("Another process is sending it.");
      try {
        const parts = { loaded, scored, progress: delivery };
        const sending = new RunPush(workspace, destination, parts, { ...options, images });
        delivery.experiments = (await sending.deliver()).experiments.map(({ name }) => name);
      } finally {
        lock.release();
      }
    }
  }

  const deliveries: RunDelivery[] = [];
  for (const runId of runIds) {
    const counts = { traces: 0, newTraces: 0, newScores: 0, changedItems: 0, staleTraces: 0 };
    const delivery: RunDelivery = { runId, total: 0, experiments: [], ...counts };
    deliveries.push(delivery);
    await push(delivery).catch((error: unknown) => {
      delivery.problem = options.signal?.aborted ? "It was cancelled." : messageOf(error);
      if (isOutage(error)) outage = error;
    });
    saveDelivery(workspace, delivery);
  }
  return deliveries;
}
