import { groupBy } from "../core/group-by.ts";
import { sum } from "../stats/summary.ts";
import type { CaseFacts, ScoredRun } from "./score-case.ts";

function pool(members: readonly [ScoredRun, ...ScoredRun[]]): ScoredRun {
  const [{ run, origin, setup, tuning, isHeldOutOpen }] = members;
  const repeats = members.map((member) => member.run.repeats);
  const renumbered = <Case extends CaseFacts>(of: (member: ScoredRun) => readonly Case[]): Case[] =>
    members.flatMap((member, index) => {
      const before = sum(repeats.slice(0, index));
      return of(member).map((one) => ({ ...one, repeat: before + one.repeat }));
    });
  return {
    run: {
      ...run,
      name: run.experiment?.label ?? run.name,
      repeats: sum(repeats),
      modelsAnswered: [...new Set(members.flatMap((member) => member.run.modelsAnswered))],
    },
    origin,
    setup,
    tuning,
    isHeldOutOpen,
    cases: renumbered(({ cases }) => cases),
    unlabelled: renumbered(({ unlabelled }) => unlabelled),
    warnings: [...new Set(members.flatMap(({ warnings }) => warnings))],
  };
}

/** Makes one run of the runs that repeat an experiment's configuration. It has the first one's id. */
export function poolRepeats(runs: readonly ScoredRun[]): ScoredRun[] {
  const configurations = groupBy(runs, ({ run: { id, experiment, datasetPath } }) =>
    experiment ? JSON.stringify([experiment.execution, experiment.label, datasetPath]) : id,
  );
  return [...configurations.values()].map(pool);
}
