import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { asVerified, isVerified, type Label } from "../../core/label.ts";
import { faultsOfLabel, lacksRows, type RowFault, withIsoDates } from "../../lab/label-faults.ts";
import { Dialog } from "../components/dialog.tsx";
import { OnceButton } from "../components/once-button.tsx";
import type { LabelSession } from "./saving/label-session.ts";

/** `onVerified` leads on, which a slow save must not do once the user has gone elsewhere. */
export function useSaveAndGoOn(
  session: LabelSession,
  onVerified: (() => void) | undefined,
): (mayBeEmpty?: boolean) => Promise<void> {
  const goOn = useRef(onVerified);
  useEffect(() => {
    goOn.current = onVerified;
    return () => {
      goOn.current = undefined;
    };
  });
  return async (mayBeEmpty = false) => {
    if (await session.flush({ mayBeEmpty })) goOn.current?.();
  };
}

function firstFault(
  label: Label,
  stored: Label,
  pageCount: number | undefined,
): RowFault | undefined {
  return faultsOfLabel(asVerified(withIsoDates(label, stored)), pageCount)[0];
}

interface Verifier {
  verify(): Promise<void>;
  /** What stands in the way of verifying, or is wrong with a label that is verified already. */
  readonly notice: ReactNode;
}

export function useVerify(
  session: LabelSession,
  pageCount: number | undefined,
  onVerified: (() => void) | undefined,
): Verifier {
  const [hasTried, setTried] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const saveAndGoOn = useSaveAndGoOn(session, onVerified);

  function confirm(mayBeEmpty: boolean): Promise<void> {
    setAsking(false);
    if (!isVerified(session.state.label)) session.dispatch({ type: "verify" });
    return saveAndGoOn(mayBeEmpty);
  }

  async function verify(): Promise<void> {
    const { label, stored, editor } = session.state;
    const fault = firstFault(label, stored.label, pageCount);
    const item = fault && editor?.draft.items[fault.index];
    setTried(fault !== undefined);
    if (item) session.dispatch({ type: "select", id: item.id });
    else if (!isVerified(label) && (label.expectedOutput === undefined || lacksRows(label)))
      setAsking(true);
    else await confirm(false);
  }

  const { stored, label, status } = session.state;
  const isStoredSo = status.kind === "saved" && isVerified(stored.label);
  const isToBeShown = (hasTried && status.kind !== "failed") || isStoredSo;
  const fault = useMemo(
    () => (isToBeShown ? firstFault(label, stored.label, pageCount) : undefined),
    [isToBeShown, label, stored, pageCount],
  );
  const notice = (
    <>
      {fault && (
        <p className="notice bad" role="alert">
          {fault.message}
        </p>
      )}
      {isAsking && (
        <Dialog title="Verify a label with no rows?" onClose={() => setAsking(false)}>
          <p>
            That says that the document has no results, so every row that a pipeline finds in it
            counts as invented.
          </p>
          <div className="cluster">
            <OnceButton className="primary" onClick={() => confirm(true)}>
              The document has no results
            </OnceButton>
          </div>
        </Dialog>
      )}
    </>
  );
  return { verify, notice };
}
