import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import { DEFAULT_EVAL } from "../../../core/registry.ts";
import type { DatasetSummary } from "../../../server/routes/datasets.ts";
import { api, path, send } from "../../api/client.ts";
import { useDatasets } from "../../api/datasets.ts";
import { useApi } from "../../api/query-client.ts";
import { type Changes, useChanges } from "../../components/change-dialog.tsx";
import { Select } from "../../components/fields.tsx";
import { Page } from "../../components/page.tsx";
import { RowAction } from "../../components/row-action.tsx";
import { Empty, ErrorNotice, Loaded } from "../../components/states.tsx";

interface DatasetTableProps {
  readonly datasets: readonly DatasetSummary[];
  readonly changes: Changes;
}

function DatasetTable({ datasets, changes }: DatasetTableProps): ReactNode {
  if (datasets.length === 0) {
    return (
      <Empty title="No datasets yet">
        <p>Name one above, then add reports to it and label them.</p>
      </Empty>
    );
  }
  return (
    <table className="named-rows">
      <thead>
        <tr>
          <th>Dataset</th>
          <th>Input</th>
          <th className="number">Cases</th>
          <th className="number">Drafts</th>
          <th>Verified</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {datasets.map(({ name, inputKind, total, drafts, verified, problem }) => (
          <tr key={name}>
            <th scope="row">
              <Link to={path`/annotate/${name}`}>{name}</Link>
            </th>
            <td className="muted wrapping">
              {problem ?? (inputKind === "json" ? "JSON" : "Documents")}
            </td>
            <td className="number">{total}</td>
            <td className="number">{drafts}</td>
            <td className="unbroken">
              <progress
                className="good"
                aria-label={`Verified in ${name}`}
                value={verified}
                max={total || 1}
              />{" "}
              {verified} of {total}
            </td>
            <td className="row-actions">
              <RowAction
                verb="Rename"
                of={name}
                onClick={() => changes.rename({ dataset: name }, name)}
              />
              <RowAction
                verb="Delete"
                of={name}
                onClick={() => changes.remove({ dataset: name })}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function DatasetsPage(): ReactNode {
  const navigate = useNavigate();
  const datasets = useDatasets();
  const [name, setName] = useState("");
  const [evalId, setEvalId] = useState(DEFAULT_EVAL);
  const evals = useApi(api.catalogue, {}).data?.evals ?? [];
  const changes = useChanges();
  const create = useMutation({
    mutationFn: () => send(api.datasets.$post, { json: { name: name.trim(), eval: evalId } }),
    onSuccess: ({ dataset }) => navigate(path`/annotate/${dataset}`),
  });
  return (
    <Page
      title="Annotate"
      lead="Make the ground truth that runs are scored against."
      actions={
        <form
          className="cluster"
          onSubmit={(event) => {
            event.preventDefault();
            create.mutate();
          }}
        >
          <input
            required
            aria-label="Name of the new dataset"
            placeholder="Name of a new dataset"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Select
            aria-label="Eval of the new dataset"
            options={evals.filter((one) => one.inputKind === "document").map((one) => one.evalId)}
            value={evalId}
            onChange={setEvalId}
          />
          <button type="submit" className="primary">
            Create dataset
          </button>
        </form>
      }
    >
      <ErrorNotice error={create.error} />
      <div className="card flush">
        <Loaded query={datasets}>
          {(loaded) => <DatasetTable datasets={loaded} changes={changes} />}
        </Loaded>
      </div>
      {changes.dialog}
    </Page>
  );
}
