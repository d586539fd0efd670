import type { ReactNode } from "react";
import { Link, useNavigate, useParams, useSearchParams } from "react-router";
import { count } from "../../../report/wording.ts";
import type { DatasetDetail } from "../../../server/routes/datasets.ts";
import type { CaseStatus } from "../../../store/case-status.ts";
import { hasStatus, path } from "../../api/client.ts";
import { useDataset } from "../../api/datasets.ts";
import { useChanges } from "../../components/change-dialog.tsx";
import { type Option, Select } from "../../components/fields.tsx";
import { Page } from "../../components/page.tsx";
import { RowAction } from "../../components/row-action.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { UploadZone } from "../../components/upload-zone.tsx";
import { usePaged } from "../../components/use-paged.tsx";
import { LocateRows } from "./locate-rows.tsx";
import { PrelabelAll } from "./prelabel.tsx";

const STATUSES: Readonly<Record<CaseStatus["status"], readonly [tone: string, label: string]>> = {
  unlabelled: ["", "No labels"],
  draft: ["warn", "Draft"],
  verified: ["good", "Verified"],
  broken: ["bad", "Broken"],
};

function CaseTable({
  name,
  cases,
  onRemove,
}: DatasetDetail & { readonly onRemove: (caseId: string) => void }): ReactNode {
  const [search, setSearch] = useSearchParams();
  const filter = search.get("status") ?? "";
  const [shown, pager] = usePaged(cases.filter(({ status }) => filter === "" || status === filter));
  const statuses = Object.entries(STATUSES).map(
    ([status, [, label]]): Option => [
      status,
      `${label} (${cases.filter((entry) => entry.status === status).length})`,
    ],
  );
  if (cases.length === 0)
    return (
      <Empty title="No documents yet">
        <p>Drop reports above to begin.</p>
      </Empty>
    );
  return (
    <>
      <div className="cluster">
        <Select
          aria-label="Show"
          options={[["", "All cases"], ...statuses]}
          value={filter}
          onChange={(status) => setSearch(status ? { status } : {})}
        />
        <span className="spacer" />
        {pager}
      </div>
      <div className="card flush">
        <table className="named-rows">
          <thead>
            <tr>
              <th>Case</th>
              <th>Status</th>
              <th className="number">Rows</th>
              <th>Drafted by</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {shown.map(({ id, status, rows, seededBy, problem }) => (
              <tr key={id}>
                <th scope="row">
                  <Link to={path`/annotate/${name}/${id}`}>{id}</Link>
                </th>
                <td className="wrapping">
                  <span className={`badge ${STATUSES[status][0]}`}>{STATUSES[status][1]}</span>{" "}
                  {problem}
                </td>
                <td className="number">{rows}</td>
                <td className="muted wrapping">{seededBy}</td>
                <td className="row-actions">
                  <RowAction verb="Remove" of={id} onClick={() => onRemove(id)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

interface DatasetViewProps {
  readonly dataset: DatasetDetail;
  /** It was renamed or deleted while shown. A dialog that tells what is left of it stays open. */
  readonly isGone: boolean;
}

function DatasetView({ dataset, isGone }: DatasetViewProps): ReactNode {
  const { name, cases, inputKind } = dataset;
  const navigate = useNavigate();
  const changes = useChanges();
  const subject = { dataset: name };
  const leaveFor = (address: string): void => void navigate(address, { replace: true });
  const rename = (): void =>
    changes.rename(subject, name, (next) => leaveFor(path`/annotate/${next}`));
  const remove = (): void => changes.remove(subject, () => leaveFor("/annotate"));
  const open = cases.filter(({ status }) => status !== "verified");
  const content = isGone ? (
    <Empty title={`There is no dataset "${name}" any more`}>
      <p>It has been renamed or deleted.</p>
      <Link to="/annotate">Show the datasets</Link>
    </Empty>
  ) : (
    <Page
      title={name}
      lead={`${count(cases.length, "case")}, ${cases.length - open.length} verified. Only verified labels are scored.`}
      actions={
        <>
          <button type="button" onClick={rename}>
            Rename
          </button>
          <button type="button" onClick={remove}>
            Delete
          </button>
          {cases.length > 0 && (
            <Link className="button" to={path`/run?dataset=${name}`}>
              Run on it
            </Link>
          )}
          {open[0] && (
            <Link className="button primary" to={path`/annotate/${name}/${open[0].id}`}>
              Label the next
            </Link>
          )}
        </>
      }
    >
      {inputKind === "document" && <UploadZone dataset={name} />}
      <PrelabelAll dataset={dataset} />
      <LocateRows dataset={dataset} />
      <CaseTable {...dataset} onRemove={(caseId) => changes.remove({ ...subject, caseId })} />
    </Page>
  );
  return (
    <>
      {content}
      {changes.dialog}
    </>
  );
}

export function DatasetPage(): ReactNode {
  const { dataset = "" } = useParams();
  const query = useDataset(dataset);
  const isGone = hasStatus(query.error, 404);
  return (
    <Loaded query={query}>
      {(loaded) => <DatasetView key={loaded.name} dataset={loaded} isGone={isGone} />}
    </Loaded>
  );
}
