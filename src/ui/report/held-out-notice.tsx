import "./held-out-notice.css";
import type { ReactNode } from "react";
import { describeHeldOut, type HeldOutCases } from "../../report/held-out.ts";

interface HeldOutNoticeProps {
  readonly heldOut: HeldOutCases | null | undefined;
  readonly onChange: (isOpen: boolean) => void;
}

/** Says how many cases are closed, and opens or closes them. */
export function HeldOutNotice({ heldOut, onChange }: HeldOutNoticeProps): ReactNode {
  if (!heldOut) return null;
  const { isOpen } = heldOut;
  return (
    <p className={`notice held-out ${isOpen ? "warn" : "info"}`}>
      {describeHeldOut(heldOut)}
      <button type="button" onClick={() => onChange(!isOpen)}>
        {isOpen ? "Close" : "Open"} held-out cases
      </button>
    </p>
  );
}

/** In the place of the errors of one held-out case. */
export function ClosedCase({ onOpen }: { readonly onOpen: () => void }): ReactNode {
  return (
    <p className="notice held-out info">
      This case is held out. Whatever you mend from its errors will flatter the held-out score.
      <button type="button" onClick={onOpen}>
        Show its errors
      </button>
    </p>
  );
}
