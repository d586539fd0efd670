import type { ReactNode } from "react";

interface PagerProps {
  readonly page: number;
  readonly pages: number;
  readonly onChange: (page: number) => void;
}

export function Pager({ page, pages, onChange }: PagerProps): ReactNode {
  if (pages < 2) return null;
  return (
    <nav className="cluster" aria-label="Pages of the list">
      <button type="button" disabled={page === 1} onClick={() => onChange(page - 1)}>
        Previous
      </button>
      <span className="muted">
        Page {page} of {pages}
      </span>
      <button type="button" disabled={page === pages} onClick={() => onChange(page + 1)}>
        Next
      </button>
    </nav>
  );
}
