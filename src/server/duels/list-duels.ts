import { unlessBroken } from "../../core/input-error.ts";
import { labelRuns } from "../../report/run-labels.ts";
import { listDuelIds, readDuelRecord } from "../../store/duel-record.ts";
import { listRuns } from "../../store/run-store.ts";
import type { WorkspaceFolder } from "../../store/workspace.ts";

export interface ListedDuel {
  readonly id: string;
  readonly a: string;
  readonly b: string;
  readonly eval: string;
  readonly dataset: string;
  /** What tells it from another duel between the same runs. */
  readonly scope: string;
  readonly budget: number;
  readonly openedAt: string;
}

/** The newest first. One whose run has been deleted is left out. */
export function listDuels(workspace: WorkspaceFolder): ListedDuel[] {
  const runs = new Map(listRuns(workspace).runs.map((run) => [run.id, run]));
  return listDuelIds(workspace)
    .flatMap((id): ListedDuel[] => {
      const record = unlessBroken(() => readDuelRecord(workspace, id));
      const [a, b] = record?.runs.map((runId) => runs.get(runId)) ?? [];
      if (!record || record.isClosed || !a || !b) return [];
      const { budget, openedAt, filter, comparator } = record;
      const labels = labelRuns([a, b]);
      const scope = [
        comparator.preset,
        ...(filter.tags ?? []).map((tag) => `tag ${tag}`),
        ...(filter.excludeTags ?? []).map((tag) => `not ${tag}`),
        ...(filter.caseIds || filter.limit ? ["some cases"] : []),
      ].join(", ");
      const names = { a: labels.get(a.id) ?? a.id, b: labels.get(b.id) ?? b.id };
      return [{ id, ...names, eval: b.eval, dataset: b.dataset, scope, budget, openedAt }];
    })
    .sort((first, second) => second.openedAt.localeCompare(first.openedAt));
}
