import { existsSync } from "node:fs";
import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import { toBaseline } from "../../decide/baseline.ts";
import { checkGate, type GateResult } from "../../decide/check-gate.ts";
import { renderGateJunit, renderGateMarkdown, renderGateText } from "../../decide/gate-formats.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import { type LoadedRuns, loadRuns } from "../../results/load-report.ts";
import { type Baseline, readBaseline } from "../../store/baseline-file.ts";
import { isDirectory } from "../../store/document-files.ts";
import { writeFile, writeJsonFile } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ScoringFlags } from "../flags.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";
import type { Session } from "../session.ts";

interface GateFlags extends ScoringFlags {
  readonly baseline?: string;
  readonly saveBaseline?: string;
  readonly maxDrop?: number;
  readonly min?: Record<string, string>;
  readonly markdown?: string;
  readonly junit?: string;
}

const EXIT_CODES: Record<GateResult["verdict"], number> = {
  pass: EXIT.done,
  regression: EXIT.regression,
  incomplete: EXIT.incomplete,
};

function readMinimums(given: Record<string, string> = {}): Record<string, number> {
  const entries = Object.entries(given).map(([score, text]) => {
    const limit = text === "" ? Number.NaN : Number(text);
    if (limit >= 0 && limit <= 1) return [score, limit];
    throw new InputError(
      `--min ${score}=${text}: give a number from 0 to 1, as in --min ${score}=0.9.`,
    );
  });
  return Object.fromEntries(entries);
}

async function loadBaseline(
  session: Session,
  reference: string,
  includeDrafts: boolean | undefined,
): Promise<Baseline> {
  const isFile = (existsSync(reference) && !isDirectory(reference)) || /\.json$/i.test(reference);
  if (isFile) return readBaseline(reference);
  const runIds = await readRuns(session, [reference]);
  const { runs } = await loadRuns(await session.workspace(), runIds, {
    detail: "data",
    includeDrafts,
  });
  return toBaseline(runs[0] as ScoredRun);
}

/** The cases that the flags leave out are not missing. Those that they choose and the run lacks are. */
function narrow(baseline: Baseline, { runs, scorer }: LoadedRuns, flags: GateFlags): Baseline {
  const { run, cases } = runs[0] as ScoredRun;
  const present = new Set(cases.map(({ caseId }) => caseId));
  function isChosen(id: string): boolean {
    if (present.has(id)) return true;
    if (flags.case || present.size === flags.limit) return false;
    const found = scorer.currentTruth(run.datasetPath).lookUp({ id, inputHash: null });
    if (!flags.tag || found.kind !== "labelled") return true;
    return flags.tag.some((tag) => found.truth.metadata.tags?.includes(tag));
  }
  return { ...baseline, cases: baseline.cases.filter(({ caseId }) => isChosen(caseId)) };
}

function unusedFlags(flags: GateFlags): string[] {
  if (flags.baseline) return [];
  const scoring = {
    "--comparator": flags.comparator,
    "--name-threshold": flags.nameThreshold,
    "--switch": flags.switch,
    "--weights": flags.weights,
    "--scope": flags.scope,
    "--mapping": flags.mapping,
  };
  return [
    ...noEffect({ "--max-drop": flags.maxDrop }, "there is no --baseline to drop from"),
    ...noEffect(
      flags.min ? {} : scoring,
      "a baseline holds predictions, and each gate scores them",
    ),
  ];
}

export const gate: Action<GateFlags> = async (session, flags, references) => {
  // An unset variable in a CI script must not turn the comparison off and let the gate pass.
  if (flags.baseline === "") {
    throw new InputError("--baseline is empty. Give a run or a file, or leave the flag out.");
  }
  if (!flags.baseline && !flags.saveBaseline && !flags.min) {
    throw new InputError(
      "The gate has nothing to check. Add --baseline, --min or --save-baseline.",
    );
  }
  const workspace = await session.workspace();
  const options = await readReportOptions(session, flags);
  // An older, fuller run must never pass the gate in the place of the one just made.
  const runIds = await readRuns(session, references, "newest");
  const loaded = await loadRuns(workspace, runIds, { ...options, detail: "data" });
  const { definition, comparator, runs } = loaded;
  const run = runs[0] as ScoredRun;
  const whole = flags.baseline
    ? await loadBaseline(session, flags.baseline, flags.includeDrafts)
    : undefined;
  const baseline = whole && narrow(whole, loaded, flags);
  if (flags.saveBaseline && baseline?.cases.length !== whole?.cases.length) {
    throw new InputError(
      "--save-baseline would lose the cases that --case, --tag or --limit leaves out. Save it from the whole run.",
    );
  }
  const result = checkGate(definition, comparator, run, {
    baseline,
    maxDrop: flags.maxDrop,
    minimums: readMinimums(flags.min),
  });

  session.warn(...unusedFlags(flags), ...(loaded.warnings ?? []), ...run.warnings);
  if (whole?.runId === run.run.id) {
    session.warn(
      `The baseline is the run ${run.run.id} itself, so no regression can show. Gate a later run against it.`,
    );
  }
  session.result(result, () => renderGateText(result));
  if (flags.markdown) writeFile(flags.markdown, renderGateMarkdown(result, run.warnings));
  if (flags.junit) writeFile(flags.junit, renderGateJunit(result));
  if (flags.saveBaseline && result.verdict !== "pass") {
    session.warn(`${flags.saveBaseline} was not written, since the run did not pass.`);
  } else if (flags.saveBaseline) {
    writeJsonFile(flags.saveBaseline, toBaseline(run));
    session.note(`Wrote ${flags.saveBaseline}`);
    session.warn(
      `${flags.saveBaseline} holds patient values read from the documents. Commit it only where those may be kept.`,
    );
  }
  return EXIT_CODES[result.verdict];
};
