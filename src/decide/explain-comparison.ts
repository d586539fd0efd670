import type { ReportedEval } from "../report/eval-description.ts";
import { numberColumn, type Table, tableOf, textColumn } from "../report/formats/table.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { type CompareOptions, type Comparison, compareRuns } from "./compare-runs.ts";
import {
  type PatternChange,
  type PatternChanges,
  patternChanges,
} from "./errors/pattern-changes.ts";
import { type SetupChanges, setupChanges } from "./setup-changes.ts";

const MOST_PATTERNS = 10;

/** A comparison, with what was changed between the runs and what that did to their errors. */
export interface ExplainedComparison extends Comparison {
  readonly patterns: PatternChanges;
  readonly changes: SetupChanges;
}

/** The runs must have all their verdicts. */
export function explainComparison(
  definition: ReportedEval,
  first: ScoredRun,
  second: ScoredRun,
  options: CompareOptions = {},
): ExplainedComparison {
  return {
    ...compareRuns(definition, first, second, options),
    patterns: patternChanges(definition, first, second),
    changes: setupChanges(first.setup, second.setup),
  };
}

function patternTable(title: string, changes: readonly PatternChange[]): Table {
  const hidden = changes.length - MOST_PATTERNS;
  return tableOf(
    title,
    changes.slice(0, MOST_PATTERNS),
    [
      numberColumn("In A", ({ a }) => a),
      numberColumn("In B", ({ b }) => b),
      textColumn("Pattern", ({ description }) => description),
    ],
    [hidden > 0 && `${hidden} smaller changes are in the output of "recbench compare --json".`],
  );
}

export function patternChangeTables({ broken, fixed }: PatternChanges): Table[] {
  return [patternTable("Patterns broken in B", broken), patternTable("Patterns fixed in B", fixed)];
}

export function optionChangesTable({ options }: SetupChanges): Table {
  return tableOf("Options that differ", options, [
    textColumn("Option", ({ name }) => name),
    textColumn("A", ({ a }) => a ?? "–"),
    textColumn("B", ({ b }) => b ?? "–"),
  ]);
}

export function promptChangeTitle({ a, b }: SetupChanges["prompts"][number]): string {
  if (a === null || b === null) return `The prompt ${a ?? b}, which only ${a ? "A" : "B"} has`;
  return a === b ? `The prompt ${a}, from A to B` : `From the prompt ${a} to ${b}`;
}
