import type { ScoredRun } from "./score-case.ts";
import { count } from "./wording.ts";

const MOST_NAMED = 3;

/** Points to a duel, where several runs share cases that have no labels. */
export function duelAdvice(runs: readonly ScoredRun[]): string[] {
  const [first, ...others] = runs.map(
    ({ unlabelled }) =>
      new Set(unlabelled.flatMap(({ inputHash, removed }) => (removed ? [] : (inputHash ?? [])))),
  );
  const shared = [...(first ?? [])].filter((hash) => others.some((other) => other.has(hash)));
  if (shared.length === 0) return [];
  const named = runs.length > MOST_NAMED ? "A B" : runs.map(({ run }) => run.id).join(" ");
  return [
    `A duel can use the ${count(shared.length, "case")} without labels, by asking only where the runs differ: recbench duel ${named}`,
  ];
}
