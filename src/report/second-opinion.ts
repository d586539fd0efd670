import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { documentsOf } from "./document-scores.ts";
import type { ScoredRun } from "./score-case.ts";

/** The preset's own switches, but the user's for whatever the presets have in common, such as scope. */
export function secondOpinionComparator(
  { comparators }: Pick<EvalScoring, "comparators">,
  comparator: Comparator,
): Comparator | undefined {
  const preset = comparators?.secondOpinion;
  if (!comparators || !preset || preset === comparator.preset) return undefined;
  const [own = {}, other = {}] = [
    comparators.presets[comparator.preset],
    comparators.presets[preset],
  ];
  const kept = Object.entries(comparator.switches).filter(([name]) => own[name] === other[name]);
  return { ...comparator, preset, switches: { ...other, ...Object.fromEntries(kept) } };
}

/** `second` is the same run, scored under the second comparator. */
export function withSecondOpinion(
  run: ScoredRun,
  second: ScoredRun | undefined,
  score: string,
): ScoredRun {
  const documents = documentsOf(second?.cases ?? []);
  const cases = run.cases.map((scored) => {
    const twin = documents.get(scored.caseId)?.find(({ repeat }) => repeat === scored.repeat);
    return { ...scored, secondOpinion: twin?.scores[score] };
  });
  return { ...run, cases };
}
