import { count, formatRate, listSome } from "../report/wording.ts";
import { describeGain } from "./duel/duel-sections.ts";
import type { DuelVerdict, Gain } from "./duel/duel-verdict.ts";
import { type GateCheck, TOLERANCE } from "./gate-limits.ts";
import { DEFAULT_MAX_DROP, type GatePolicy } from "./gate-policy.ts";

/** The gated run is its B. */
export interface GatedDuel extends DuelVerdict {
  readonly against: string;
  /** The budget when ruling began. */
  readonly plannedBudget: number;
  /** Cases that a run has not finished, or that only the other run has. */
  readonly unfinished: readonly string[];
}

/** Why the duel cannot decide yet. */
export function duelProblems(duel: GatedDuel): string[] {
  const { verdict, critical, against, plannedBudget, unfinished } = duel;
  const rest = `${count(duel.left, "ruling")} still to ask`;
  const isCriticalOpen = critical.verdict !== "worse" && critical.difference < 0;
  const isCutShort = duel.left === 0 && duel.ruled < duel.differing && duel.spent < plannedBudget;
  return [
    verdict === "pending" && `The duel against ${against} has no verdict yet, and ${rest}.`,
    verdict === "better" &&
      isCriticalOpen &&
      duel.left > 0 &&
      `The run has more critical errors than ${against} so far, with no verdict on them and ${rest}.`,
    isCutShort &&
      (verdict === "unclear" || (verdict === "better" && isCriticalOpen)) &&
      `The duel's budget was lowered after ruling began, which could end it at a lucky moment. Set it back to ${plannedBudget}, and rule on.`,
    unfinished.length > 0 && `Not finished by both runs of the duel: ${listSome(unfinished)}.`,
  ].filter((problem) => problem !== false);
}

function checkGain(name: string, gain: Gain, maxDrop: number): GateCheck {
  const { verdict, difference } = gain;
  const isUndecided = verdict === "unclear" || verdict === "pending";
  const allowance = isUndecided ? `; it may lose ${formatRate(maxDrop)}` : "";
  return {
    name: `duel: ${name}`,
    passed: isUndecided ? -difference <= maxDrop + TOLERANCE : verdict === "better",
    detail: `The verdict is "${verdict}", with a gain of ${describeGain(gain)}${allowance}.`,
  };
}

export function checkDuel(
  duel: GatedDuel,
  { maxDrop = DEFAULT_MAX_DROP }: GatePolicy,
): GateCheck[] {
  const rows = checkGain("right rows", duel, maxDrop);
  return [
    { ...rows, passed: rows.passed && duel.verdict !== "pending" },
    checkGain("critical errors", duel.critical, maxDrop),
  ];
}
