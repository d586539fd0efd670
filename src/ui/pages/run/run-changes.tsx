import type { ReactNode } from "react";
import type { RunSummary } from "../../../store/run-format.ts";
import { useChanges } from "../../components/change-dialog.tsx";

interface RunChangesProps {
  readonly run: RunSummary;
  readonly label: string;
}

/** Renames or deletes a run that has ended. */
export function RunChanges({ run, label }: RunChangesProps): ReactNode {
  const { rename, remove, dialog } = useChanges();
  if (run.status === "running") return null;
  const subject = { runIds: [run.id] };
  const actions = { Rename: () => rename(subject, run.name ?? ""), Delete: () => remove(subject) };
  return (
    <span>
      {Object.entries(actions).map(([verb, open]) => (
        <button
          key={verb}
          type="button"
          className="quiet"
          aria-label={`${verb} the run ${label}`}
          onClick={open}
        >
          {verb}…
        </button>
      ))}
      {dialog}
    </span>
  );
}
