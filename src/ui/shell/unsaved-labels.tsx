import { type ReactNode, useSyncExternalStore } from "react";
import { Link } from "react-router";
import type { CaseAddress } from "../api/cases.ts";
import { path } from "../api/client.ts";
import { sessionChanges, sessionsThatAre } from "../editor/saving/open-sessions.ts";

function editorAddress(address: CaseAddress): string {
  return "dataset" in address
    ? path`/annotate/${address.dataset}/${address.caseId}`
    : path`/review/${address.runId}?case=${address.caseId}&tab=edit`;
}

function firstUnsaved(): CaseAddress | undefined {
  return sessionsThatAre("emptied", "failed", "conflict")[0]?.address;
}

/** A save can fail after its editor was left, so this stands on every page and leads back to it. */
export function UnsavedLabels(): ReactNode {
  const address = useSyncExternalStore(sessionChanges.subscribe, firstUnsaved);
  return (
    address && (
      <span role="status">
        <Link className="badge bad" to={editorAddress(address)}>
          The labels of {address.caseId} are not saved
        </Link>
      </span>
    )
  );
}
