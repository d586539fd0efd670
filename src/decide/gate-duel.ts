import { count, formatRate, listSome } from "../report/wording.ts";
import { describeGain } from "./duel/duel-sections.ts";
import type { DuelVerdict } from "./duel/duel-verdict.ts";
import { type GateCheck, TOLERANCE } from "./gate-limits.ts";
import { DEFAULT_MAX_DROP, type GatePolicy } from "./gate-policy.ts";

/** The gated run is its B. */
export interface GatedDuel extends DuelVerdict {
  readonly against: string;
  /** Cases that a run has not finished, or that only the other run has. */
  readonly unfinished: readonly string[];
}

/** Why the duel cannot decide yet. */
export function duelProblems({ verdict, left, against, unfinished }: GatedDuel): string[] {
  return [
    verdict === "pending" &&
      `The duel against ${against} has no verdict yet, and ${count(left, "ruling")} still to ask.`,
    unfinished.length > 0 && `Not finished by both runs of the duel: ${listSome(unfinished)}.`,
  ].filter((problem) => problem !== false);
}

export function checkDuel(
  duel: GatedDuel,
  { maxDrop = DEFAULT_MAX_DROP }: GatePolicy,
): GateCheck[] {
  const { verdict, difference, critical } = duel;
  const allowance = verdict === "unclear" ? `; it may lose ${formatRate(maxDrop)}` : "";
  return [
    {
      name: "duel: right rows",
      passed: verdict === "better" || (verdict === "unclear" && -difference <= maxDrop + TOLERANCE),
      detail: `The verdict is "${verdict}", with a gain of ${describeGain(duel)}${allowance}.`,
    },
    {
      name: "duel: critical errors",
      passed: critical.verdict !== "worse",
      detail: `The verdict is "${critical.verdict}", with a gain of ${describeGain(critical)}.`,
    },
  ];
}
