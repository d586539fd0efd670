import { groupBy } from "../core/group-by.ts";
import type { Report } from "../report/build-report.ts";
import { renderPlainTables } from "../report/formats/plain-text.ts";
import { renderReport, reportWarnings } from "../report/formats/render-report.ts";
import { numberColumn, tableOf, textColumn } from "../report/formats/table.ts";
import { count, formatCost, listSome } from "../report/wording.ts";
import { loadReport, type ReportOptions } from "../results/load-report.ts";
import type { RunEnding } from "../runner/active-run.ts";
import { isFinished } from "../runner/case-result.ts";
import { estimateRuns, type RunEstimate } from "../runner/estimate-runs.ts";
import type { SkippedCase } from "../runner/plan-cases.ts";
import type { RunPlan } from "../runner/run-plan.ts";
import { startRuns } from "../runner/start-runs.ts";
import { EXIT } from "./exit-codes.ts";
import { createProgress } from "./progress.ts";
import type { Session } from "./session.ts";

const SKIP_REMEDIES: Record<SkippedCase["reason"], string> = {
  "no truth": "with no truth (add --include-unlabelled to run them)",
  draft: "with draft labels (add --include-drafts to run and score them)",
};

const MOST_HINTS = 5;

export function noteSkipped(session: Session, skipped: readonly SkippedCase[]): void {
  for (const [reason, cases] of groupBy(skipped, (one) => one.reason)) {
    const ids = new Set(cases.map(({ id }) => id));
    session.note(
      `Skipped ${count(ids.size, "case")} ${SKIP_REMEDIES[reason]}: ${listSome(ids, 50)}`,
    );
  }
  session.warn(...[...new Set(skipped.flatMap(({ hint }) => hint ?? []))].slice(0, MOST_HINTS));
}

export function announcePlans(session: Session, plans: readonly RunPlan[]): void {
  noteSkipped(
    session,
    plans.flatMap(({ skipped }) => skipped),
  );
  session.warn(...new Set(plans.flatMap(({ warnings = [] }) => warnings)));
  session.announce(...plans.map(({ strategy }) => strategy.profile));
}

export async function printEstimate(session: Session, plans: readonly RunPlan[]): Promise<number> {
  const { runs, total } = await estimateRuns(plans);
  const table = tableOf<RunEstimate>(
    "Dry run: nothing was called. The estimate assumes an empty cache.",
    runs,
    [
      textColumn("Run", ({ name, strategy }) => name ?? strategy),
      numberColumn("Cases", ({ cases }) => cases),
      numberColumn("Repeats", ({ repeats }) => repeats),
      numberColumn("Paid calls", ({ calls }) => calls),
      numberColumn("Estimated cost", ({ costUsd }) => formatCost(costUsd)),
      textColumn("Missing key", ({ missingKeys }) => missingKeys.join(", ")),
    ],
    [
      `In all, with shared stages counted once: ${count(total.calls, "call")}, cost ${formatCost(total.costUsd)}.`,
    ],
  );
  session.result({ dryRun: true, runs, total }, () => renderPlainTables([table]));
  return EXIT.done;
}

function describeEach(endings: readonly RunEnding[], metOutage: ReadonlySet<string>): string {
  const lines = endings.map(({ runId, stopReason }) => {
    const resume = `recbench run --resume ${runId}`;
    if (stopReason !== undefined)
      return `The run ${runId} stopped. ${stopReason} Go on with: ${resume}`;
    if (!metOutage.has(runId)) return `Stored the run ${runId}`;
    return `Stored the run ${runId}, in which some cases met an outage. Try them again with: ${resume}`;
  });
  return lines.join("\n");
}

function describeTogether(endings: readonly RunEnding[], resumeCommand: string): string {
  const reasons = endings.flatMap(({ stopReason }) => stopReason ?? []);
  const runs = count(endings.length, "run");
  if (reasons.length === 0) return `Stored ${runs}.`;
  return `${reasons.length} of ${runs} stopped. ${[...new Set(reasons)].join(" ")} Go on with: ${resumeCommand}`;
}

interface ExecuteOptions {
  readonly maxCostUsd?: number | undefined;
  /** Runs that one command continues are spoken of together. */
  readonly resumeCommand?: string | undefined;
  /** A log gets a line only after a long silence, and none for runs that end well. */
  readonly isBrief?: boolean;
}

/** Runs the plans to their end behind one progress display, and gives the runs' ids. */
export async function executePlans(
  session: Session,
  plans: readonly RunPlan[],
  { maxCostUsd, resumeCommand, isBrief = false }: ExecuteOptions = {},
): Promise<readonly string[]> {
  const signal = session.interruption();
  const progress = await createProgress(session, isBrief);
  const metOutage = new Set<string>();
  const { endings, spentUsd } = await startRuns(await session.workspace(), plans, {
    maxCostUsd,
    signal,
    onEvent(event) {
      if (event.type === "case-finished" && !isFinished(event.result.metadata))
        metOutage.add(event.runId);
      progress.onEvent(event);
    },
  })
    .then(({ finished }) => finished)
    .finally(progress.stop);
  if (spentUsd > 0) session.note(`Spent ${formatCost(spentUsd)}.`);
  if (!isBrief || endings.some(({ stopReason }) => stopReason !== undefined)) {
    session.note(
      resumeCommand ? describeTogether(endings, resumeCommand) : describeEach(endings, metOutage),
    );
  }
  return endings.map(({ runId }) => runId);
}

export function exitCodeOfRuns({ runs }: Pick<Report, "runs">): number {
  const isUsable = ({ status, items }: Report["runs"][number]): boolean =>
    status === "complete" && items.some((item) => item.status === "ok");
  return runs.every(isUsable) ? EXIT.done : EXIT.incomplete;
}

/** What `run` and `score` end with. */
export async function printScores(
  session: Session,
  runIds: readonly string[],
  options: ReportOptions = {},
): Promise<number> {
  const report = await loadReport(await session.workspace(), runIds, {
    ...options,
    filter: undefined,
    detail: "scores",
  });
  session.warn(...reportWarnings(report));
  session.result(report, () => renderReport(report, "table", ["leaderboard", "split", "failures"]));
  return exitCodeOfRuns(report);
}
