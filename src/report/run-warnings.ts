import { groupBy } from "../core/group-by.ts";
import type { RunSummary } from "../store/run-format.ts";
import type { CaseFacts, ScoredRun, SnapshotReason } from "./score-case.ts";
import { count, listSome } from "./wording.ts";

const SNAPSHOT_REASONS: Record<SnapshotReason, string> = {
  "dataset-gone": "the dataset is gone",
  gone: "the case is gone from the dataset",
  "input-changed": "the document or input has changed since the run",
  unlabelled: "the verified labels are gone",
  broken: "the labels cannot be read",
};

export function warnOf(
  affected: readonly { caseId: string }[],
  say: (cases: string) => string,
): string[] {
  const ids = new Set(affected.map(({ caseId }) => caseId));
  return ids.size > 0 ? [`${say(count(ids.size, "case"))}: ${listSome(ids)}.`] : [];
}

/** Says wherever the truth is not simply the label that the case ran with. */
export function truthWarnings(cases: readonly CaseFacts[]): string[] {
  const snapshots = groupBy(cases, ({ snapshotReason }) => snapshotReason);
  return [
    ...new Set(cases.flatMap(({ labelProblem }) => labelProblem ?? [])),
    ...warnOf(
      cases.filter(({ truthChanged }) => truthChanged),
      (some) => `The truth has changed since the run for ${some}`,
    ),
    ...[...snapshots].flatMap(([reason, affected]) =>
      reason
        ? warnOf(
            affected,
            (some) =>
              `The snapshot of the truth is used for ${some}, as ${SNAPSHOT_REASONS[reason]}`,
          )
        : [],
    ),
  ];
}

const BETWEEN_SEEDERS = " & ";

/** For a label's `seededBy`, where several strategies had a part in it. */
export function joinSeeders(strategies: readonly string[]): string {
  return [...new Set(strategies)].join(BETWEEN_SEEDERS);
}

export function wasSeededBy(run: RunSummary, { metadata }: Pick<CaseFacts, "metadata">): boolean {
  const seeders = metadata.seededBy?.split(BETWEEN_SEEDERS).map((spec) => spec.split(":")[0]) ?? [];
  // `local` and `local-text` are one reader, and make the same mistakes.
  const areKin = (id: string, seeder: string | undefined): boolean =>
    run.family === "local" && id.split("-")[0] === seeder?.split("-")[0];
  return seeders.some((seeder) =>
    run.strategyIds.some((id) => id === seeder || areKin(id, seeder)),
  );
}

/** Whatever a reader must know before trusting a run's scores. */
export function runWarnings(
  { run, cases, unlabelled }: Omit<ScoredRun, "warnings">,
  damagedLines: readonly number[],
): string[] {
  const all = [...cases, ...unlabelled];
  const remarks = all.flatMap(({ caseId, warnings = [] }) =>
    warnings.map((text) => ({ caseId, text })),
  );
  const note = (text: string, affected: readonly { caseId: string }[]): string[] =>
    warnOf(affected, (some) => `${text} (${some})`);
  const damage = `raw-results.jsonl has half-written or damaged lines, which were skipped: ${listSome(damagedLines.map(String))}.`;
  return [
    ...note(
      run.status === "complete"
        ? "Results are missing from the run, and are scored as failed"
        : `The run is ${run.status}, and whatever did not run is scored as failed`,
      cases.filter(({ status }) => status === "missing"),
    ),
    ...truthWarnings(all),
    ...note(
      "Left out of the scores, with nothing in scope",
      cases.filter(({ scores }) => Object.keys(scores).length === 0),
    ),
    ...note(
      "Removed from the dataset and left out of the scores, which may flatter the run",
      unlabelled.filter(({ removed }) => removed),
    ),
    ...note(
      "Left out of the scores until labelled",
      unlabelled.filter(({ removed }) => !removed),
    ),
    ...note(
      "Scored against draft labels",
      cases.filter(({ metadata }) => metadata.status === "draft"),
    ),
    ...note(
      "This pipeline seeded the labels that it is scored on, which flatters it",
      cases.filter((scored) => wasSeededBy(run, scored)),
    ),
    ...[...groupBy(remarks, ({ text }) => text)]
      .slice(0, 5)
      .flatMap(([text, affected]) => note(text.replace(/\.$/, ""), affected)),
    ...(damagedLines.length > 0 ? [damage] : []),
  ];
}
