import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { LabelVersion } from "../../datasets/restore-label.ts";
import { type CaseAddress, caseApi, restoreCaseLabel } from "../api/cases.ts";
import { refresh, useApi } from "../api/query-client.ts";
import { Dialog } from "../components/dialog.tsx";
import { OnceButton } from "../components/once-button.tsx";
import { ErrorNotice, Loaded } from "../components/states.tsx";
import { useShown } from "../report/use-shown.tsx";
import { sessionAt } from "./saving/open-sessions.ts";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const CHANGES_AT_FIRST = 4;

interface HistoryProps {
  readonly address: CaseAddress;
}

function Changes({ changes }: Pick<LabelVersion, "changes">): ReactNode {
  const [shown, more] = useShown(
    [...(changes ?? ["It cannot be read."]).entries()],
    CHANGES_AT_FIRST,
  );
  return (
    <>
      {shown.map(([place, change]) => (
        <p key={place}>{change}</p>
      ))}
      {more}
    </>
  );
}

function Versions({
  address,
  onRestored,
}: HistoryProps & { readonly onRestored: () => void }): ReactNode {
  const history = useApi(caseApi(address).label.history, {}, ["datasets"]);
  const restore = useMutation({
    async mutationFn(version: number) {
      const revision = history.data?.revision ?? null;
      // A broken label has no session, and needs a restore the most.
      await (sessionAt(address)?.restore(version, revision) ??
        restoreCaseLabel(address, version, revision));
      await refresh("datasets");
    },
    onSuccess: onRestored,
  });
  return (
    <Loaded query={history}>
      {({ versions }) => (
        <>
          <p className="muted">
            {versions.length > 0
              ? "Newest first. A restore keeps the version that it replaces."
              : "No label has been saved yet."}
          </p>
          <ErrorNotice error={restore.error} />
          <table className="label-history" aria-label="Versions">
            <tbody>
              {versions.map(({ version, savedAt, by, changes, isCurrent }) => (
                <tr key={version}>
                  <th scope="row">{version}</th>
                  <td>
                    <p>{by}</p>
                    <p className="muted small">{TIME.format(Date.parse(savedAt))}</p>
                  </td>
                  <td>
                    <Changes changes={changes} />
                  </td>
                  <td className="number">
                    {isCurrent ? (
                      <span className="badge">Current</span>
                    ) : (
                      <OnceButton
                        aria-label={`Restore version ${version}`}
                        disabled={changes === null || history.isFetching}
                        onClick={() => restore.mutateAsync(version)}
                      >
                        Restore
                      </OnceButton>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </>
      )}
    </Loaded>
  );
}

export function HistoryButton({ address }: HistoryProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);

  async function open(): Promise<void> {
    await sessionAt(address)?.flush();
    setOpen(true);
  }

  return (
    <>
      <button type="button" onMouseDown={(event) => event.preventDefault()} onClick={open}>
        History
      </button>
      {isOpen && (
        <Dialog title={`Versions of the label of ${address.caseId}`} onClose={close}>
          <Versions address={address} onRestored={close} />
        </Dialog>
      )}
    </>
  );
}
