import { count, formatDifference, formatP, listSome } from "../report/wording.ts";
import type { GateResult, Overall } from "./check-gate.ts";

const OVERALL: Record<Overall["verdict"], string> = {
  better: "Better overall",
  worse: "Worse overall",
  unclear: "No clear change overall",
};

/** A run that is better, or no worse and only over a limit, is not called a regression. */
export function gateHeading({ verdict, overall, checks, newCritical }: GateResult): string {
  if (verdict === "pass") return "Gate passed";
  if (verdict === "incomplete") return "Gate failed: the run is incomplete";
  const failed = checks.filter(({ passed }) => !passed);
  const limits = failed.filter(({ isLimit }) => isLimit).map(({ name }) => name);
  const missed = `misses the ${limits.length > 1 ? "limits" : "limit"} of ${limits.join(" and ")}`;
  const isOnlyLimits = limits.length === failed.length;
  if (overall?.verdict !== "better") {
    return `Gate failed: ${isOnlyLimits ? `the run ${missed}` : "regression"}`;
  }
  if (isOnlyLimits) return `Gate failed: better overall, but it ${missed}`;
  const errors =
    newCritical.length > 0
      ? count(newCritical.length, "new critical error")
      : "some of its answers worse";
  return `Gate failed: better overall, with ${errors}`;
}

function describeOverall({ verdict, score, difference, p, criticalErrors }: Overall): string {
  return `${OVERALL[verdict]}: ${score} ${formatDifference(difference)} (${formatP(p)}), and critical errors from ${criticalErrors.before} to ${criticalErrors.after}.`;
}

/** What was checked, and against what. */
export function gateSentences({ run, baseline, overall, heldOut, duel }: GateResult): string[] {
  const { id, name, strategy, dataset, createdAt, repeats, cases, cached, replayed, unchecked } =
    run;
  const time = `${createdAt.slice(0, 19).replace("T", " ")} UTC`;
  return [
    `Checked ${name ?? strategy}, run ${id} of ${time}: ${count(cases, "case")} of ${dataset}, ${count(repeats, "repeat")}.`,
    replayed > 0 &&
      `${replayed} of its ${count(cases, "case")} came from the cache, so a change in the service would not show. To call it afresh, run with --no-cache.`,
    cached > replayed &&
      `For ${count(cached - replayed, "case")}, a stage such as OCR came from the cache, and the rest was called afresh.`,
    unchecked.length > 0 &&
      `It covers only part of the dataset. Not checked (${count(unchecked.length, "case")}): ${listSome(unchecked)}.`,
    baseline && `The baseline is run ${baseline.runId}, ${count(baseline.repeats, "repeat")}.`,
    duel &&
      `The duel is against run ${duel.against}, on ${count(duel.documents, "case")}. It cannot see errors that both make.`,
    overall && describeOverall(overall),
    overall &&
      heldOut?.isOpen === false &&
      `The checks count ${count(heldOut.cases, "held-out case")} too, whose rows are closed. To see them, add --held-out.`,
  ].filter((sentence) => typeof sentence === "string");
}
