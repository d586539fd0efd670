import { FAMILY_LABELS } from "../../core/strategy.ts";
import type { Report, ReportItem, RunReport } from "../build-report.ts";
import { scoreLabel } from "../eval-description.ts";
import { heldOutLines } from "../held-out.ts";
import { describeKinship } from "../kinship.ts";
import type { LeaderboardRow } from "../leaderboard.ts";
import { modelsOf } from "../run-labels.ts";
import type { Slice } from "../slices.ts";
import type { SuspectLabel } from "../suspect-labels.ts";
import {
  formatCost,
  formatDuration,
  formatInterval,
  formatScore,
  formatShare,
} from "../wording.ts";
import { standingMark } from "./gap-wording.ts";
import {
  hasScores,
  leaderboardNotes,
  leaderboardTable,
  reuseColumns,
  reuseNotes,
  scoreColumns,
} from "./leaderboard-table.ts";
import { pairwiseTable } from "./pairwise-table.ts";
import { sidesTable } from "./sides-table.ts";
import {
  type ColumnOf,
  nameColumn,
  numberColumn,
  type Table,
  tableOf,
  textColumn,
} from "./table.ts";

const MOST_LISTED = 10;

const runColumns: ColumnOf<LeaderboardRow>[] = [
  nameColumn("Run", ({ label }) => label),
  textColumn("Model", ({ run }) => modelsOf(run)),
];

/** A column for each run, best first. */
function byRun<Row>(
  report: Report,
  cell: (row: Row, run: LeaderboardRow) => string | number | undefined,
): ColumnOf<Row>[] {
  return report.leaderboard.rows.map((run) => numberColumn(run.label, (row) => cell(row, run)));
}

function datasetTable({ leaderboard, slices, rowsPerCase }: Report): Table {
  const rows =
    rowsPerCase && `${rowsPerCase.min} / ${rowsPerCase.mean.toFixed(1)} / ${rowsPerCase.max}`;
  const pairs: (readonly [string, string | number])[] = [
    ["Cases", leaderboard.sharedCases || leaderboard.allCases],
    ...slices
      .filter(({ dimension }) => dimension === "language" || dimension === "kind")
      .map(({ dimension, value, cases }) => [`Cases of ${dimension} ${value}`, cases] as const),
    ["Expected results a case (min / mean / max)", rows ?? "n/a"],
  ];
  return tableOf("Dataset", pairs, [
    textColumn("Property", ([name]) => name),
    numberColumn("Value", ([, value]) => value),
  ]);
}

function configurationsTable(report: Report): Table {
  return tableOf("Configurations", report.leaderboard.rows, [
    nameColumn("Run", ({ label }) => label),
    textColumn("Strategy", ({ run, label }) => (run.strategy === label ? "" : run.strategy)),
    textColumn("Family", ({ run }) => FAMILY_LABELS[run.family]),
    textColumn("OCR", ({ run }) => run.ocr.join(", ")),
    textColumn("Model asked for", ({ run }) => run.modelsRequested.join(", ")),
    textColumn("Model that answered", ({ run }) => run.modelsAnswered.join(", ")),
    textColumn("Prompt version", ({ run }) =>
      run.promptVersions.map(({ name, version }) => `${name} ${version}`).join(", "),
    ),
    numberColumn("Repeats", ({ run }) => run.repeats),
    textColumn("Date", ({ run }) => run.ranOn ?? run.createdAt.slice(0, 10)),
  ]);
}

function resultsTable(report: Report): Table {
  const families = Object.keys(FAMILY_LABELS);
  const rows = report.leaderboard.rows.toSorted(
    (a, b) => families.indexOf(a.run.family) - families.indexOf(b.run.family),
  );
  const columns: ColumnOf<LeaderboardRow>[] = [
    textColumn("Family", ({ run }) => FAMILY_LABELS[run.family]),
    ...runColumns,
    numberColumn("Rank", (row) => row.rank && `${row.rank}${standingMark(report, row)}`),
    ...scoreColumns(report),
    numberColumn("Critical", ({ criticalErrors }) => criticalErrors),
  ];
  return tableOf("Main results", rows, columns, [
    "Means over cases, with failed cases included.",
    ...leaderboardNotes(report),
  ]);
}

