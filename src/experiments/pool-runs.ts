import { groupBy } from "../core/group-by.ts";
import { poolRepeats } from "../report/pool-repeats.ts";
import type { CaseFacts, ScoredRun } from "../report/score-case.ts";

/** Two datasets may use one id for different documents, so each case is named with its dataset. */
function joinDatasets(parts: readonly [ScoredRun, ...ScoredRun[]]): ScoredRun {
  const [first] = parts;
  if (parts.length === 1) return first;
  const gather = <Case extends CaseFacts>(of: (part: ScoredRun) => readonly Case[]): Case[] =>
    parts.flatMap((part) => {
      const { dataset } = part.run;
      return of(part).map((one) => ({
        ...one,
        caseId: `${dataset}/${one.caseId}`,
        metadata: { ...one.metadata, dataset },
      }));
    });
  const dataset = parts.map(({ run }) => run.dataset).join(", ");
  const modelsAnswered = [...new Set(parts.flatMap(({ run }) => run.modelsAnswered))];
  return {
    run: { ...first.run, dataset, modelsAnswered },
    tuning: first.tuning,
    cases: gather(({ cases }) => cases),
    unlabelled: gather(({ unlabelled }) => unlabelled),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}

/** One run for each configuration, over all its repeats and datasets. */
export function poolRuns(runs: readonly ScoredRun[]): ScoredRun[] {
  const configurations = groupBy(poolRepeats(runs), ({ run }) => run.experiment?.label);
  return [...configurations.values()].map(joinDatasets);
}
