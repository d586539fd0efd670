import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { type KeepArea, keepAreaSchema } from "../../core/keep-areas.ts";
import { noEffect } from "../../core/no-effect.ts";
import { formatOfPath } from "../../datasets/export-dataset.ts";
import { STILL_IDENTIFIABLE } from "../../datasets/mask/contact-sheet.ts";
import { exportMasked, type MaskedExport } from "../../datasets/mask/export-masked.ts";
import { count, listSome } from "../../report/wording.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import { noteProgress } from "../note-progress.ts";
import { readFilter } from "../read-flags.ts";
import type { ExportFlags } from "./export-flags.ts";

function readArea(text: string): KeepArea {
  const numbers = /^(\d+):([\d.]+),([\d.]+),([\d.]+),([\d.]+)$/.exec(text.replaceAll(" ", ""));
  const [page, x, y, width, height] = numbers?.slice(1).map(Number) ?? [];
  const area = keepAreaSchema.safeParse({ page, x, y, width, height }).data;
  if (area) return area;
  throw new InputError(
    `--keep ${text} is no area. Give PAGE:X,Y,WIDTH,HEIGHT in fractions of the page, such as 1:0,0.25,1,0.03.`,
  );
}

function warningsOf({ cases, refused }: MaskedExport): string[] {
  const blanked = cases.flatMap((one) => one.blanked.map((field) => ({ field, ...one })));
  return [
    ...refused.map(({ caseId, problem }) => `Refused ${caseId}: ${problem}`),
    ...[...groupBy(blanked, ({ field }) => field)].map(
      ([field, rows]) =>
        `The ${field} of ${count(rows.length, "row")} is left out and unscored, since its print is not kept: ${listSome(new Set(rows.map(({ caseId }) => caseId)), 3)}. To keep it, mark its area.`,
    ),
    ...cases
      .filter(({ suspect }) => suspect.length > 0)
      .map(
        ({ caseId, maskedId, suspect }) =>
          `${caseId} (${maskedId}) shows ${listSome(
            suspect.map((text) => JSON.stringify(text)),
            5,
          )}, which may be about a person.`,
      ),
  ];
}

export const exportMaskedTo: Action<ExportFlags> = async (session, flags, [name = ""]) => {
  const { out, promptName, force } = flags;
  if (!out)
    throw new InputError("A masked export needs a place. Add --out with a folder or a file.");
  const format = flags.format ?? formatOfPath(out);
  session.warn(
    ...noEffect(
      { "--prompt-name": (!format || format === "csv") && promptName },
      "only an item with a document names a prompt",
    ),
  );
  const masked = await exportMasked(await session.workspace(), name, {
    ...readFilter(flags),
    ...{ out, format, promptName, force },
    keep: flags.keep?.map(readArea),
    signal: session.interruption(),
    onProgress: noteProgress(session),
  }).catch((error: unknown) => {
    if (session.signalExitCode === undefined) throw error;
  });
  if (!masked) {
    session.note("Stopped. Nothing was written.");
    return session.signalExitCode ?? EXIT.incomplete;
  }
  session.warn(...warningsOf(masked), STILL_IDENTIFIABLE);
  session.result(masked, () =>
    [
      `Wrote ${count(masked.cases.length, "masked case")} to ${out}`,
      `Check every page before you share: ${masked.contactSheet}`,
      `The key to the new ids stays with you: ${masked.key}`,
    ].join("\n"),
  );
  return masked.refused.length > 0 ? EXIT.incomplete : EXIT.done;
};
