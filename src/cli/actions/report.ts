import { noEffect } from "../../core/no-effect.ts";
import { renderReport, reportWarnings } from "../../report/formats/render-report.ts";
import { describeLeftOut } from "../../results/board-runs.ts";
import { boardRunsOn, loadRuns, reportOn } from "../../results/load-report.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ScoringFlags } from "../flags.ts";
import { HTML_FILE, htmlReport } from "../html-report.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";
import { chooseFormat, type Format, type OutputFlags, writeOutput } from "../write-output.ts";

interface ReportFlags extends ScoringFlags, OutputFlags {
  readonly dataset?: string;
  readonly eval?: string;
  readonly table?: string[];
  readonly slice?: string[];
  readonly images: boolean;
}

function unusedFlags(flags: ReportFlags, format: Format): string[] {
  const isWhole = format === "json" || format === "html";
  return [
    ...noEffect({ "--table": isWhole && flags.table }, `the ${format} format holds everything`),
    ...noEffect({ "--no-images": format !== "html" && !flags.images }, "only HTML holds pages"),
  ];
}

export const report: Action<ReportFlags> = async (session, flags, references) => {
  const workspace = await session.workspace();
  const format = chooseFormat(session, flags);
  const options = await readReportOptions(session, flags);
  const board = flags.dataset
    ? boardRunsOn(workspace, flags.dataset, flags.eval, options.filter)
    : { runs: [], leftOut: [] };
  const runIds = new Set([
    ...(await readRuns(session, references)),
    ...board.runs.map(({ id }) => id),
  ]);
  const leftOut = board.leftOut.filter(({ run }) => !runIds.has(run.id));
  const scored = await loadRuns(workspace, [...runIds], {
    ...options,
    evalId: flags.eval,
    sliceBy: flags.slice,
    detail: format === "html" ? "data" : "errors",
  });
  const notRanked = describeLeftOut({ ...board, leftOut }, "Name a run to rank it too.");
  const loaded = { ...scored, warnings: [...notRanked, ...(scored.warnings ?? [])] };
  const built = reportOn(loaded, options.seed);
  session.warn(...unusedFlags(flags, format), ...reportWarnings(built));

  const text =
    format === "html"
      ? await htmlReport(session, loaded, { images: flags.images, seed: options.seed })
      : renderReport(built, format, flags.table);
  const out = flags.out ?? (format === "html" && process.stdout.isTTY ? HTML_FILE : undefined);
  writeOutput(session, { format, out }, text, () => renderReport(built, "json"));
  return EXIT.done;
};
