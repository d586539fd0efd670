import { groupBy } from "../core/group-by.ts";
import { mean, sum } from "../stats/summary.ts";
import type { ScoredCase, ScoredRun } from "./score-case.ts";

/** A case with its repeats. It is the unit of every mean, interval and test. */
export type ScoredDocument = readonly [ScoredCase, ...ScoredCase[]];

const groupings = new WeakMap<readonly ScoredCase[], ReadonlyMap<string, ScoredDocument>>();

/** Every part of a report asks for this, so each list of cases is grouped once. */
export function documentsOf(cases: readonly ScoredCase[]): ReadonlyMap<string, ScoredDocument> {
  const documents = groupings.get(cases) ?? groupBy(cases, ({ caseId }) => caseId);
  groupings.set(cases, documents);
  return documents;
}

/** The mean over the repeats. Undefined when the score does not apply to this case. */
export function documentScore(document: ScoredDocument, score: string): number | undefined {
  if (document.length === 1) return document[0].scores[score];
  const values = document.flatMap(({ scores }) => scores[score] ?? []);
  return values.length > 0 ? mean(values) : undefined;
}

/** One value for each document to which the score applies. */
export function scoreValues(documents: Iterable<ScoredDocument>, score: string): number[] {
  const values: number[] = [];
  for (const document of documents) {
    const value = documentScore(document, score);
    if (value !== undefined) values.push(value);
  }
  return values;
}

/** Over documents. Null when the score applies to none. */
export function meanScore(cases: readonly ScoredCase[], score: string): number | null {
  const values = scoreValues(documentsOf(cases).values(), score);
  return values.length > 0 ? mean(values) : null;
}

export function addCounts<Name extends string>(
  tallies: readonly Readonly<Partial<Record<Name, number>>>[],
): Partial<Record<Name, number>> & Record<string, number> {
  const totals: Record<string, number> = {};
  for (const tally of tallies) {
    for (const name in tally) totals[name] = (totals[name] ?? 0) + (tally[name] ?? 0);
  }
  return totals as Record<Name, number>;
}

/** A count for one pass over the documents, so that runs with and without repeats compare. */
export function perPass(cases: readonly ScoredCase[], amount: number): number {
  const repeats = cases.reduce((most, { repeat }) => Math.max(most, repeat + 1), 1);
  return Math.round((100 * amount) / repeats) / 100;
}

export function countPerPass(
  cases: readonly ScoredCase[],
  of: "criticalErrors" | "suspectPairs",
): number {
  return perPass(cases, sum(cases.map((scored) => scored[of])));
}

/** Ids of the cases that every run has, made from the same input wherever that is known. */
export function sharedCaseIds(runs: readonly Pick<ScoredRun, "cases">[]): Set<string> {
  const documents = runs.map(({ cases }) => documentsOf(cases));
  const ids = [...(documents[0]?.keys() ?? [])].filter((id) => {
    const hashes = documents.map((ofRun) => ofRun.get(id)?.[0].inputHash);
    const known = hashes.find((hash) => hash);
    return hashes.every((hash) => hash === null || (hash !== undefined && hash === known));
  });
  return new Set(ids);
}

/** B's score less A's, for each document that both have a value for. */
export function pairedDifferences(
  first: ReadonlyMap<string, ScoredDocument>,
  second: ReadonlyMap<string, ScoredDocument>,
  score: string,
): { caseId: string; first: number; second: number; difference: number }[] {
  return [...first].flatMap(([caseId, document]) => {
    const other = second.get(caseId);
    const [a, b] = [documentScore(document, score), other && documentScore(other, score)];
    return a === undefined || b === undefined
      ? []
      : [{ caseId, first: a, second: b, difference: b - a }];
  });
}
