import { drain } from "../core/drain.ts";
import { CaseFailure } from "../core/failure.ts";
import type { LocatedCase } from "../core/place.ts";
import { locatedKey, type Pictures, pictureKey } from "../report/html/report-data.ts";
import { currentDocument } from "../store/document-reference.ts";
import type { LoadedRuns } from "./load-report.ts";
import { locateCase } from "./locate-case.ts";

const CASES_AT_ONCE = 4;

/** For the cases whose pages a report holds. It runs no OCR, which would take seconds a page. */
export async function locatePictured(
  { definition, runs, scorer }: LoadedRuns,
  pictures: Readonly<Record<string, Pictures>>,
): Promise<Record<string, LocatedCase>> {
  const located: Record<string, LocatedCase> = {};
  const { signal } = new AbortController();
  const request = { workspaceDirectory: scorer.workspace.directory, withoutOcr: true, signal };
  const jobs = runs.flatMap(({ run, cases }) =>
    cases.map((scored) => async (): Promise<void> => {
      const source = scorer.currentTruth(run.datasetPath).sourceOf(scored.caseId);
      const path = source?.kind === "document" && source.documentPath;
      if (!path || !Array.isArray(pictures[pictureKey(scored)])) return;
      try {
        const document = currentDocument(path);
        located[locatedKey(run.id, scored)] = await locateCase(definition, scored.data, {
          ...request,
          document,
        });
      } catch (error) {
        // A page whose text cannot be read is still shown, with no located boxes.
        if (!(error instanceof CaseFailure)) throw error;
      }
    }),
  );
  await drain(jobs.values(), CASES_AT_ONCE);
  return located;
}
