import { groupBy } from "../core/group-by.ts";
import type { RunSummary } from "../store/run-format.ts";
import type { CaseFacts, ScoredRun } from "./score-case.ts";
import { count, listSome } from "./wording.ts";

const SNAPSHOT_REASONS = {
  "dataset-gone": "the dataset is gone",
  gone: "the case is gone from the dataset",
  "input-changed": "the document or input has changed since the run",
  unlabelled: "the verified labels are gone",
} as const;

export type SnapshotReason = keyof typeof SNAPSHOT_REASONS;

interface Findings {
  readonly snapshots: readonly { readonly caseId: string; readonly reason: SnapshotReason }[];
  readonly damagedLines: readonly number[];
}

export function wasSeededBy(run: RunSummary, { metadata }: Pick<CaseFacts, "metadata">): boolean {
  const seeder = metadata.seededBy?.split(":")[0];
  // `local` and `local-text` are one reader, and make the same mistakes.
  const areKin = (id: string): boolean =>
    run.family === "local" && id.split("-")[0] === seeder?.split("-")[0];
  return run.strategyIds.some((id) => id === seeder || areKin(id));
}

/** Whatever a reader must know before trusting a run's scores. */
export function runWarnings(
  { run, cases, unlabelled }: Omit<ScoredRun, "warnings">,
  { snapshots, damagedLines }: Findings,
): string[] {
  const warnings: string[] = [];
  function warnOf(affected: readonly { caseId: string }[], say: (cases: string) => string): void {
    const ids = new Set(affected.map(({ caseId }) => caseId));
    if (ids.size > 0) warnings.push(`${say(count(ids.size, "case"))}: ${listSome(ids)}.`);
  }

  warnOf(
    cases.filter(({ status }) => status === "missing"),
    (some) => `The run is ${run.status}, and whatever did not run is scored as failed (${some})`,
  );
  warnOf(
    cases.filter(({ truthChanged }) => truthChanged),
    (some) => `The truth has changed since the run for ${some}`,
  );
  for (const [reason, affected] of groupBy(snapshots, (snapshot) => snapshot.reason)) {
    warnOf(
      affected,
      (some) => `The snapshot of the truth is used for ${some}, as ${SNAPSHOT_REASONS[reason]}`,
    );
  }
  warnOf(
    cases.filter(({ scores }) => Object.keys(scores).length === 0),
    (some) => `Left out of the scores, with nothing in scope (${some})`,
  );
  warnOf(
    unlabelled.filter(({ removed }) => removed),
    (some) =>
      `Removed from the dataset and left out of the scores, which may flatter the run (${some})`,
  );
  warnOf(
    unlabelled.filter(({ removed }) => !removed),
    (some) => `Left out of the scores until labelled (${some})`,
  );
  warnOf(
    cases.filter(({ metadata }) => metadata.status === "draft"),
    (some) => `Scored against draft labels (${some})`,
  );
  warnOf(
    cases.filter((scored) => wasSeededBy(run, scored)),
    (some) => `This pipeline seeded the labels that it is scored on, which flatters it (${some})`,
  );
  const remarks = [...cases, ...unlabelled].flatMap(({ caseId, warnings: texts = [] }) =>
    texts.map((text) => ({ caseId, text })),
  );
  for (const [text, affected] of [...groupBy(remarks, (remark) => remark.text)].slice(0, 5)) {
    warnOf(affected, (some) => `${text.replace(/\.$/, "")} (${some})`);
  }
  if (damagedLines.length > 0) {
    const lines = listSome(damagedLines.map(String));
    warnings.push(
      `raw-results.jsonl has half-written or damaged lines, which were skipped: ${lines}.`,
    );
  }
  return warnings;
}
