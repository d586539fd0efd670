import "./change-dialog.css";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ChangePreview } from "../../manage/change.ts";
import { deleteSubject, renameSubject, type Subject } from "../api/changes.ts";
import { refresh } from "../api/query-client.ts";
import { Dialog } from "./dialog.tsx";
import { OnceButton } from "./once-button.tsx";
import { ErrorNotice, Loading } from "./states.tsx";

interface ChangeProps {
  readonly subject: Subject;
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

function nounOf(subject: Subject): string {
  if ("runIds" in subject) return subject.runIds.length === 1 ? "run" : "runs";
  return subject.caseId === undefined ? "dataset" : "case";
}

interface DeleteProps extends ChangeProps {
  /** In the place of `onClose`, once it is gone. */
  readonly onDone?: () => void;
}

/** Says what will go, as the command line does. Then it offers the runs that still hold values. */
export function DeleteDialog({ subject, onClose, onDone = onClose }: DeleteProps): ReactNode {
  const what = nounOf(subject);
  const verb = what === "case" ? "Remove" : "Delete";
  const [isAskingOfRuns, setAskingOfRuns] = useState(false);
  const preview = useQuery({
    queryKey: ["deletion", subject],
    queryFn: () => deleteSubject(subject, { dryRun: "true" }),
    gcTime: 0,
  });
  const deletion = useMutation({
    mutationFn: () => deleteSubject(subject),
    onSuccess({ runs = [] }) {
      void refresh("runs", "datasets");
      if (runs.length === 0 || "runIds" in subject) onDone();
    },
  });
  if (deletion.data?.runs && isAskingOfRuns) {
    return <DeleteDialog subject={{ runIds: deletion.data.runs }} onClose={onDone} />;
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
  readonly name: string;
  readonly onDone?: (name: string) => void;
}

function RenameDialog({ subject, name, onClose, onDone = onClose }: RenameProps): ReactNode {
  const [typed, setTyped] = useState(name);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const newName = typed.trim();
  const isNew = newName !== "" && newName !== name;
  const preview = useQuery({
    queryKey: ["renaming", subject, newName],
    queryFn: () => renameSubject(subject, newName, { dryRun: "true" }),
    enabled: isNew,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const renaming = useMutation({
    mutationFn: () => renameSubject(subject, newName),
    onSuccess() {
      onDone(newName);
      void refresh("runs", "datasets");
    },
  });
  return (
    <Dialog title={`Rename ${nounOf(subject)}`} onClose={onClose}>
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

export interface Changes {
  /** Rendered apart from the subject's row, which a change takes away while the dialog is open. */
  readonly dialog: ReactNode;
  rename(subject: Subject, name: string, onDone?: RenameProps["onDone"]): void;
  remove(subject: Subject, onDone?: DeleteProps["onDone"]): void;
}

export function useChanges(): Changes {
  const [dialog, open] = useState<ReactNode>();
  const close = (): void => open(undefined);
  return {
    dialog,
    rename: (subject, name, onDone) =>
      open(<RenameDialog subject={subject} name={name} onClose={close} onDone={onDone} />),
    remove: (subject, onDone) =>
      open(<DeleteDialog subject={subject} onClose={close} onDone={onDone} />),
  };
}
