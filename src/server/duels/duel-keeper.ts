import type { Pair } from "../../decide/duel/find-differences.ts";
import { Duel } from "../../project/duel/duel.ts";
import { hostOf, loadContest } from "../../project/duel/load-contest.ts";
import { type DuelSettings, storeDuel, viewDuel } from "../../project/duel/open-duel.ts";
import { type DuelRecord, duelId, readDuelRecord } from "../../store/duel-record.ts";
import { FileMemo } from "../../store/file-memo.ts";
import { fileStamp, folderStamp } from "../../store/hash.ts";
import { resultsPath } from "../../store/run-log.ts";
import { metadataPath } from "../../store/run-store.ts";
import { fromStoredPath, type Workspace } from "../../store/workspace.ts";
import { runWithId } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { LABEL_FILES } from "../workspace-watcher.ts";

const MOST_KEPT = 3;

/** Pairs two runs' rows once, and again only when a run or a label has changed. */
export class DuelKeeper {
  readonly #workspace: Workspace;
  readonly #contests = new FileMemo<Duel["contest"]>(MOST_KEPT);

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  recordOf(id: string): DuelRecord {
    const record = readDuelRecord(this.#workspace, id);
    if (record) return record;
    throw new HttpError(404, `There is no duel "${id}".`);
  }

  async open(id: string): Promise<Duel> {
    const workspace = this.#workspace;
    const record = this.recordOf(id);
    const { runs, comparator, filter } = record;
    const definition = await workspace.registry.getEval(runWithId(workspace, runs[0]).eval);
    return new Duel(
      workspace,
      this.#load(workspace, { definition, comparator }, runs, filter),
      record,
    );
  }

  /** Its page follows at once, and finds the rows paired. */
  async begin(runs: Pair<string>, settings: DuelSettings): Promise<Duel> {
    const duel = await viewDuel(this.#workspace, runs, settings, this.#load);
    storeDuel(this.#workspace, duel);
    return duel;
  }

  readonly #load: typeof loadContest = (workspace, contenders, runs, filter = {}) => {
    const host = hostOf(workspace, [runWithId(workspace, runs[0]), runWithId(workspace, runs[1])]);
    // Their order is in the stamp, since a duel keeps its id when its sides are swapped.
    const files = runs.flatMap((run) => [
      resultsPath(workspace, run),
      metadataPath(workspace, run),
    ]);
    const labels = folderStamp(fromStoredPath(workspace, host.datasetPath), LABEL_FILES);
    const id = duelId({ runs: [...runs], filter, comparator: contenders.comparator });
    return this.#contests.get(id, [...files, ...files.map(fileStamp), labels].join(), () =>
      loadContest(workspace, contenders, runs, filter),
    );
  };
}
