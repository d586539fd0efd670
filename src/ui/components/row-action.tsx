import type { ReactNode } from "react";

interface RowActionProps {
  readonly verb: string;
  /** What it acts on, which tells it from the other rows' for a screen reader. */
  readonly of: string;
  readonly onClick: () => void;
}

export function RowAction({ verb, of, onClick }: RowActionProps): ReactNode {
  return (
    <button type="button" className="quiet" aria-label={`${verb} ${of}`} onClick={onClick}>
      {verb}
    </button>
  );
}
