import "./change-dialog.css";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ChangeOutcome, ChangePreview } from "../../manage/change.ts";
import { api, path } from "../api/client.ts";
import { refresh } from "../api/query-client.ts";
import { Dialog } from "./dialog.tsx";
import { OnceButton } from "./once-button.tsx";
import { ErrorNotice, Loading } from "./states.tsx";

const DRY_RUN = "?dryRun=true";

type Outcome = ChangeOutcome<{ readonly runs?: readonly string[] }>;

interface ChangeProps {
  /** Of the thing to change, without `/api`. */
  readonly route: string;
  readonly onClose: () => void;
}

function Remarks({ remarks }: Pick<ChangePreview, "remarks">): ReactNode {
  return remarks.map((remark) => (
    <p key={remark} className="muted">
      {remark}
    </p>
  ));
}

function Preview({ question, effects, remarks }: ChangePreview): ReactNode {
  return (
    <>
      <strong>{question}</strong>
      <ul>
        {effects.map((effect) => (
          <li key={effect}>{effect}</li>
        ))}
      </ul>
      <Remarks remarks={remarks} />
    </>
  );
}

export function runsRoute(runIds: readonly string[]): string {
  return path`/runs/${runIds.join()}`;
}

interface DeleteProps extends ChangeProps {
  readonly verb: "Delete" | "Remove";
  readonly what: string;
  /** In the place of `onClose`, once it is gone. */
  readonly onDone?: () => void;
}

/** Says what will go, as the command line does. Then it offers the runs that still hold values. */
export function DeleteDialog({
  route,
  verb,
  what,
  onClose,
  onDone = onClose,
}: DeleteProps): ReactNode {
  const [isAskingOfRuns, setAskingOfRuns] = useState(false);
  const preview = useQuery({
    queryKey: ["deletion", route],
    queryFn: () => api.delete<Outcome>(route + DRY_RUN),
    gcTime: 0,
  });
  const deletion = useMutation({
    mutationFn: () => api.delete<Outcome>(route),
    onSuccess({ runs = [] }) {
      void refresh("runs", "datasets");
      if (runs.length === 0 || route.startsWith("/runs/")) onDone();
    },
  });
  if (deletion.data?.runs && isAskingOfRuns) {
    return (
      <DeleteDialog
        route={runsRoute(deletion.data.runs)}
        verb="Delete"
        what="runs"
        onClose={onDone}
      />
    );
  }
  if (deletion.data) {
    return (
      <Dialog title={`${verb}d ${what}`} onClose={onDone}>
        <div className="stack change">
          <Remarks remarks={deletion.data.remarks} />
          <footer className="cluster">
            <button type="button" onClick={() => setAskingOfRuns(true)}>
              Delete those runs…
            </button>
          </footer>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={`${verb} ${what}`} onClose={onClose}>
      <div className="stack change">
        {preview.data ? <Preview {...preview.data} /> : !preview.error && <Loading />}
        <ErrorNotice error={deletion.error ?? preview.error} />
        <footer className="cluster">
          <OnceButton
            className="destructive"
            disabled={!preview.data}
            onClick={() => deletion.mutateAsync()}
          >
            {verb}
          </OnceButton>
        </footer>
      </div>
    </Dialog>
  );
}

interface RenameProps extends ChangeProps {
  readonly what: string;
  readonly name: string;
  readonly onDone?: (name: string) => void;
}

export function RenameDialog({
  route,
  what,
  name,
  onClose,
  onDone = onClose,
}: RenameProps): ReactNode {
  const [typed, setTyped] = useState(name);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const newName = typed.trim();
  const isNew = newName !== "" && newName !== name;
  const preview = useQuery({
    queryKey: ["renaming", route, newName],
    queryFn: () => api.post<Outcome>(`${route}/rename${DRY_RUN}`, { name: newName }),
    enabled: isNew,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const renaming = useMutation({
    mutationFn: () => api.post<Outcome>(`${route}/rename`, { name: newName }),
    onSuccess() {
      onDone(newName);
      void refresh("runs", "datasets");
    },
  });
  return (
    <Dialog title={`Rename ${what}`} onClose={onClose}>
      <form className="stack change" onSubmit={(event) => event.preventDefault()}>
        <input
          ref={field}
          aria-label="New name"
          placeholder="New name"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            renaming.reset();
          }}
        />
        {isNew && preview.data && <Preview {...preview.data} />}
        <ErrorNotice error={renaming.error ?? (isNew && preview.error)} />
        <footer className="cluster">
          <OnceButton
            submits
            className="primary"
            disabled={!isNew}
            onClick={() => renaming.mutateAsync()}
          >
            Rename
          </OnceButton>
        </footer>
      </form>
    </Dialog>
  );
}
