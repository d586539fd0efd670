import type { ReactNode } from "react";
import type { Section } from "../../report/section.ts";
import { Charts } from "./chart.tsx";
import { DataTable } from "./data-table.tsx";

interface SectionViewProps {
  readonly section: Section;
  /** Stands beneath the sentences. */
  readonly children?: ReactNode;
}

export function SectionView({ section, children }: SectionViewProps): ReactNode {
  const { title, sentences = [], command, charts = [], tables = [] } = section;
  return (
    <>
      <section className="card stack" aria-label={title}>
        <h2>{title}</h2>
        {sentences.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {command && <pre>{command}</pre>}
        {children}
      </section>
      <Charts charts={charts} />
      {tables.map((table) => (
        <DataTable key={table.title} table={table} />
      ))}
    </>
  );
}
