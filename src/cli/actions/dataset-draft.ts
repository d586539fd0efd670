import { groupBy } from "../../core/group-by.ts";
import { casesToDraft, type DraftMessage, draftLabels } from "../../datasets/draft-labels.ts";
import { evalOf, openCases } from "../../datasets/open-cases.ts";
import { count, formatCost, listSome } from "../../report/wording.ts";
import { resolveStrategy } from "../../runner/resolve-strategy.ts";
import { evalToRun } from "../../store/dataset-eval.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ExecutionFlags, FilterFlags } from "../flags.ts";
import { readFilter, readSettings } from "../read-flags.ts";
import { watchWaits } from "../watch-waits.ts";

const NOTE_EVERY_MS = 3000;

interface DraftFlags extends ExecutionFlags, FilterFlags {
  readonly strategy: string;
  readonly eval?: string;
}

export const draft: Action<DraftFlags> = async (session, flags, [name = ""]) => {
  const workspace = await session.workspace();
  const dataset = openCases(workspace, name);
  const definition =
    flags.eval || dataset.inputKind === "json"
      ? await evalOf(workspace, dataset, flags.eval)
      : await evalToRun(workspace, name, undefined);
  const strategy = await resolveStrategy(workspace, definition.evalId, flags.strategy);
  const about = { id: dataset.name, eval: definition.evalId, strategy: strategy.spec };
  session.announce(strategy.profile);
  const wanted = casesToDraft(definition, dataset, readFilter(flags));
  if (flags.dryRun) {
    const ids = wanted.map(({ source }) => source.id);
    session.result(
      { ...about, wouldDraft: ids },
      () => `Would draft ${count(ids.length, "case")}: ${listSome(ids) || "none"}`,
    );
    return EXIT.done;
  }

  const { onActivity, stop } = watchWaits((text) => session.note(text));
  let notedAt = Date.now();
  const result = await draftLabels({ workspace, definition, strategy }, dataset, wanted, {
    ...readSettings(flags),
    maxCostUsd: flags.maxCost,
    signal: session.interruption(),
    onActivity,
    onProgress(done) {
      if (Date.now() - notedAt < NOTE_EVERY_MS) return;
      notedAt = Date.now();
      session.note(`${done}/${wanted.length} done`);
    },
  }).finally(stop);
  const { drafted, overtaken, failed, warnings, left, stopReason, costUsd } = result;
  function warnOfEach(opening: string, messages: readonly DraftMessage[]): void {
    for (const [message, alike] of groupBy(messages, (each) => each.message)) {
      session.warn(`${opening} ${listSome(alike.map(({ id }) => id))}: ${message}`);
    }
  }
  warnOfEach("No draft for", failed);
  warnOfEach("In the draft for", warnings);
  if (warnings.length > 0)
    session.warn("A draft is never replaced. To draft a case again, delete its label first.");
  if (overtaken.length > 0)
    session.warn(`Changed meanwhile, and left as they are: ${listSome(overtaken)}.`);
  if (stopReason) session.warn(stopReason);
  if (left > 0)
    session.warn(`Stopped with ${count(left, "case")} to go. Run the command again to go on.`);
  session.result({ ...about, ...result }, () =>
    drafted.length + overtaken.length + failed.length + left === 0
      ? "Nothing to draft: every case has labels."
      : `Drafted ${count(drafted.length, "case")} with ${strategy.spec}, cost ${formatCost(costUsd)}. Drafts are not scored until someone verifies them, as in "recbench serve".`,
  );
  return left > 0 || (failed.length > 0 && drafted.length === 0) ? EXIT.incomplete : EXIT.done;
};
