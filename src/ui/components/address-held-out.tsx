import type { ReactNode } from "react";
import type { HeldOutCases } from "../../report/held-out.ts";
import { useAddress } from "../api/reports.ts";
import { HeldOutNotice } from "../report/held-out-notice.tsx";

/** Whether the held-out cases are open lies in the address, so that every new visit finds them closed. */
export function AddressHeldOut({
  heldOut,
}: {
  readonly heldOut: HeldOutCases | null | undefined;
}): ReactNode {
  const { go } = useAddress();
  return (
    <HeldOutNotice
      heldOut={heldOut}
      onChange={(isOpen) => go({ heldOut: isOpen ? "true" : undefined, page: undefined })}
    />
  );
}
