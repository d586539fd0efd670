import type { ChartData } from "../../report/chart-data.ts";
import { numberColumn, type Table, tableOf, textColumn } from "../../report/formats/table.ts";
import type { Section } from "../../report/section.ts";
import { count, formatBar, formatRate, formatShare } from "../../report/wording.ts";
import { thinOut } from "../excerpt.ts";
import type { TriageCurve, TriagePoint } from "./triage-curve.ts";
import type { Triage } from "./triage-run.ts";

const MOST_LINES = 12;

/** In the plural. */
type Noun = "rows" | "answers" | "documents";

function rounded(amount: number): number {
  return Math.round(amount * 100) / 100;
}

function advise(noun: Noun, { recommended, needed }: TriageCurve, triage: Triage): string {
  const limit = formatRate(triage.maxError);
  if (recommended) {
    const { threshold, accepted, errorBound } = recommended;
    return `Accept ${noun} with ${triage.signal} ≥ ${threshold}. That is ${formatShare(accepted)} of them, and with 95% confidence at most ${formatRate(errorBound)} of those are wrong.`;
  }
  const refusal = `The labels vouch for no threshold that keeps wrong ${noun} within ${limit}.`;
  return needed
    ? `${refusal} About ${needed.documents} more labelled ${triage.byDocument ? "documents" : "cases"} like these could, for ${triage.signal} ≥ ${needed.threshold}, which accepts ${formatShare(needed.accepted)}.`
    : `${refusal} More labels are unlikely to help: on these, every threshold lets through nearly that many or more, or accepts hardly any.`;
}

function caveats({ missed, withoutSignal, failed, signal, byDocument }: Triage): string[] {
  return [
    byDocument &&
      (missed.rows > 0
        ? `No threshold on rows catches what the pipeline missed: ${count(missed.rows, "row")}, ${missed.critical} critical. They count by document.`
        : "The pipeline missed no row here. No threshold on rows would catch one."),
    withoutSignal > 0 && `Never accepted, for lack of an answer or of ${signal}: ${withoutSignal}.`,
    byDocument && failed > 0 && `Never accepted either: ${count(failed, "failed case")}.`,
  ].filter((sentence) => typeof sentence === "string");
}

function curveTable(title: string, { curve, recommended }: TriageCurve, hasBars: boolean): Table {
  const isChosen = ({ threshold }: TriagePoint): boolean => threshold === recommended?.threshold;
  const worst = Math.max(...curve.map(({ errorRate }) => errorRate));
  return tableOf(title, thinOut(curve, MOST_LINES, isChosen), [
    numberColumn("At least", ({ threshold }) => threshold),
    numberColumn("Accepted", ({ accepted }) => formatShare(accepted)),
    textColumn("", ({ accepted }) => (hasBars ? formatBar(accepted) : "")),
    numberColumn("Wrong", ({ wrong }) => rounded(wrong)),
    numberColumn("Critical", ({ critical }) => rounded(critical)),
    numberColumn("Error", ({ errorRate }) => formatRate(errorRate)),
    textColumn("", ({ errorRate }) => (hasBars && worst > 0 ? formatBar(errorRate / worst) : "")),
    textColumn("", (point) => (isChosen(point) ? "recommended" : "")),
  ]);
}

function curveChart(noun: Noun, { curve, recommended }: TriageCurve, signal: string): ChartData {
  const line = (name: string, rate: "errorRate" | "criticalRate", colour: number) => ({
    name,
    colour,
    style: "line" as const,
    points: curve.map((point) => ({
      x: point.accepted,
      y: point[rate],
      detail: `${signal} ≥ ${point.threshold}`,
      label:
        rate === "errorRate" && point.threshold === recommended?.threshold
          ? "recommended"
          : undefined,
    })),
  });
  return {
    title: `Errors let through, by ${noun.slice(0, -1)}`,
    x: { label: `Share of ${noun} accepted`, format: "share" },
    y: { label: "Share of the accepted", format: "share" },
    series: [line("Wrong", "errorRate", 0), line("Critical", "criticalRate", 5)],
  };
}

/** A terminal draws no charts, so its tables plot their own columns. */
export function triageSection(triage: Triage, isForTerminal = false): Section {
  const { byDocument, signal, predicted, cases } = triage;
  const parts: [Noun, string, TriageCurve][] = byDocument
    ? [
        ["rows", `By row (${predicted})`, triage],
        ["documents", `By whole document (${cases})`, byDocument],
      ]
    : [["answers", `By answer (${cases})`, triage]];
  return {
    title: "Triage",
    sentences: [...parts.map(([noun, , curve]) => advise(noun, curve, triage)), ...caveats(triage)],
    charts: parts.map(([noun, , curve]) => curveChart(noun, curve, signal)),
    tables: parts.map(([, title, curve]) => curveTable(title, curve, isForTerminal)),
  };
}
