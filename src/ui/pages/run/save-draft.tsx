import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { Link } from "react-router";
import { path } from "../../api/client.ts";
import { useDatasets } from "../../api/datasets.ts";
import { Dialog } from "../../components/dialog.tsx";
import { OnceButton } from "../../components/once-button.tsx";
import { ErrorNotice } from "../../components/states.tsx";
import { SaveBadge, SaveProblem } from "../../editor/saving/save-state.tsx";
import type { Correction } from "./use-corrections.ts";

/** The next document most likely goes where the last one went. */
let lastDataset = "";

export function DraftNotice({
  savedAs,
  session,
  isActive,
}: Correction & { readonly isActive: boolean }): ReactNode {
  if (session) return <SaveProblem session={session} />;
  if (!savedAs || !isActive) return null;
  return (
    <p className="notice warn" role="status">
      Edits here are not saved, because the label in {savedAs.dataset} has been verified or replaced
      since. Open it in Annotate to change it.
    </p>
  );
}

export function SaveDraft({ savedAs, session, saveInto }: Correction): ReactNode {
  const listId = useId();
  const datasets = useDatasets().data ?? [];
  const [name, setName] = useState(savedAs?.dataset ?? lastDataset);
  const { mutateAsync, error, reset } = useMutation({ mutationFn: saveInto });

  function save(): Promise<void> {
    lastDataset = name.trim();
    return mutateAsync(lastDataset);
  }

  return (
    <>
      {session && <SaveBadge session={session} />}
      {savedAs && (
        <Link to={path`/annotate/${savedAs.dataset}/${savedAs.caseId}`}>Open in Annotate</Link>
      )}
      <form className="cluster">
        <input
          required
          list={listId}
          aria-label="Dataset for the draft"
          placeholder="Into which dataset?"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <datalist id={listId}>
          {datasets
            .filter(({ inputKind }) => inputKind === "document")
            .map((dataset) => (
              <option key={dataset.name} value={dataset.name} />
            ))}
        </datalist>
        <OnceButton submits className="primary" onClick={save}>
          Save as draft
        </OnceButton>
      </form>
      {error && (
        <Dialog title="The draft was not saved" onClose={reset}>
          <ErrorNotice error={error} />
        </Dialog>
      )}
    </>
  );
}
