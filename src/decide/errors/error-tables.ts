import { numberColumn, type Table, tableOf, textColumn } from "../../report/formats/table.ts";
import { count, formatDifference, formatScore } from "../../report/wording.ts";
import type { ErrorAnalysis, ErrorEntry, ErrorPattern } from "./analyse-errors.ts";

const NOTHING = "–";

export function formatGain({ gain, isGainAtLeast }: ErrorPattern): string {
  return `${isGainAtLeast ? "≥ " : ""}${formatDifference(gain)}`;
}

/** Such as `Glucose: mg/dL → mg/dl`. */
export function describeEntry({ caseId, row, field, expected, got, reason }: ErrorEntry): string {
  const change = (field === null && reason) || `${expected ?? NOTHING} → ${got ?? NOTHING}`;
  return [row ?? caseId, change].filter(Boolean).join(": ");
}

export function summariseErrors(analysis: ErrorAnalysis): string {
  const { errors, kinds, cases, repeats, score, mean, heldOut } = analysis;
  const isPartial = heldOut?.isOpen === false;
  if (isPartial && cases === 0) return "Every case is held out.";
  const scope = count(cases, "case") + (repeats > 1 ? `, over ${repeats} repeats` : "");
  const standing = `Its ${score}${isPartial ? " on these" : ""} is ${formatScore(mean)}.`;
  if (errors.length === 0) {
    const isFiltered = Object.keys(kinds).length > 0;
    return `No error${isFiltered ? " of this kind" : ""} in ${scope}. ${standing}`;
  }
  const critical = errors.filter((error) => error.critical).length;
  const affected = new Set(errors.map(({ caseId }) => caseId)).size;
  return `${count(errors.length, "error")}, ${critical} critical, in ${affected} of ${scope}. ${standing}`;
}

export function gainNote(score: string): string {
  return `Gain is how much better the ${score} would be with that pattern alone mended.`;
}

export function patternsTable({ patterns, score }: ErrorAnalysis, most: number): Table {
  const hidden = patterns.length - most;
  return tableOf(
    "Patterns",
    patterns.slice(0, most),
    [
      numberColumn("Errors", (pattern) => pattern.count),
      numberColumn("Critical", ({ critical }) => critical || ""),
      numberColumn("Cases", ({ cases }) => cases),
      numberColumn("Gain", formatGain),
      textColumn("Pattern", ({ description }) => description),
      textColumn("Example", ({ examples: [first] }) => first && describeEntry(first)),
    ],
    [gainNote(score), hidden > 0 && `${hidden} smaller patterns are in the output of --all.`],
  );
}

export function errorsTable({ errors, repeats }: ErrorAnalysis, most: number): Table {
  const hidden = errors.length - most;
  // A list that is cut must not hide the errors that matter most.
  const critical = (error: ErrorEntry): number => Number(error.critical);
  const ordered = hidden > 0 ? errors.toSorted((x, y) => critical(y) - critical(x)) : errors;
  return tableOf(
    "Errors",
    ordered.slice(0, most),
    [
      textColumn("Case", ({ caseId }) => caseId),
      numberColumn("Repeat", ({ repeat }) => (repeats > 1 ? repeat + 1 : "")),
      numberColumn("Page", ({ page }) => page),
      textColumn("Row", ({ row }) => row),
      textColumn("Field", ({ field }) => field),
      textColumn("Expected", ({ expected }) => expected),
      textColumn("Got", ({ got }) => got),
      textColumn("Kind", ({ kind }) => kind),
      textColumn("Critical", (error) => (error.critical ? "yes" : "")),
      textColumn("Reason", ({ reason }) => reason),
    ],
    [hidden > 0 && `${hidden} more are in the output of --all. Critical ones come first here.`],
  );
}

const CSV_COLUMNS = {
  case: "caseId",
  repeat: "repeat",
  page: "page",
  row: "row",
  field: "field",
  expected: "expected",
  got: "got",
  kind: "kind",
  critical: "critical",
  reason: "reason",
  pattern: "pattern",
} as const satisfies Record<string, keyof ErrorEntry>;

/** Its columns never vary, since scripts read it. */
export function errorsSheet({ errors }: ErrorAnalysis): Pick<Table, "columns" | "rows"> {
  const keys = Object.values(CSV_COLUMNS);
  return {
    columns: Object.keys(CSV_COLUMNS).map((header) => ({ header })),
    rows: errors.map((error) => keys.map((key) => String(error[key] ?? ""))),
  };
}
