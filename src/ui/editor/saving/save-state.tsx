import type { ReactNode } from "react";
import { messageOf } from "../../../core/input-error.ts";
import { asDraft, isVerified } from "../../../core/label.ts";
import { faultsOfLabel } from "../../../lab/label-faults.ts";
import { OnceButton } from "../../components/once-button.tsx";
import { ClashNotice } from "./clash-notice.tsx";
import type { LabelSession } from "./label-session.ts";

const BADGES = {
  absent: ["", "No labels yet"],
  saved: ["good", "Saved"],
  saving: ["", "Saving…"],
  emptied: ["bad", "Not saved"],
  failed: ["bad", "Not saved"],
  conflict: ["bad", "Conflict"],
} as const;

export interface SessionProps {
  readonly session: LabelSession;
}

export function SaveBadge({ session }: SessionProps): ReactNode {
  const { stored, status } = session.state;
  const isAbsent =
    (stored.revision === null || stored.label.expectedOutput === undefined) &&
    status.kind === "saved";
  const [tone, text] = BADGES[isAbsent ? "absent" : status.kind];
  return (
    <span className={`badge ${tone}`} role="status" aria-label="Save state">
      {text}
    </span>
  );
}

function DraftButton({ session }: SessionProps): ReactNode {
  function makeDraft(): Promise<boolean> {
    const { editor, label } = session.state;
    if (editor) session.dispatch({ type: "describe", changes: { status: "draft" } });
    else session.edit(asDraft(label), label);
    return session.flush();
  }
  return <OnceButton onClick={makeDraft}>Make it a draft</OnceButton>;
}

/** Shows nothing while saving works. */
export function SaveProblem({ session }: SessionProps): ReactNode {
  const { status, label, editor } = session.state;
  if (status.kind === "conflict") return <ClashNotice session={session} conflict={status} />;
  if (status.kind === "emptied") {
    return (
      <div className="notice warn cluster" role="alert">
        <span className="spacer">
          Not saved: this label is verified, and has no rows left. Undo that, or choose.
        </span>
        <OnceButton onClick={() => session.flush({ mayBeEmpty: true })}>
          The document has no results
        </OnceButton>
        <DraftButton session={session} />
      </div>
    );
  }
  // A row has no name until the page under its box has been read.
  if (status.kind !== "failed" || editor?.draft.items.some(({ reading }) => reading === "wanted"))
    return null;
  const lacksName =
    isVerified(label) && faultsOfLabel(label).some(({ rule }) => rule === "empty-name");
  return (
    <div className="notice bad cluster" role="alert">
      <span className="spacer">
        Your changes are kept here, but not saved. {messageOf(status.error)}
      </span>
      {lacksName ? (
        <DraftButton session={session} />
      ) : (
        <button type="button" onClick={() => session.flush()}>
          Try again
        </button>
      )}
      <OnceButton onClick={() => session.discard()}>Discard my changes</OnceButton>
    </div>
  );
}
