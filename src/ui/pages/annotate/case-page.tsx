import type { ReactNode } from "react";
import { useNavigate, useParams } from "react-router";
import type { DatasetDetail } from "../../../server/routes/datasets.ts";
import { type CaseAddress, useCaseLabel } from "../../api/cases.ts";
import { path } from "../../api/client.ts";
import { useDataset } from "../../api/datasets.ts";
import { FullPage } from "../../components/full-page.tsx";
import { Loaded } from "../../components/states.tsx";
import { LabelEditor } from "../../editor/label-editor.tsx";
import { SaveProblem } from "../../editor/saving/save-state.tsx";
import { useLabelSession } from "../../editor/saving/use-label-session.ts";
import { PrelabelOne } from "./prelabel.tsx";

function JsonInput({ address }: { readonly address: CaseAddress }): ReactNode {
  return (
    <section className="stack">
      <h2>Input</h2>
      <Loaded query={useCaseLabel(address)}>
        {({ input }) => <pre>{JSON.stringify(input, null, 2)}</pre>}
      </Loaded>
    </section>
  );
}

function CaseView({
  dataset,
  caseId,
}: {
  readonly dataset: DatasetDetail;
  readonly caseId: string;
}): ReactNode {
  const navigate = useNavigate();
  const { name, cases, inputKind } = dataset;
  const address = { dataset: name, caseId };
  const index = cases.findIndex(({ id }) => id === caseId);

  function goToDocument(by: 1 | -1): void {
    const other = cases[index + by];
    if (other) void navigate(path`/annotate/${name}/${other.id}`);
  }

  function goToNextOpen(): void {
    const others = [...cases.slice(index + 1), ...cases.slice(0, index)];
    const next = others.find(({ status }) => status !== "verified");
    void navigate(next ? path`/annotate/${name}/${next.id}` : path`/annotate/${name}`);
  }

  return (
    <FullPage
      title={caseId}
      trail={[
        ["Annotate", "/annotate"],
        [name, path`/annotate/${name}`],
      ]}
      actions={
        <>
          <span className="muted">
            {index + 1} of {cases.length}
          </span>
          <button type="button" title="K" disabled={index <= 0} onClick={() => goToDocument(-1)}>
            Previous
          </button>
          <button
            type="button"
            title="J"
            disabled={index === cases.length - 1}
            onClick={() => goToDocument(1)}
          >
            Next
          </button>
        </>
      }
    >
      {inputKind === "json" ? (
        <div className="json-case">
          <JsonInput address={address} />
          <LabelEditor address={address} inputKind="json" onVerified={goToNextOpen} />
        </div>
      ) : (
        <LabelEditor
          address={address}
          goToDocument={goToDocument}
          onVerified={goToNextOpen}
          actions={({ draft }, dispatch) => (
            <PrelabelOne address={address} draft={draft} dispatch={dispatch} />
          )}
        />
      )}
    </FullPage>
  );
}

/** The top bar leads here for as long as edits are unsaved, even if their dataset is gone. */
function StrandedEdits({ address }: { readonly address: CaseAddress }): ReactNode {
  const { session } = useLabelSession(address);
  return session && <SaveProblem session={session} />;
}

export function CasePage(): ReactNode {
  const { dataset = "", case: caseId = "" } = useParams();
  const query = useDataset(dataset);
  return (
    <>
      {query.isError && !query.data && <StrandedEdits address={{ dataset, caseId }} />}
      <Loaded query={query}>{(loaded) => <CaseView dataset={loaded} caseId={caseId} />}</Loaded>
    </>
  );
}
