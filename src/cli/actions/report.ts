import { extname } from "node:path";
import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import { renderReport, reportWarnings } from "../../report/formats/render-report.ts";
import { describeLeftOut } from "../../results/board-runs.ts";
import { boardRunsOn, loadRuns, reportOn } from "../../results/load-report.ts";
import { writeFile } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { REPORT_FORMATS, ScoringFlags } from "../flags.ts";
import { HTML_FILE, htmlReport } from "../html-report.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";

type Format = (typeof REPORT_FORMATS)[number];

interface ReportFlags extends ScoringFlags {
  readonly dataset?: string;
  readonly eval?: string;
  readonly format?: Format;
  readonly out?: string;
  readonly table?: string[];
  readonly slice?: string[];
  readonly images: boolean;
}

const FORMAT_BY_ENDING: Readonly<Record<string, Format>> = {
  ".json": "json",
  ".html": "html",
  ".md": "md",
  ".csv": "csv",
  ".tex": "latex",
};

function unusedFlags(flags: ReportFlags, format: Format): string[] {
  const isWhole = format === "json" || format === "html";
  return [
    ...noEffect({ "--table": isWhole && flags.table }, `the ${format} format holds everything`),
    ...noEffect({ "--no-images": format !== "html" && !flags.images }, "only HTML holds pages"),
  ];
}

export const report: Action<ReportFlags> = async (session, flags, references) => {
  const workspace = await session.workspace();
  const implied = FORMAT_BY_ENDING[extname(flags.out ?? "").toLowerCase()];
  const format = flags.format ?? implied ?? (session.options.json ? "json" : "table");
  if (session.options.json && format !== "json" && !flags.out) {
    throw new InputError(`--json leaves no room on stdout for ${format}. Add --out FILE.`);
  }
  const board = flags.dataset
    ? boardRunsOn(workspace, flags.dataset, flags.eval)
    : { runs: [], leftOut: [] };
  const options = await readReportOptions(session, flags);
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
  if (!out) {
    session.print(text);
    return EXIT.done;
  }
  // Excel reads a CSV file as UTF-8 only when it begins with a byte order mark.
  writeFile(out, format === "csv" && /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text);
  session.note(`Wrote ${out}`);
  if (session.options.json) session.print(renderReport(built, "json"));
  return EXIT.done;
};
