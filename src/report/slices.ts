import { groupBy } from "../core/group-by.ts";
import { type MeanInterval, meanInterval } from "../stats/mean-interval.ts";
import { sum } from "../stats/summary.ts";
import { addCounts, documentsOf, type ScoredDocument, scoreValues } from "./document-scores.ts";
import type { ScoredRun } from "./score-case.ts";
import { chooseDimensions, sliceValues } from "./slice-dimensions.ts";

export interface SliceScore extends MeanInterval {
  /** The share of verdicts in which the strategy said that it does not know. */
  readonly abstained: number;
}

export interface Slice {
  /** `language`, `kind`, `scenario`, `tag`, or a key of the user's own. */
  readonly dimension: string;
  readonly value: string;
  readonly cases: number;
  /** The primary score, by run id. */
  readonly runs: Readonly<Record<string, SliceScore>>;
}

function sliceScore(documents: readonly ScoredDocument[], score: string): SliceScore | undefined {
  const values = scoreValues(documents, score);
  if (values.length === 0) return undefined;
  const outcomes = addCounts(documents.flat().map((scored) => scored.outcomes));
  const abstained = (outcomes.abstained ?? 0) / Math.max(1, sum(Object.values(outcomes)));
  return { ...meanInterval(values), abstained };
}

export function buildSlices(
  runs: readonly ScoredRun[],
  score: string,
  asked: readonly string[] = [],
): Slice[] {
  const all = runs.flatMap(({ run, cases }) =>
    [...documentsOf(cases).values()].map((document) => ({ runId: run.id, document })),
  );
  const cases = new Map(all.map(({ document: [first] }) => [first.caseId, first.metadata]));
  return chooseDimensions([...cases.values()], asked).flatMap((dimension) => {
    const members = all.flatMap(({ runId, document }) =>
      sliceValues(document[0].metadata, dimension).map((value) => ({ runId, document, value })),
    );
    return [...groupBy(members, ({ value }) => value)]
      .sort(([first], [second]) => first.localeCompare(second, "en", { numeric: true }))
      .map(([value, ofValue]): Slice => {
        const scores = [...groupBy(ofValue, ({ runId }) => runId)].flatMap(([runId, ofRun]) => {
          const documents = ofRun.map(({ document }) => document);
          const ofSlice = sliceScore(documents, score);
          return ofSlice ? [[runId, ofSlice] as const] : [];
        });
        const ids = ofValue.map(({ document }) => document[0].caseId);
        return { dimension, value, cases: new Set(ids).size, runs: Object.fromEntries(scores) };
      });
  });
}
