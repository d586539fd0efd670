import type { ReactNode } from "react";
import { UPLOADS } from "../../../core/uploads.ts";
import type { EvalDescription } from "../../../report/eval-description.ts";
import type { DatasetSummary } from "../../../server/routes/datasets.ts";
import { type Option, SelectField } from "../../components/fields.tsx";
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
  const fitting = (datasets ?? []).map(
    ({ name, verified, total }): Option => [name, `${name} (${verified} of ${total} verified)`],
  );
  const noChoice = fitting.length > 0 ? "None chosen" : "There is none for this eval";
  const addFile = (id: string): void =>
    change((now) => ({ dataset: undefined, files: [...new Set([...now.files, id])] }));
  const leaveOut = (id: string): void =>
    change((now) => ({ files: now.files.filter((other) => other !== id) }));
  return (
    <>
      <SelectField
        label="Eval"
        options={evals.map((each) => each.evalId)}
        value={evalId}
        onChange={(id) => change(() => ({ evalId: id }))}
      />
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
      <SelectField
        label={takesFiles ? "Or a dataset" : "Dataset"}
        options={[["", datasets ? noChoice : "Loading…"], ...fitting]}
        value={dataset ?? ""}
        onChange={(name) => change(() => ({ dataset: name || undefined, files: [] }))}
      />
      {datasets && fitting.length === 0 && !takesFiles && (
        <p className="muted">
          Make one with <code>recbench generate NAME --eval {evalId}</code>.
        </p>
      )}
    </>
  );
}
