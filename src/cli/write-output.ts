import { extname } from "node:path";
import { InputError } from "../core/input-error.ts";
import { forSpreadsheets } from "../report/formats/csv.ts";
import { writeFile } from "../store/write-file.ts";
import type { REPORT_FORMATS } from "./flags.ts";
import type { Session } from "./session.ts";

export type Format = (typeof REPORT_FORMATS)[number];

export interface OutputFlags {
  readonly format?: Format;
  readonly out?: string;
}

const FORMAT_BY_ENDING: Readonly<Record<string, Format>> = {
  ".json": "json",
  ".html": "html",
  ".md": "md",
  ".csv": "csv",
  ".tex": "latex",
};

/** By `--format`, else by the ending of `--out`, else by `--json`. */
export function chooseFormat({ options }: Session, { format, out }: OutputFlags): Format {
  const implied = FORMAT_BY_ENDING[extname(out ?? "").toLowerCase()];
  const chosen = format ?? implied ?? (options.json ? "json" : "table");
  if (options.json && chosen !== "json" && !out) {
    throw new InputError(`--json leaves no room on stdout for ${chosen}. Add --out FILE.`);
  }
  return chosen;
}

/** To the file if there is one, which leaves stdout free for `--json`. */
export function writeOutput(
  session: Session,
  { format, out }: OutputFlags,
  text: string,
  toJson: () => string,
): void {
  if (!out) {
    session.print(text);
    return;
  }
  writeFile(out, format === "csv" ? forSpreadsheets(text) : text);
  session.note(`Wrote ${out}`);
  if (session.options.json) session.print(toJson());
}
