import type { ErrorHooks } from "../../core/eval.ts";
import { type Cause, causeFromReason, type Fault } from "../../core/fault.ts";
import { groupBy, groupNeighbours } from "../../core/group-by.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import type { ScoredCase } from "../../report/score-case.ts";
import { causeOfField } from "./field-cause.ts";

const FEWEST_IN_A_SECTION = 3;
const BY_PAGE = "Check that every page is sent, and try one page a call.";

const NOTHING_READ: Cause = {
  description: "No row of a document is found",
  advice: "Open the case's raw reply, and see whether its pages can be read.",
};
const PAGE_SKIPPED: Cause = { description: "A whole page is skipped", advice: BY_PAGE };
const END_SKIPPED: Cause = {
  description: "The end of a document is skipped",
  advice: "The reply may end early. Allow more output tokens, or try one page a call.",
};
const SECTION_SKIPPED: Cause = {
  description: "A section of several rows is skipped",
  advice: "Open some to see what these sections share, such as a layout or a specimen.",
};

/** Why rows were missed together. A row that was missed alone has no entry. */
function findSkipped(verdicts: readonly Verdict[]): Map<Verdict, Cause> {
  const causes = new Map<Verdict, Cause>();
  const isMissed = ({ outcome }: Verdict): boolean => outcome === "missed";
  if (verdicts.filter(isMissed).length === 0) return causes;
  const mark = (rows: readonly Verdict[], cause: Cause): void => {
    for (const row of rows) if (!causes.has(row)) causes.set(row, cause);
  };
  const rows = verdicts.filter(({ expected, outcome }) => expected && outcome !== "out-of-scope");
  if (rows.every(isMissed)) mark(rows, NOTHING_READ);
  // A reply that breaks off within a page loses the later pages too, and for the same reason.
  const lastRead = rows.findLastIndex((row) => !isMissed(row));
  const end = rows.slice(lastRead + 1);
  const isWithinPage = end[0]?.expected?.page === rows[lastRead]?.expected?.page;
  if (isWithinPage && end.length >= FEWEST_IN_A_SECTION) mark(end, END_SKIPPED);
  for (const onPage of groupBy(rows, ({ expected }) => expected?.page).values()) {
    if (onPage.every(isMissed)) mark(onPage, PAGE_SKIPPED);
  }
  const isLeft = (row: Verdict): boolean => isMissed(row) && !causes.has(row);
  for (const stretch of groupNeighbours(rows, (one, next) => isLeft(one) && isLeft(next))) {
    if (stretch.length >= FEWEST_IN_A_SECTION) mark(stretch, SECTION_SKIPPED);
  }
  return causes;
}

function causeOfRow({ key, label = key, outcome, errorKinds, note }: Verdict): Cause {
  if (errorKinds?.includes("duplicate")) {
    const advice = "Pages that overlap, or a repeated header, give a row twice.";
    return { description: "A row is given twice", advice };
  }
  if (outcome === "missed" || outcome === "invented") {
    const orElse = { description: `Single rows are ${outcome}` };
    return { description: `"${label}" is ${outcome}`, orElse };
  }
  const isAbstention = outcome === "abstained";
  if (note) return causeFromReason(isAbstention ? `No answer: ${note}` : note);
  return { description: isAbstention ? "No answer" : `"${label}" is wrong` };
}

function faultsOf(verdict: Verdict, skipped: Cause | undefined): Fault[] {
  const { outcome, fields, critical, reasons = [], errorKinds = [] } = verdict;
  const kinds = errorKinds.length > 0 ? errorKinds : [outcome];
  if (reasons.length > 0) {
    return reasons.map((reason) => ({
      verdict,
      reason,
      kinds,
      critical,
      cause: causeFromReason(reason),
    }));
  }
  const isCompared = outcome !== "missed" && outcome !== "invented" && outcome !== "abstained";
  const wrong = isCompared ? Object.entries(fields).filter(([, { agrees }]) => !agrees) : [];
  if (wrong.length === 0) {
    return [{ verdict, kinds, critical, cause: skipped ?? causeOfRow(verdict) }];
  }
  return wrong.map(([field, compared]) => {
    const isOfOther = (kind: string): boolean =>
      wrong.some(([other]) => other !== field && kind === `wrong-${other}`);
    const own = kinds.filter((kind) => !isOfOther(kind));
    return { verdict, field, kinds: own, critical, cause: causeOfField(field, compared) };
  });
}

/** A case that gave no answer is one fault, however many rows it has. */
function faultOfFailure({ status, error, criticalErrors }: ScoredCase): Fault {
  const critical = criticalErrors > 0;
  const hasRun = status === "failed";
  return {
    verdict: { key: "", outcome: "missed", fields: {}, critical },
    reason: error?.message,
    kinds: hasRun && error ? ["failed", error.kind] : ["failed"],
    critical,
    cause: hasRun
      ? { description: `The case failed: ${error?.kind ?? "no reason was stored"}` }
      : { description: "The case never ran", advice: "Resume the run." },
  };
}

export function faultsInVerdicts(
  hooks: ErrorHooks,
  verdicts: readonly Verdict[],
): readonly Fault[] {
  const errors = verdicts.filter(isError);
  if (errors.length === 0) return [];
  const skipped = findSkipped(verdicts);
  const faults = errors.flatMap((verdict) => faultsOf(verdict, skipped.get(verdict)));
  return hooks.refineFaults?.(faults, verdicts) ?? faults;
}

/** All that is wrong in one case, which must have been scored with its verdicts. */
export function findFaults(hooks: ErrorHooks, scored: ScoredCase): readonly Fault[] {
  if (scored.status !== "ok") return [faultOfFailure(scored)];
  return faultsInVerdicts(hooks, scored.verdicts ?? []);
}
