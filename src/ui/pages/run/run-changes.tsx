import { type ReactNode, useState } from "react";
import type { RunSummary } from "../../../store/run-format.ts";
import { DeleteDialog, RenameDialog } from "../../components/change-dialog.tsx";

interface RunChangesProps {
  readonly run: RunSummary;
  readonly label: string;
}

/** Renames or deletes a run that has ended. */
export function RunChanges({ run, label }: RunChangesProps): ReactNode {
  const [open, setOpen] = useState<"Rename" | "Delete">();
  if (run.status === "running") return null;
  const dialog = { subject: { runIds: [run.id] }, onClose: () => setOpen(undefined) };
  return (
    <span className="run-changes">
      {(["Rename", "Delete"] as const).map((verb) => (
        <button
          key={verb}
          type="button"
          className="quiet"
          aria-label={`${verb} the run ${label}`}
          onClick={() => setOpen(verb)}
        >
          {verb}…
        </button>
      ))}
      {open === "Rename" && <RenameDialog {...dialog} name={run.name ?? ""} />}
      {open === "Delete" && <DeleteDialog {...dialog} />}
    </span>
  );
}
