import { extname } from "node:path";
import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import { cascadeSection } from "../../decide/cascade/cascade-section.ts";
import { triageSection } from "../../decide/triage/triage-section.ts";
import type { Warned } from "../../project/load-analyses.ts";
import { loadCascade, runsAround } from "../../project/load-cascade.ts";
import type { SignalOptions } from "../../project/load-signals.ts";
import { loadTriage } from "../../project/load-triage.ts";
import type { Report } from "../../report/build-report.ts";
import { renderPlainSection } from "../../report/formats/plain-text.ts";
import type { Section } from "../../report/section.ts";
import { loadRuns, reportOn } from "../../results/load-report.ts";
import { writeFile } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ScoringFlags } from "../flags.ts";
import { htmlReport } from "../html-report.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";
import type { Session } from "../session.ts";

const LONGEST_SILENCE_MS = 10_000;

interface SignalFlags extends ScoringFlags {
  readonly signal: string;
  readonly out?: string;
  readonly images: boolean;
}

interface Finding {
  readonly data: Warned;
  /** Those that its HTML report shows. */
  runIds(): readonly string[];
  /** Without a report, it is for the terminal. */
  toSection(report?: Report): Section;
}

function endingOf({ out }: SignalFlags): string | undefined {
  return out === undefined ? undefined : extname(out).toLowerCase();
}

async function readSignalOptions(session: Session, flags: SignalFlags): Promise<SignalOptions> {
  const ending = endingOf(flags);
  if (ending !== undefined && ending !== ".html" && ending !== ".json") {
    throw new InputError(`${flags.out} cannot be written. End --out in .html or .json.`);
  }
  const isUnused = ending !== ".html" && !flags.images;
  session.warn(...noEffect({ "--no-images": isUnused }, "only HTML holds pages"));
  let lastNote = Date.now();
  function onProgress(done: number, total: number): void {
    if (Date.now() - lastNote < LONGEST_SILENCE_MS) return;
    lastNote = Date.now();
    session.note(`Checked the print of ${done} of ${total} documents. Their words are cached.`);
  }
  return { ...(await readReportOptions(session, flags)), signal: flags.signal, onProgress };
}

async function show(
  session: Session,
  flags: SignalFlags,
  options: SignalOptions,
  finding: Finding,
): Promise<number> {
  const { warnings, ...data } = finding.data;
  session.warn(...warnings);
  session.result(data, () => renderPlainSection(finding.toSection()));
  if (flags.out === undefined) return EXIT.done;
  async function toHtml(): Promise<string> {
    const workspace = await session.workspace();
    const loaded = await loadRuns(workspace, finding.runIds(), { ...options, detail: "data" });
    const extra = finding.toSection(reportOn(loaded, options.seed));
    return htmlReport(session, loaded, { images: flags.images, seed: options.seed, extra });
  }
  const isHtml = endingOf(flags) === ".html";
  writeFile(flags.out, isHtml ? await toHtml() : `${JSON.stringify(data, null, 2)}\n`);
  session.note(`Wrote ${flags.out}`);
  return EXIT.done;
}

export const triage: Action<SignalFlags & { readonly maxError?: number }> = async (
  session,
  flags,
  references,
) => {
  const options = { ...(await readSignalOptions(session, flags)), maxError: flags.maxError };
  const [runId = ""] = await readRuns(session, references);
  const data = await loadTriage(await session.workspace(), runId, options);
  const toSection = (report?: Report): Section => triageSection(data, report === undefined);
  return show(session, flags, options, { data, runIds: () => [runId], toSection });
};

export const cascade: Action<
  SignalFlags & { readonly maxDrop?: number; readonly maxShare?: number }
> = async (session, flags, references) => {
  const { maxDrop, maxShare } = flags;
  const options = { ...(await readSignalOptions(session, flags)), maxDrop, maxShare };
  const workspace = await session.workspace();
  const runIds = (await readRuns(session, references)) as [string, string];
  const data = await loadCascade(workspace, runIds, options);
  return show(session, flags, options, {
    data,
    runIds: () => runsAround(workspace, data),
    toSection: (report) => cascadeSection(data, report),
  });
};
