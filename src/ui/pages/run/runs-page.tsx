import "./run.css";
import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { labelRuns } from "../../../report/run-labels.ts";
import { api, hasStatus } from "../../api/client.ts";
import { queryOf, RUN_SOURCES, useApi } from "../../api/query-client.ts";
import { Empty, ErrorState, Loading } from "../../components/states.tsx";
import { CaseView } from "./case-view.tsx";
import { RunsOverview } from "./runs-overview.tsx";

/** Runs over a dataset show their progress, and runs over one document show that document. */
export function RunsPage(): ReactNode {
  const { runs = "", case: askedCase } = useParams();
  const catalogue = useApi(api.catalogue, {});
  const asked = useQueries({
    queries: runs
      .split(",")
      .map((run) => queryOf(api.runs[":run"], { param: { run } }, RUN_SOURCES)),
  });
  // A run may be deleted while it is shown, and its last reply must not stand in for it.
  const queries = asked.filter(({ error }) => !hasStatus(error, 404));
  if (queries.length === 0) {
    return (
      <Empty title="There is no such run">
        <p>It may have been deleted.</p>
        <Link to="/run">Start a new run</Link>
      </Empty>
    );
  }
  const failed = [catalogue, ...queries].find(({ isError, data }) => isError && !data);
  if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  const details = queries.flatMap(({ data }) => data ?? []);
  const [first] = details;
  const description = catalogue.data?.evals.find(({ evalId }) => evalId === first?.run.eval);
  if (!first || !description || details.length < queries.length) return <Loading />;
  const caseId = askedCase ?? (first.cases.length === 1 ? first.cases[0]?.id : undefined);
  const props = { first, details, description, labels: labelRuns(details.map(({ run }) => run)) };
  if (caseId === undefined) return <RunsOverview {...props} />;
  return <CaseView key={`${runs}/${caseId}`} {...props} caseId={caseId} />;
}
