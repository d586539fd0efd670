import { resolve } from "node:path";
import { type Experiment, readExperiment } from "../../experiments/experiment-file.ts";
import { type ExperimentReport, reportOnExperiment } from "../../experiments/experiment-report.ts";
import { planExperiment, planExperimentResume } from "../../experiments/plan-experiment.ts";
import { wantsLangfuse } from "../../langfuse/settings.ts";
import { importUserModule } from "../../project/load-config.ts";
import { renderPlainTables } from "../../report/formats/plain-text.ts";
import { renderReport, reportWarnings } from "../../report/formats/render-report.ts";
import { resultsDirectory } from "../../store/workspace.ts";
import { writeFile } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { announcePlans, executePlans, exitCodeOfRuns, printEstimate } from "../execute-plans.ts";
import type { ExecutionFlags } from "../flags.ts";
import { htmlReport } from "../html-report.ts";
import { readSettings } from "../read-flags.ts";
import { type LangfuseFlags, sendToLangfuse } from "../send-to-langfuse.ts";
import type { Session } from "../session.ts";

interface ExperimentFlags extends ExecutionFlags, LangfuseFlags {
  readonly resume?: boolean;
  readonly out?: string;
  readonly images: boolean;
}

async function writeHtml(
  session: Session,
  { id, description, datasets }: Experiment,
  { pooled, verdict, charts, tables }: ExperimentReport,
  flags: ExperimentFlags,
): Promise<string> {
  const path = flags.out ?? resultsDirectory(await session.workspace(), `exp-${id}.html`);
  const sentences = [...(description ? [description] : []), ...verdict.sentences];
  const extra = { title: `Experiment ${id}`, sentences, charts, tables };
  // A report looks for its pages in one dataset.
  const images = flags.images && datasets.length === 1 && session.signalExitCode === undefined;
  writeFile(path, await htmlReport(session, pooled, { images, extra }));
  session.note(`Wrote ${path}`);
  return path;
}

export const experiment: Action<ExperimentFlags> = async (session, flags, [file = ""]) => {
  const workspace = await session.workspace();
  const definition = await readExperiment(file, (path) =>
    importUserModule(workspace, resolve(path)),
  );
  const isSent = wantsLangfuse(workspace, flags.langfuse);
  const options = { ...readSettings(flags), onNote: (text: string) => session.note(text) };
  const plan = await (flags.resume ? planExperimentResume : planExperiment)(
    workspace,
    definition,
    options,
  );
  announcePlans(session, plan.plans);
  session.warn(...plan.caveats);
  if (flags.dryRun) return printEstimate(session, plan.plans);

  const maxCost = flags.maxCost ?? definition.maxCost;
  const resumeCommand = `recbench experiment ${/\s/.test(file) ? `"${file}"` : file} --resume`;
  const runIds = await executePlans(session, plan.plans, { maxCostUsd: maxCost, resumeCommand });
  const closing = await reportOnExperiment(workspace, definition, plan);
  const { runs, report, verdict, charts, tables } = closing;
  session.warn(...reportWarnings(report));
  const html = await writeHtml(session, definition, closing, flags);
  const { runs: configurations, leaderboard } = report;
  const execution = runs[0]?.experiment?.execution;
  session.result(
    { id: definition.id, execution, verdict, runs, configurations, leaderboard, charts, html },
    () =>
      [
        renderReport(report, "table", ["leaderboard", "split", "failures"]),
        renderPlainTables(tables),
        ...verdict.sentences,
      ].join("\n"),
  );
  if (isSent) await sendToLangfuse(session, runIds);
  return exitCodeOfRuns({ runs });
};