function intervalsTable(report: Report): Table {
  const cell = (name: string, { intervals }: LeaderboardRow): string | undefined =>
    intervals[name] && `${formatScore(intervals[name].mean)} (${formatInterval(intervals[name])})`;
  const names = Object.keys(report.eval.scores).filter((name) =>
    report.leaderboard.rows.some(({ scores }) => name in scores),
  );
  return tableOf("Every score, with its 95% interval", names, [
    textColumn("Score", (name) => scoreLabel(report.eval, name)),
    ...byRun(report, cell),
  ]);
}

const sliceColumns: ColumnOf<Slice>[] = [
  textColumn("Slice", ({ dimension, value }) => `${dimension} ${value}`),
  numberColumn("Cases", ({ cases }) => cases),
];

function slicesTable(report: Report): Table {
  const cell = ({ runs }: Slice, { run }: LeaderboardRow): string | undefined =>
    runs[run.id] && `${formatScore(runs[run.id]?.mean)} (${formatInterval(runs[run.id])})`;
  const title = `${scoreLabel(report.eval, report.eval.primaryScore)} by slice, with 95% intervals`;
  return tableOf(title, report.slices, [...sliceColumns, ...byRun(report, cell)]);
}

function abstentionsTable(report: Report): Table {
  const hasAny = report.leaderboard.rows.some(({ outcomes }) => outcomes.abstained);
  const slices = report.slices.filter(({ dimension }) => hasAny && dimension === "language");
  return tableOf("Abstentions by language", slices, [
    ...sliceColumns,
    ...byRun<Slice>(report, ({ runs }, { run }) => formatShare(runs[run.id]?.abstained ?? null)),
  ]);
}

function costTable(report: Report): Table {
  return tableOf(
    "Cost and latency",
    report.leaderboard.rows,
    [
      ...runColumns,
      numberColumn("Cost a case", ({ cost }) => formatCost(cost.perCaseUsd, cost.knownPerCaseUsd)),
      numberColumn("Total", ({ cost }) => formatCost(cost.totalUsd)),
      numberColumn("Latency p50", ({ latencyMs }) => formatDuration(latencyMs?.p50)),
      numberColumn("Latency p95", ({ latencyMs }) => formatDuration(latencyMs?.p95)),
      ...reuseColumns.map((column) => ({ ...column, header: `${column.header} cases` })),
    ],
    reuseNotes(report.leaderboard.rows),
  );
}

function diagnosticsTable(report: Report): Table {
  const { rows } = report.leaderboard;
  type Line = { label: string; of(row: LeaderboardRow): string | number };
  const measured = rows
    .flatMap(({ diagnostics }) => Object.entries(diagnostics))
    .filter(([, { value, hiddenAtZero }]) => value !== null && !(hiddenAtZero && value === 0));
  const lines: Line[] = [
    { label: "Critical errors", of: ({ criticalErrors }) => criticalErrors },
    ...[...new Set(rows.flatMap(({ errorKinds }) => Object.keys(errorKinds)))].sort().map(
      (kind): Line => ({
        label: `Errors: ${kind}`,
        of: ({ errorKinds }) => errorKinds[kind] ?? 0,
      }),
    ),
    ...[...new Map(measured)].map(
      ([name, { label, format }]): Line => ({
        label,
        of: ({ diagnostics }) =>
          format === "share"
            ? formatScore(diagnostics[name]?.value)
            : (diagnostics[name]?.value ?? 0),
      }),
    ),
  ];
  return tableOf("Diagnostics", rows.some(({ scores }) => hasScores(scores)) ? lines : [], [
    textColumn("", ({ label }) => label),
    ...byRun<Line>(report, (line, row) => (hasScores(row.scores) ? line.of(row) : "")),
  ]);
}

function documentsTable(report: Report): Table {
  const best = report.eval.scores[report.eval.primaryScore]?.direction === "lower" ? 0 : 1;
  const worst = report.documents
    .filter(({ mean, criticalErrors }) => mean !== best || criticalErrors > 0)
    .slice(0, MOST_LISTED);
  const notes = heldOutLines(report.heldOut);
  const table = tableOf(
    "Worst cases",
    worst,
    [
      textColumn("Case", ({ caseId }) => caseId),
      ...byRun<Report["documents"][number]>(report, ({ runs }, { run }) =>
        formatScore(runs[run.id]),
      ),
      numberColumn("Critical", ({ criticalErrors }) => criticalErrors || ""),
    ],
    notes,
  );
  return { ...table, whenEmpty: notes.length > 0 ? "No open case has an error." : undefined };
}

