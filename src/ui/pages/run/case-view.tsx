import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { api, path } from "../../api/client.ts";
import { queryOf, RUN_SOURCES } from "../../api/query-client.ts";
import { FullPage } from "../../components/full-page.tsx";
import { holdsRows } from "../../editor/model/draft.ts";
import { DocumentResults } from "./document-results.tsx";
import { type Outcome, OutputSummary } from "./output-summary.tsx";
import { runAddress } from "./run-address.ts";
import type { RunsProps } from "./runs-overview.tsx";

function Json({ value }: { readonly value: unknown }): ReactNode {
  return value === undefined || value === null ? null : <pre>{JSON.stringify(value, null, 2)}</pre>;
}

function JsonResults({ outcomes }: { readonly outcomes: readonly Outcome[] }): ReactNode {
  const input = outcomes.find(({ result }) => result?.input !== undefined)?.result?.input;
  return (
    <div className="json-results">
      {input !== undefined && (
        <section className="card stack">
          <h2>Input</h2>
          <Json value={input} />
        </section>
      )}
      {outcomes.map((outcome) => (
        <section key={outcome.detail.run.id} className="card stack" aria-label={outcome.label}>
          <OutputSummary outcome={outcome} heading={<h2>{outcome.label}</h2>} />
          <Json value={outcome.result?.output} />
        </section>
      ))}
    </div>
  );
}

export function CaseView({
  first,
  details,
  description,
  labels,
  caseId,
}: RunsProps & { readonly caseId: string }): ReactNode {
  const navigate = useNavigate();
  const runIds = details.map(({ run }) => run.id);
  const queries = useQueries({
    queries: runIds.map((run) =>
      queryOf(api.runs[":run"].cases[":case"], { param: { run, case: caseId } }, RUN_SOURCES),
    ),
  });
  const outcomes = details.map((detail, index) => ({
    detail,
    label: labels.get(detail.run.id) ?? detail.run.strategy,
    description,
    caseId,
    result: queries[index]?.data,
    error: queries[index]?.error,
  }));
  const isEditable =
    description.inputKind === "document" &&
    outcomes.every(({ result }) => holdsRows(result?.draft));
  const truth = outcomes.find(({ result }) => result?.judgement)?.result?.judgement;
  const { cases, run } = first;
  const index = cases.findIndex(({ id }) => id === caseId);

  function goToDocument(by: 1 | -1): void {
    const other = cases[index + by];
    if (other) void navigate(runAddress(runIds, other.id));
  }

  return (
    <FullPage
      title={caseId}
      trail={[
        ["Run", "/run"],
        ...(cases.length > 1 ? [[run.dataset, runAddress(runIds)] as const] : []),
      ]}
      actions={
        <>
          {truth && (
            <span className="muted">
              Scored against {truth.truth === "snapshot" && "the run's snapshot of "}
              <Link to={path`/annotate/${truth.dataset}/${truth.caseId}`}>
                {truth.dataset}/{truth.caseId}
              </Link>
            </span>
          )}
          {cases.length > 1 && (
            <>
              <button type="button" disabled={index <= 0} onClick={() => goToDocument(-1)}>
                Previous
              </button>
              <button
                type="button"
                disabled={index === cases.length - 1}
                onClick={() => goToDocument(1)}
              >
                Next
              </button>
            </>
          )}
        </>
      }
    >
      {isEditable ? (
        <DocumentResults
          address={{ runId: run.id, caseId }}
          outcomes={outcomes}
          goToDocument={goToDocument}
        />
      ) : (
        <JsonResults outcomes={outcomes} />
      )}
    </FullPage>
  );
}
