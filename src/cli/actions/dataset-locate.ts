import { locateLabels } from "../../datasets/locate-labels.ts";
import { describeLocated } from "../../report/located-wording.ts";
import { count, listSome } from "../../report/wording.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { FilterFlags } from "../flags.ts";
import { noteProgress } from "../note-progress.ts";
import { readFilter } from "../read-flags.ts";

interface LocateFlags extends FilterFlags {
  readonly dryRun?: boolean;
}

export const locate: Action<LocateFlags> = async (session, flags, [name = ""]) => {
  const { dryRun = false } = flags;
  const { cases, left } = await locateLabels(await session.workspace(), name, {
    ...readFilter(flags),
    dryRun,
    signal: session.interruption(),
    onProgress: noteProgress(session),
  });
  const skipped = cases.filter(({ problem }) => problem);
  for (const { caseId, problem } of skipped) session.warn(`Skipped ${caseId}: ${problem}`);
  if (left > 0)
    session.warn(`Stopped with ${count(left, "case")} to go. Run the command again to go on.`);
  session.result({ dryRun, cases, left }, () =>
    [
      describeLocated(cases, dryRun),
      ...cases.flatMap(({ caseId, notFound }) =>
        notFound.length > 0 ? `  ${caseId}: ${listSome(notFound, 5)}` : [],
      ),
    ].join("\n"),
  );
  return left > 0 || skipped.length > 0 ? EXIT.incomplete : EXIT.done;
};
