import { z } from "zod";
import type { Comparator } from "../../core/comparator.ts";
import { groupBy } from "../../core/group-by.ts";
import {
  addCounts,
  documentScore,
  documentsOf,
  type ScoredDocument,
  scoreValues,
} from "../../report/document-scores.ts";
import { describeEval, directionOf, type EvalDescription } from "../../report/eval-description.ts";
import { type HeldOutCases, heldOutIn, openPart } from "../../report/held-out.ts";
import type { CaseFacts, ScoredCase } from "../../report/score-case.ts";
import { type MeanInterval, meanInterval } from "../../stats/mean-interval.ts";
import { sum } from "../../stats/summary.ts";
import type { RunSummary } from "../../store/run-format.ts";
import { heldOutQuery, pageSchema, type ReportRequest } from "./report-request.ts";
import { type RunChoice, runChoices } from "./run-choices.ts";

const CASES_A_PAGE = 50;

export const caseListSchema = z.object({
  ...heldOutQuery,
  kind: z.string().optional(),
  search: z.string().default(""),
  page: pageSchema.optional(),
  /** Without a page, the one that holds this case is given. */
  case: z.string().optional(),
});

export interface ListedCase {
  readonly caseId: string;
  /** Null without labels. */
  readonly score: number | null;
  readonly status: CaseFacts["status"];
  /** Over all repeats. */
  readonly errors: number;
  readonly critical: number;
}

export interface CaseList {
  readonly eval: EvalDescription;
  readonly comparator: Comparator;
  readonly run: RunSummary;
  readonly otherRuns: readonly RunChoice[];
  readonly score: MeanInterval | null;
  readonly warnings: readonly string[];
  /** They count in the score. While they are closed, they are not listed. */
  readonly heldOut: HeldOutCases | null;
  /** How many cases have each kind of error. */
  readonly kinds: Readonly<Record<string, number>>;
  /** Worst first. */
  readonly cases: readonly ListedCase[];
  readonly total: number;
  readonly page: number;
  readonly pages: number;
}

type Entry = { readonly listed: ListedCase; readonly kinds: readonly string[] };

function errorsIn({
  outcomes: { wrong = 0, missed = 0, invented = 0, abstained = 0 },
}: ScoredCase): number {
  return wrong + missed + invented + abstained;
}

function worstStatus(repeats: readonly CaseFacts[]): CaseFacts["status"] {
  return repeats.find(({ status }) => status !== "ok")?.status ?? "ok";
}

function toEntry(document: ScoredDocument, score: string): Entry {
  const listed = {
    caseId: document[0].caseId,
    score: documentScore(document, score) ?? null,
    status: worstStatus(document),
    errors: sum(document.map(errorsIn)),
    critical: sum(document.map(({ criticalErrors }) => criticalErrors)),
  };
  const counts = addCounts<string>([
    { error: listed.errors, critical: listed.critical, failed: Number(listed.status !== "ok") },
    ...document.flatMap(({ errorKinds, outcomes, suspectPairs }) => [
      errorKinds,
      { ...outcomes, correct: 0, wrong: 0, suspect: suspectPairs },
    ]),
  ]);
  return { listed, kinds: Object.keys(counts).filter((kind) => counts[kind]) };
}

export async function caseList(
  request: ReportRequest,
  runId: string,
  query: z.infer<typeof caseListSchema>,
): Promise<CaseList> {
  const run = request.run(runId);
  const scoring = await request.scoring(run.eval);
  const { definition } = scoring;
  const whole = await request.scoreOne(run, scoring);
  const { cases, unlabelled, warnings } = openPart(whole);
  const hasHadItsTurn = ({ status }: CaseFacts): boolean =>
    run.status !== "running" || status !== "missing";

  const direction = directionOf(definition, definition.primaryScore);
  const quality = ({ listed: { score } }: Entry): number =>
    score === null ? 2 : direction * score;
  const entries = [
    ...[...documentsOf(cases.filter(hasHadItsTurn)).values()].map((document) =>
      toEntry(document, definition.primaryScore),
    ),
    ...[...groupBy(unlabelled.filter(hasHadItsTurn), ({ caseId }) => caseId)].map(
      ([caseId, repeats]): Entry => {
        const status = worstStatus(repeats);
        const listed = { caseId, score: null, status, errors: 0, critical: 0 };
        return { listed, kinds: status === "ok" ? ["unlabelled"] : ["unlabelled", "failed"] };
      },
    ),
  ].sort(
    (first, second) =>
      quality(first) - quality(second) || second.listed.critical - first.listed.critical,
  );

  const matching = entries
    .filter(({ kinds }) => query.kind === undefined || kinds.includes(query.kind))
    .map(({ listed }) => listed)
    .filter(({ caseId }) => caseId.toLowerCase().includes(query.search.toLowerCase()));
  const pages = Math.max(1, Math.ceil(matching.length / CASES_A_PAGE));
  const place = Math.max(
    0,
    matching.findIndex(({ caseId }) => caseId === query.case),
  );
  const page = Math.min(pages, query.page ?? Math.floor(place / CASES_A_PAGE) + 1);
  const scores = scoreValues([...documentsOf(whole.cases).values()], definition.primaryScore);
  const kinds = groupBy(
    entries.flatMap((entry) => entry.kinds),
    String,
  );
  return {
    eval: describeEval(definition),
    comparator: scoring.comparator,
    run,
    otherRuns: runChoices(request.board({ eval: run.eval, dataset: run.datasetPath }), [run.id]),
    score: scores.length > 0 && run.status !== "running" ? meanInterval(scores) : null,
    warnings: run.status === "running" ? [] : warnings,
    heldOut: heldOutIn([whole]),
    kinds: Object.fromEntries([...kinds].map(([kind, { length }]) => [kind, length])),
    cases: matching.slice((page - 1) * CASES_A_PAGE, page * CASES_A_PAGE),
    total: matching.length,
    page,
    pages,
  };
}
