import type { ReactNode } from "react";
import type { ExtraSection } from "../../report/html/report-data.ts";
import { Charts } from "../report/chart.tsx";
import { DataTable } from "../report/data-table.tsx";

interface ExtraTabProps {
  readonly section: ExtraSection;
  readonly comparator: string;
}

export function ExtraTab({ section, comparator }: ExtraTabProps): ReactNode {
  const { title, sentences = [], charts = [], tables = [] } = section;
  return (
    <>
      <section className="card stack">
        <h2>{title}</h2>
        {sentences.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        <p className="muted small">
          This tab stays as scored under the {comparator} comparator, whatever the switches say.
        </p>
      </section>
      <Charts charts={charts} />
      {tables.map((table) => (
        <DataTable key={table.title} table={table} />
      ))}
    </>
  );
}
