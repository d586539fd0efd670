import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import type { GateResult } from "../../decide/check-gate.ts";
import { renderGateJunit, renderGateMarkdown, renderGateText } from "../../decide/gate-formats.ts";
import { type GateException, type GatePolicy, isMultiple } from "../../decide/gate-policy.ts";
import { gateRun } from "../../project/gate-run.ts";
import { writeFile } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ScoringFlags } from "../flags.ts";
import { readReportOptions } from "../read-flags.ts";

interface GateFlags extends ScoringFlags {
  readonly baseline?: string;
  readonly duel?: string;
  readonly saveBaseline?: string;
  readonly maxDrop?: number;
  readonly maxNewCritical?: number;
  readonly accept?: string[];
  readonly min?: Record<string, string>;
  readonly max?: Record<string, string>;
  readonly markdown?: string;
  readonly junit?: string;
}

const EXIT_CODES: Record<GateResult["verdict"], number> = {
  pass: EXIT.done,
  regression: EXIT.regression,
  incomplete: EXIT.incomplete,
};

function readLimit(flag: string, name: string, text: string): number {
  const limit = text === "" ? Number.NaN : Number(text);
  if (Number.isFinite(limit) && limit >= 0) return limit;
  throw new InputError(`${flag} ${name}=${text}: give a number, as in ${flag} ${name}=0.9.`);
}

function readException(text: string): GateException {
  const [, caseId, row, reason] = /^(.+?)\/(.+?)=\s*(\S.*)$/s.exec(text) ?? [];
  if (caseId && row && reason) return { case: caseId, row, reason };
  throw new InputError(
    `--accept ${text}: give the case, the row and a reason, as in --accept "report-7/Ferritin=the print is smudged".`,
  );
}

function readPolicy({
  maxDrop,
  maxNewCritical,
  accept,
  min = {},
  max = {},
}: GateFlags): GatePolicy {
  const floors = Object.entries(min).map(([name, text]) => [name, readLimit("--min", name, text)]);
  const ceilings = Object.entries(max).map(([name, text]) => [
    name,
    isMultiple(text) ? text : readLimit("--max", name, text),
  ]);
  return {
    maxDrop,
    maxNewCritical,
    accept: accept?.map(readException),
    min: Object.fromEntries(floors),
    max: Object.fromEntries(ceilings),
  };
}

function unusedFlags(flags: GateFlags, { baseline, duel, checks }: GateResult): string[] {
  if (baseline) return [];
  const scoring = {
    "--comparator": flags.comparator,
    "--name-threshold": flags.nameThreshold,
    "--switch": flags.switch,
    "--weights": flags.weights,
    "--scope": flags.scope,
    "--mapping": flags.mapping,
  };
  const comparing = {
    "--max-drop": duel ? undefined : flags.maxDrop,
    "--max-new-critical": flags.maxNewCritical,
    "--accept": flags.accept,
  };
  return [
    ...noEffect(comparing, "there is no --baseline to compare with"),
    ...noEffect(
      duel || checks.some(({ isLimit }) => isLimit) ? {} : scoring,
      "a baseline holds predictions, and each gate scores them",
    ),
  ];
}

export const gate: Action<GateFlags> = async (session, flags, [reference = ""]) => {
  const result = await gateRun(await session.workspace(), reference, {
    ...(await readReportOptions(session, flags)),
    baseline: flags.baseline,
    duel: flags.duel,
    saveBaseline: flags.saveBaseline,
    policy: readPolicy(flags),
  });
  session.warn(...unusedFlags(flags, result), ...result.warnings);
  session.result(result, () => renderGateText(result));
  if (flags.markdown) writeFile(flags.markdown, renderGateMarkdown(result));
  if (flags.junit) writeFile(flags.junit, renderGateJunit(result));
  if (flags.saveBaseline && result.verdict === "pass") session.note(`Wrote ${flags.saveBaseline}`);
  return EXIT_CODES[result.verdict];
};
