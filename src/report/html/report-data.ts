import type { Size } from "../../core/box.ts";
import type { Comparator } from "../../core/comparator.ts";
import type { LocatedCase } from "../../core/place.ts";
import type { Report } from "../build-report.ts";
import type { EvalDescription } from "../eval-description.ts";
import { setupInBrief } from "../run-setup.ts";
import type { CaseFacts, ScoredCase, ScoredRun } from "../score-case.ts";
import type { Section } from "../section.ts";
import { withoutPersonal } from "../slice-dimensions.ts";

export const DATA_ELEMENT_ID = "report-data";

export interface PagePicture extends Size {
  readonly url: string;
}

/** A document's pages, or the reason that they are not shown. */
export type Pictures = readonly PagePicture[] | { readonly reason: string };

/** All that the HTML file holds beside its code. */
export interface ReportData {
  readonly eval: EvalDescription;
  readonly comparator: Comparator;
  readonly seed: number | undefined;
  readonly sliceBy: readonly string[] | undefined;
  /** Their cases lack the truth, which the runs share. */
  readonly runs: readonly ScoredRun[];
  readonly truths: Readonly<Record<string, unknown>>;
  /** By `pictureKey`. Undefined when the pages were left out on request. */
  readonly pictures: Readonly<Record<string, Pictures>> | undefined;
  /** By `locatedKey`, for the cases that have pictures. */
  readonly located: Readonly<Record<string, LocatedCase>> | undefined;
  /** For a page that lacks the eval's code, and so cannot build its own. */
  readonly report: Report | undefined;
  /** About the choice of these runs. */
  readonly warnings: readonly string[] | undefined;
  /** A tab of its own, which the report opens on. Switches do not change it. */
  readonly extra: Section | undefined;
  readonly writtenAt: string;
  readonly toolVersion: string;
}

export function pictureKey({ inputHash, caseId }: CaseFacts): string {
  return inputHash ?? `case:${caseId}`;
}

export function locatedKey(runId: string, { caseId, repeat }: CaseFacts): string {
  return `${runId}/${repeat}/${caseId}`;
}

/** A page that can rescore needs outputs and truths. Any other needs the verdicts instead. */
export function packRuns(
  runs: readonly ScoredRun[],
  canRescore: boolean,
  sliceBy: readonly string[] = [],
): Pick<ReportData, "runs" | "truths"> {
  const truths: Record<string, unknown> = {};
  function impersonal<Case extends CaseFacts>(one: Case): Case {
    return { ...one, metadata: withoutPersonal(one.metadata, sliceBy) };
  }
  function pack({ data = {}, ...scored }: ScoredCase): ScoredCase {
    const { output, truth, input } = data;
    if (!canRescore) return { ...scored, data: { input } };
    if (scored.truthHash !== null) truths[scored.truthHash] = truth;
    return { ...scored, verdicts: undefined, secondOpinion: undefined, data: { output, input } };
  }
  const packed = runs.map((scored) => ({
    ...scored,
    // The file is passed around, and has no use for the author's folders.
    run: { ...scored.run, datasetPath: "" },
    setup: setupInBrief(scored.run),
    cases: scored.cases.map(impersonal).map(pack),
    unlabelled: scored.unlabelled.map(impersonal),
  }));
  return { runs: packed, truths };
}

export function unpackRuns({ runs, truths }: Pick<ReportData, "runs" | "truths">): ScoredRun[] {
  return runs.map((run) => ({
    ...run,
    cases: run.cases.map((scored) => ({
      ...scored,
      data: { ...scored.data, truth: truths[scored.truthHash ?? ""] },
    })),
  }));
}
