import { type ReactNode, useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { sideOf } from "../../../core/sides.ts";
import { count } from "../../../report/wording.ts";
import type { DatasetDetail } from "../../../server/routes/datasets.ts";
import { hasStatus, path } from "../../api/client.ts";
import { useDataset } from "../../api/datasets.ts";
import { useChanges } from "../../components/change-dialog.tsx";
import { Page } from "../../components/page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { UploadZone } from "../../components/upload-zone.tsx";
import { CaseTable } from "./case-table.tsx";
import { LocateRows } from "./locate-rows.tsx";
import { PrelabelAll } from "./prelabel.tsx";
import { SplitDialog } from "./split-dialog.tsx";

interface DatasetViewProps {
  readonly dataset: DatasetDetail;
  /** It was renamed or deleted while shown. A dialog that tells what is left of it stays open. */
  readonly isGone: boolean;
}

function DatasetView({ dataset, isGone }: DatasetViewProps): ReactNode {
  const { name, cases, inputKind } = dataset;
  const navigate = useNavigate();
  const changes = useChanges();
  const [isSplitting, setSplitting] = useState(false);
  const sideless = dataset.split ? cases.filter(({ tags }) => !sideOf(tags)).length : 0;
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
          {cases.length > 1 && (
            <button type="button" onClick={() => setSplitting(true)}>
              Split…
            </button>
          )}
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
      {sideless > 0 && (
        <p className="notice warn">
          {count(sideless, "case")} on neither side of the split. Press Split… before you look at
          their errors.
        </p>
      )}
      {isSplitting && <SplitDialog dataset={dataset} onClose={() => setSplitting(false)} />}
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