function worstRowsTable({ worstRows }: Report): Table {
  return tableOf("Worst rows", worstRows.slice(0, MOST_LISTED), [
    textColumn("Row", ({ label }) => label),
    numberColumn("Errors", ({ errors, seen }) => `${errors}/${seen}`),
    numberColumn("Critical", ({ critical }) => critical || ""),
    textColumn("Kinds", ({ errorKinds }) =>
      Object.entries(errorKinds)
        .map(([kind, amount]) => `${kind} ${amount}`)
        .join(", "),
    ),
  ]);
}

export function describeSuspect({ kind, field, expected, suggested }: SuspectLabel): string {
  if (kind === "unfound-row") return "no pipeline finds this row";
  if (kind === "unlabelled-row") return `a row with "${suggested ?? ""}" is found but not labelled`;
  return `${field} is labelled "${expected ?? ""}" but read as "${suggested ?? ""}"`;
}

function suspectsTable({ suspectLabels, kinship, runs }: Report): Table {
  const hidden = suspectLabels.length - 2 * MOST_LISTED;
  const columns: ColumnOf<SuspectLabel>[] = [
    textColumn("Case", ({ caseId }) => caseId),
    textColumn("Row", ({ label }) => label),
    numberColumn("Runs", ({ runs }) => runs.length),
    textColumn("Finding", describeSuspect),
  ];
  const title = "Suspect labels: independent pipelines agree against the truth";
  const table = tableOf(title, suspectLabels.slice(0, 2 * MOST_LISTED), columns, [
    hidden > 0 && `${hidden} more are in the JSON and HTML reports.`,
    ...describeKinship(kinship, runs),
  ]);
  return { ...table, whenEmpty: kinship.length > 0 ? "No label is suspect." : undefined };
}

function failuresTable({ runs }: Report): Table {
  const failures = runs.flatMap(({ label, items }) =>
    items.filter(({ error }) => error).map((item) => ({ label, ...item })),
  );
  const hidden = failures.length - 2 * MOST_LISTED;
  const columns: ColumnOf<(typeof failures)[number]>[] = [
    textColumn("Run", ({ label }) => (runs.length > 1 ? label : "")),
    textColumn("Case", ({ caseId }) => caseId),
    textColumn("Kind", ({ error }) => error?.kind),
    textColumn("Reason", ({ error }) => error?.message),
  ];
  return tableOf("Failures", failures.slice(0, 2 * MOST_LISTED), columns, [
    hidden > 0 && `${hidden} more are in the JSON and CSV reports.`,
  ]);
}

/** One row a run, case and repeat, unrounded and with every column, for further analysis. */
function casesTable(report: Report): Table {
  const columns: [string, (item: ReportItem, run: RunReport) => unknown][] = [
    ["run", (_, run) => run.id],
    ["name", (_, run) => run.name],
    ["strategy", (_, run) => run.strategy],
    ["model", (_, run) => modelsOf(run)],
    ["dataset", (_, run) => run.dataset],
    ["case", (item) => item.caseId],
    ["repeat", (item) => item.repeat],
    ["status", (item) => item.status],
    ...Object.keys(report.eval.scores).map((name): (typeof columns)[number] => [
      name,
      (item) => item.scores[name],
    ]),
    ["critical_errors", (item) => item.criticalErrors],
    ["suspect_pairs", (item) => item.suspectPairs],
    ["cost_usd", (item) => item.costUsd],
    ["latency_ms", (item) => item.latencyMs],
    ["cached", (item) => item.cached],
    ["truth_changed", (item) => item.truthChanged],
    ["error", (item) => item.error?.message],
    ["replayed", (item) => item.replayed],
  ];
  const rows = report.runs.flatMap((run) =>
    run.items.map((item) => columns.map(([, cell]) => String(cell(item, run) ?? ""))),
  );
  return { title: "Cases", columns: columns.map(([header]) => ({ header })), rows };
}

export const REPORT_TABLES = {
  leaderboard: leaderboardTable,
  split: sidesTable,
  dataset: datasetTable,
  configurations: configurationsTable,
  results: resultsTable,
  intervals: intervalsTable,
  pairwise: pairwiseTable,
  slices: slicesTable,
  abstentions: abstentionsTable,
  cost: costTable,
  diagnostics: diagnosticsTable,
  "worst-cases": documentsTable,
  "worst-rows": worstRowsTable,
  "suspect-labels": suspectsTable,
  failures: failuresTable,
  cases: casesTable,
} satisfies Record<string, (report: Report) => Table>;

export type TableName = keyof typeof REPORT_TABLES;
