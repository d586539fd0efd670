import { DEFAULT_PORT } from "../../core/default-port.ts";
import { InputError } from "../../core/input-error.ts";
import type { ErrorAnalysis } from "../../decide/errors/analyse-errors.ts";
import {
  errorsSheet,
  errorsTable,
  patternsTable,
  summariseErrors,
} from "../../decide/errors/error-tables.ts";
import { loadErrors } from "../../project/load-analyses.ts";
import { renderCsv } from "../../report/formats/csv.ts";
import { oneLine, renderPlainTables } from "../../report/formats/plain-text.ts";
import { heldOutLines } from "../../report/held-out.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import { ERROR_FORMATS, type ScoringFlags } from "../flags.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";
import { chooseFormat, type OutputFlags, writeOutput } from "../write-output.ts";

const AT_FIRST = { patterns: 15, errors: 50 };
const EVERY = { patterns: Number.POSITIVE_INFINITY, errors: Number.POSITIVE_INFINITY };

interface ErrorsFlags extends ScoringFlags, OutputFlags {
  readonly kind?: string[];
  readonly critical?: boolean;
  readonly all?: boolean;
}

function toText(analysis: ErrorAnalysis, most: typeof AT_FIRST): string {
  const [largest] = analysis.patterns;
  const summary = [summariseErrors(analysis), ...heldOutLines(analysis.heldOut)].join("\n");
  if (!largest) return `${summary}\n`;
  const notes = [
    largest.advice && `For the largest pattern: ${largest.advice}`,
    `With "recbench serve" running, its example is at http://127.0.0.1:${DEFAULT_PORT}${largest.examples[0]?.review}`,
  ].flatMap((note) => (note ? oneLine(note) : []));
  const tables = [patternsTable(analysis, most.patterns), errorsTable(analysis, most.errors)];
  return [summary, ...notes, "", renderPlainTables(tables)].join("\n");
}

export const errors: Action<ErrorsFlags> = async (session, flags, references) => {
  const format = chooseFormat(session, flags);
  if (!ERROR_FORMATS.some((known) => known === format)) {
    throw new InputError(`Errors are not written as ${format}. End --out in .csv, .json or .txt.`);
  }
  const options = await readReportOptions(session, flags);
  const [runId = ""] = await readRuns(session, references);
  const { warnings, ...analysis } = await loadErrors(await session.workspace(), runId, {
    ...options,
    kinds: flags.kind?.flatMap((text) => text.split(",")),
    critical: flags.critical,
  });
  session.warn(...warnings);
  if (format === "csv") for (const line of heldOutLines(analysis.heldOut)) session.note(line);
  const toJson = (): string => `${JSON.stringify(analysis, null, 2)}\n`;
  const render = (): string => {
    if (format === "csv") return renderCsv(errorsSheet(analysis));
    return format === "json"
      ? toJson()
      : toText(analysis, flags.all || flags.out ? EVERY : AT_FIRST);
  };
  writeOutput(session, { format, out: flags.out }, render(), toJson);
  return EXIT.done;
};
