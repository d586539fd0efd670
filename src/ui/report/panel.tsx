import "./panel.css";
import type { ReactNode } from "react";

/** As many as the theme has. */
export const SERIES_COLOURS = 8;

interface PanelProps {
  readonly title: string;
  readonly lead?: ReactNode;
  readonly actions?: ReactNode;
  readonly notes?: readonly string[] | undefined;
  readonly children: ReactNode;
}

/** A titled card whose content reaches its edges, with notes beneath. */
export function Panel({ title, lead, actions, notes = [], children }: PanelProps): ReactNode {
  return (
    <section className="card panel" aria-label={title}>
      <header className="cluster">
        <h2>{title}</h2>
        <span className="muted spacer">{lead}</span>
        {actions}
      </header>
      <div className="panel-body">{children}</div>
      {notes.length > 0 && (
        <footer className="muted small">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </footer>
      )}
    </section>
  );
}

/** A run's name above the model that answered. */
export function RunName({
  label,
  model,
  title,
}: {
  readonly label: ReactNode;
  readonly model: string | undefined;
  /** The label in full, since a long one is cut. */
  readonly title?: string;
}): ReactNode {
  return (
    <span className="run-name">
      <span title={title ?? (typeof label === "string" ? label : undefined)}>{label}</span>
      {model && <span className="muted small">{model}</span>}
    </span>
  );
}

export function seriesColour(index: number): string {
  return `var(--series-${(index % SERIES_COLOURS) + 1})`;
}
