import type { Comparator } from "../core/comparator.ts";
import { type Gap, gapsToBest } from "../stats/gaps-to-best.ts";
import { SIGNIFICANCE } from "../stats/paired-test.ts";
import type { RunSummary } from "../store/run-format.ts";
import { documentScore, documentsOf, sharedCaseIds } from "./document-scores.ts";
import { directionOf, type ReportedEval } from "./eval-description.ts";
import { labelRuns } from "./run-labels.ts";
import { type Totals, totalsOf } from "./run-totals.ts";
import type { ScoredRun } from "./score-case.ts";

export interface LeaderboardRow extends Totals {
  readonly run: RunSummary;
  readonly label: string;
  /** Equal scores share a rank. Null when the runs have no case in common. */
  readonly rank: number | null;
  /** `tied` cannot be told from the best; `behind` can. */
  readonly standing: "best" | "tied" | "behind" | "unranked";
  /** Against the best, corrected for all the comparisons among these runs. */
  readonly p: number | null;
  /** In the primary score, document by document. Null for the best. */
  readonly gap: Gap | null;
  /** All the scored cases of this run, of which `cases` are shared. */
  readonly ownCases: number;
  /** No other run is at least as good and as cheap, or as quick, and better in one of the two. */
  readonly onCostFront: boolean;
  readonly onLatencyFront: boolean;
}

export interface Leaderboard {
  readonly sharedCases: number;
  /** The cases that at least one run has. */
  readonly allCases: number;
  readonly rows: readonly LeaderboardRow[];
}

const TOLERANCE = 1e-12;

/** Each run cut down to the cases that all have, or left whole when there are none. */
export function onSharedCases(runs: readonly ScoredRun[]): { runs: ScoredRun[]; shared: number } {
  const shared = sharedCaseIds(runs);
  const cut = runs.map((run) =>
    shared.size === 0 || shared.size === documentsOf(run.cases).size
      ? run
      : { ...run, cases: run.cases.filter(({ caseId }) => shared.has(caseId)) },
  );
  return { runs: cut, shared: shared.size };
}

interface Point {
  readonly quality: number;
  /** Infinite where it is unknown. */
  readonly price: number;
}

function paretoFront(points: readonly Point[]): boolean[] {
  const beats = (one: Point, other: Point): boolean =>
    one.quality >= other.quality &&
    one.price <= other.price &&
    (one.quality > other.quality || one.price < other.price);
  return points.map((own) => Number.isFinite(own.price) && !points.some((one) => beats(one, own)));
}

/** `ownTotals` saves adding up again a run that is ranked on all of its cases. */
export function buildLeaderboard(
  definition: ReportedEval,
  comparator: Comparator,
  allRuns: readonly ScoredRun[],
  seed?: number,
  ownTotals?: ReadonlyMap<ScoredRun, Totals>,
): Leaderboard {
  const { primaryScore } = definition;
  const { runs, shared } = onSharedCases(allRuns);
  const labels = labelRuns(runs.map(({ run }) => run));
  const entries = runs
    .map((scored, index) => {
      const { run, cases, unlabelled } = scored;
      const totals =
        (unlabelled.length === 0 ? ownTotals?.get(scored) : undefined) ??
        totalsOf(definition, comparator, cases, cases.length === 0 ? unlabelled : []);
      const score = totals.scores[primaryScore];
      const quality = score === undefined ? -2 : directionOf(definition, primaryScore) * score;
      const ownCases = documentsOf(allRuns[index]?.cases ?? []).size;
      return { run, totals, quality, ownCases, documents: documentsOf(cases) };
    })
    .sort((first, second) => second.quality - first.quality);

  const caseIds = shared > 0 ? [...(entries[0]?.documents.keys() ?? [])].sort() : [];
  const gaps = gapsToBest(
    entries.map(({ documents }) =>
      caseIds.map((caseId) => {
        const document = documents.get(caseId);
        return document && documentScore(document, primaryScore);
      }),
    ),
    seed,
  );
  const frontOf = (priceOf: (totals: Totals) => number | null | undefined): boolean[] =>
    paretoFront(
      entries.map(({ quality, totals }) => ({ quality, price: priceOf(totals) ?? Infinity })),
    );
  const costFront = frontOf(({ cost }) => cost.perCaseUsd);
  const latencyFront = frontOf(({ latencyMs }) => latencyMs?.p50);

  const rows = entries.map(({ run, totals, quality, ownCases }, index): LeaderboardRow => {
    const ahead = entries.filter((other) => other.quality > quality + TOLERANCE).length;
    const gap = gaps[index - 1] ?? null;
    const p = gap?.p ?? null;
    const standing = ahead === 0 ? "best" : p !== null && p <= SIGNIFICANCE ? "behind" : "tied";
    return {
      ...totals,
      run,
      label: labels.get(run.id) ?? run.id,
      ownCases,
      ...(shared > 0
        ? { rank: ahead + 1, standing, p, gap: ahead > 0 ? gap : null }
        : { rank: null, standing: "unranked", p: null, gap: null }),
      onCostFront: shared > 0 && costFront[index] === true,
      onLatencyFront: shared > 0 && latencyFront[index] === true,
    };
  });
  const allCases = new Set(allRuns.flatMap(({ cases }) => [...documentsOf(cases).keys()])).size;
  return { sharedCases: shared, allCases, rows };
}
