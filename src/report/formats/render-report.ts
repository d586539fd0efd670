import { InputError } from "../../core/input-error.ts";
import type { Report } from "../build-report.ts";
import { renderCsv } from "./csv.ts";
import { fitPage } from "./fit-page.ts";
import { renderLatex } from "./latex.ts";
import { reportHeading } from "./leaderboard-table.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderPlainTables } from "./plain-text.ts";
import { REPORT_TABLES, type TableName } from "./report-tables.ts";
import { withShortLabels } from "./short-labels.ts";
import type { Table } from "./table.ts";

export type TextFormat = "table" | "json" | "md" | "csv" | "latex";

const PAPER: readonly TableName[] = [
  "dataset",
  "configurations",
  "results",
  "split",
  "pairwise",
  "intervals",
  "slices",
  "abstentions",
  "cost",
];

const DEFAULT_TABLES: Record<Exclude<TextFormat, "json">, readonly TableName[]> = {
  table: [
    "leaderboard",
    "split",
    "intervals",
    "slices",
    "abstentions",
    "cost",
    "diagnostics",
    "worst-cases",
    "worst-rows",
    "suspect-labels",
    "failures",
  ],
  md: PAPER,
  latex: PAPER,
  csv: ["cases"],
};

export function reportWarnings({ runs, warnings }: Pick<Report, "runs" | "warnings">): string[] {
  return [
    ...warnings,
    ...runs.flatMap((run) => run.warnings.map((warning) => `${run.label}: ${warning}`)),
  ];
}

function buildTable(report: Report, name: string): Table {
  if (Object.hasOwn(REPORT_TABLES, name)) return REPORT_TABLES[name as TableName](report);
  throw new InputError(
    `There is no table "${name}". Choose from ${Object.keys(REPORT_TABLES).join(", ")}.`,
  );
}

/** The models would crowd out the scores, and are among the configurations. */
function withoutModels(table: Table): Table {
  const place = table.columns.findIndex(({ header }) => header === "Model");
  if (place < 0) return table;
  const rows = table.rows.map((cells) => cells.toSpliced(place, 1));
  return { ...table, columns: table.columns.toSpliced(place, 1), rows };
}

function paperTables(whole: Report, names: readonly string[]): Table[] {
  const keyed = names.includes("configurations") ? "configurations" : names[0];
  const { report, key } = withShortLabels(whole, keyed === "configurations");
  return names.flatMap((name) => {
    const table = buildTable(report, name);
    const notes = [...(table.notes ?? []), ...(name === keyed ? key : [])];
    return fitPage({ ...(keyed === "configurations" ? withoutModels(table) : table), notes });
  });
}

export function renderReport(
  report: Report,
  format: TextFormat,
  tableNames?: readonly string[],
): string {
  if (format === "json") return `${JSON.stringify(report, null, 2)}\n`;
  const names = tableNames?.length ? tableNames : DEFAULT_TABLES[format];
  const isPaper = format === "md" || format === "latex";
  const tables = isPaper
    ? paperTables(report, names)
    : names.map((name) => buildTable(report, name));
  switch (format) {
    case "table":
      if (tables.some(({ rows, whenEmpty }) => rows.length > 0 || whenEmpty))
        return renderPlainTables(tables);
      return `The report has no rows for ${names.join(", ")}.\n`;
    case "md":
      return renderMarkdown(reportHeading(report), reportWarnings(report), tables);
    case "latex":
      return renderLatex([reportHeading(report), ...reportWarnings(report)], tables);
    case "csv":
      if (tables.length > 1) throw new InputError("A CSV file holds one table. Give --table once.");
      return tables.map(renderCsv).join("");
  }
}
