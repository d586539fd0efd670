import type { SingleBar } from "cli-progress";
import { oneLine } from "../report/formats/plain-text.ts";
import { formatCost, formatDuration } from "../report/wording.ts";
import type { RunEvent } from "../runner/run-events.ts";
import type { Session } from "./session.ts";
import { watchWaits } from "./watch-waits.ts";

/** A log gets at most about this many lines of progress, and one at least this often. */
const LOGGED_STEPS = 20;
const LONGEST_SILENCE_MS = 30_000;

export interface Progress {
  onEvent(event: RunEvent): void;
  stop(): void;
}

async function createBar(): Promise<SingleBar> {
  const { default: progress } = await import("cli-progress");
  const options = {
    stream: process.stderr,
    format: "{bar} {status}",
    barsize: 24,
    clearOnComplete: true,
  };
  return new progress.SingleBar({ ...options, linewrap: true }, progress.Presets.shades_classic);
}

/** One display for all the runs: a bar in a terminal, and plain lines elsewhere. */
export async function createProgress(session: Session, isBrief = false): Promise<Progress> {
  const bar = process.stderr.isTTY ? await createBar() : undefined;
  const startedAt = Date.now();
  const tally = { total: 0, done: 0, doneBefore: 0, failed: 0, spentUsd: 0 };
  let logged = { done: 0, at: startedAt };

  function status(): string {
    const { total, done, doneBefore, failed, spentUsd } = tally;
    const leftMs = ((Date.now() - startedAt) / (done - doneBefore)) * (total - done);
    return [
      `${done}/${total} done`,
      failed > 0 && `${failed} failed`,
      spentUsd > 0 && `${formatCost(spentUsd)} spent`,
      done > doneBefore && done < total && `about ${formatDuration(leftMs)} left`,
    ]
      .filter(Boolean)
      .join(", ");
  }

  function log(caseId: string): void {
    const isDue =
      tally.done - logged.done >= tally.total / LOGGED_STEPS || tally.done === tally.total;
    if ((isBrief || !isDue) && Date.now() - logged.at < LONGEST_SILENCE_MS) return;
    logged = { done: tally.done, at: Date.now() };
    session.note(`${status()} (${oneLine(caseId)})`);
  }

  const waits = watchWaits((text) => {
    bar?.stop();
    session.note(text);
    bar?.start(tally.total, tally.done, { status: status() });
  });

  return {
    onEvent(event) {
      if (event.type === "stage-activity") {
        waits.onActivity(event.activity, event.caseId);
      } else if (event.type === "run-started") {
        tally.total += event.total;
        tally.done += event.done;
        tally.doneBefore += event.done;
        bar?.start(tally.total, tally.done, { status: status() });
      } else if (event.type === "stage-finished" && !event.stage.cached) {
        tally.spentUsd += event.stage.costUsd ?? 0;
      } else if (event.type === "case-finished") {
        tally.done++;
        if (event.result.metadata.status === "failed") tally.failed++;
        if (bar) bar.update(tally.done, { status: status() });
        else log(event.result.caseId);
      }
    },
    stop() {
      waits.stop();
      bar?.stop();
    },
  };
}
