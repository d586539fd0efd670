import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { resolveComparator } from "../../core/comparator.ts";
import { resolveFieldMapping } from "../../providers/custom/resolve-field-mapping.ts";
import { listSome } from "../../report/wording.ts";
import { importPredictions } from "../../runner/import-predictions.ts";
import type { FactChoice } from "../../runner/predictions/run-facts.ts";
import { settingsOf } from "../../runner/resolve-strategy.ts";
import { evalToRun } from "../../store/dataset-eval.ts";
import type { Action } from "../action.ts";
import { noteSkipped, printScores } from "../execute-plans.ts";
import type { ScoringFlags } from "../flags.ts";
import { readFilter, readReportOptions } from "../read-flags.ts";

interface ScoreFlags extends ScoringFlags, Omit<FactChoice, "costUsd" | "latencyMs"> {
  readonly cost?: number;
  readonly latency?: number;
  readonly dataset: string;
  readonly predictions: string;
  readonly eval?: string;
  readonly name?: string;
  readonly fieldMapping?: string;
  readonly includeUnlabelled?: boolean;
}

export const score: Action<ScoreFlags> = async (session, flags) => {
  const workspace = await session.workspace();
  const reportOptions = await readReportOptions(session, flags);
  const { comparators } = await evalToRun(workspace, flags.dataset, flags.eval);
  // A misspelt switch must fail before the run is stored, or the second try would store another.
  resolveComparator(comparators, reportOptions.comparator);
  const given = flags.fieldMapping;
  const mapping =
    given &&
    resolveFieldMapping(
      existsSync(given) ? `file:${resolve(given)}` : given,
      settingsOf(workspace),
    );
  const { paths, model, family, date, latencyUnit, cost: costUsd, latency: latencyMs } = flags;
  const { runId, isNew, skipped, unused, notes, warnings } = await importPredictions(workspace, {
    ...{ paths, model, family, date, latencyUnit, costUsd, latencyMs },
    ...readFilter(flags),
    evalId: flags.eval,
    dataset: flags.dataset,
    predictions: flags.predictions,
    name: flags.name,
    includeUnlabelled: flags.includeUnlabelled,
    includeDrafts: flags.includeDrafts,
    mapping: mapping || undefined,
  });
  for (const note of notes) session.note(note);
  session.warn(...warnings);
  noteSkipped(session, skipped);
  if (unused.length > 0)
    session.warn(`These predictions name no case of the dataset: ${listSome(unused)}`);
  session.note(
    isNew
      ? `Stored the run ${runId}`
      : `The run ${runId} holds the same already, and is the latest again`,
  );
  return printScores(session, [runId], reportOptions);
};
