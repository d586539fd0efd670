import type { ReactNode } from "react";
import { UPLOADS } from "../../../core/uploads.ts";
import type { EvalDescription } from "../../../report/eval-description.ts";
import type { DatasetSummary } from "../../../server/routes/datasets.ts";
import { UploadZone } from "../../components/upload-zone.tsx";
import type { RunForm } from "./run-form.ts";
import type { ChangeForm } from "./use-run-form.ts";

interface InputPickerProps {
  readonly evals: readonly EvalDescription[];
  /** Those that the eval can read. Undefined while they are being counted. */
  readonly datasets: readonly DatasetSummary[] | undefined;
  readonly takesFiles: boolean;
  readonly form: RunForm;
  readonly change: ChangeForm;
}

export function InputPicker({
  evals,
  datasets,
  takesFiles,
  form,
  change,
}: InputPickerProps): ReactNode {
  const { evalId, dataset, files } = form;
  const fitting = datasets ?? [];
  const noChoice = fitting.length > 0 ? "None chosen" : "There is none for this eval";
  const addFile = (id: string): void =>
    change((now) => ({ dataset: undefined, files: [...new Set([...now.files, id])] }));
  const leaveOut = (id: string): void =>
    change((now) => ({ files: now.files.filter((other) => other !== id) }));
  return (
    <>
      <label className="field">
        <span>Eval</span>
        <select value={evalId} onChange={({ target }) => change(() => ({ evalId: target.value }))}>
          {evals.map(({ evalId: id }) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      </label>
      {takesFiles && <UploadZone dataset={UPLOADS} onAdded={({ caseId }) => addFile(caseId)} />}
      {files.length > 0 && (
        <ul className="chosen-files" aria-label="Chosen files">
          {files.map((id) => (
            <li key={id}>
              <span className="spacer truncate">{id}</span>
              <button
                type="button"
                className="quiet"
                aria-label={`Leave out ${id}`}
                // The next file moves up under the second half of a double click.
                onClick={({ detail }) => detail <= 1 && leaveOut(id)}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
      <label className="field">
        <span>{takesFiles ? "Or a dataset" : "Dataset"}</span>
        <select
          value={dataset ?? ""}
          onChange={({ target }) =>
            change(() => ({ dataset: target.value || undefined, files: [] }))
          }
        >
          <option value="">{datasets ? noChoice : "Loading…"}</option>
          {fitting.map(({ name, verified, total }) => (
            <option key={name} value={name}>
              {name} ({verified} of {total} verified)
            </option>
          ))}
        </select>
      </label>
      {datasets && fitting.length === 0 && !takesFiles && (
        <p className="muted">
          Make one with <code>recbench generate NAME --eval {evalId}</code>.
        </p>
      )}
    </>
  );
}
