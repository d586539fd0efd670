import { basename } from "node:path";
import { groupBy } from "../core/group-by.ts";
import { rowsOf } from "../lab/result-row.ts";
import { numberColumn, type Table, tableOf, textColumn } from "../report/formats/table.ts";
import { listSome } from "../report/wording.ts";
import type { ImportedCase } from "./import-request.ts";
import { TEXT_FIELDS } from "./labels/read-row.ts";
import type { ImportPlan } from "./plan-import.ts";
import { type CaseChange, overwrites } from "./write-import.ts";

const MOST_CASES = 20;
const MOST_ROWS = 5;

export function describeChange(change: CaseChange): string {
  if (overwrites(change))
    return change.input === "replace" ? "replaces the input" : "replaces the labels";
  if (!change.existing) return "new";
  if (change.label === "add") return "adds labels";
  return change.input === "add" ? "adds the document" : "unchanged";
}

function describeDocument({ files, documentPath }: ImportedCase): string {
  return files ? "in the item" : documentPath ? basename(documentPath) : "not found";
}

function casesTable(changes: readonly CaseChange[], isDocument: boolean): Table {
  const shown = changes.slice(0, isDocument ? MOST_CASES : MOST_ROWS * 2);
  const details = isDocument
    ? [
        textColumn<CaseChange>("Document", ({ imported }) => describeDocument(imported)),
        numberColumn<CaseChange>("Rows", ({ imported }) => rowsOf(imported.expectedOutput)?.length),
        textColumn<CaseChange>("Language", ({ imported }) => imported.metadata.language),
      ]
    : [
        textColumn<CaseChange>("Input", ({ imported }) => JSON.stringify(imported.input)),
        textColumn<CaseChange>("Expected output", ({ imported }) =>
          JSON.stringify(imported.expectedOutput),
        ),
      ];
  return tableOf(
    "Cases",
    shown,
    [
      textColumn("Case", ({ imported }) => imported.id),
      textColumn("Change", describeChange),
      ...details,
    ],
    [changes.length > shown.length && `and ${changes.length - shown.length} more`],
  );
}

/** What was recognised, for a person to check before anything is written. */
export function previewImport(
  { columns, encodings, dataset }: ImportPlan,
  changes: readonly CaseChange[],
): Table[] {
  const sample = changes.find(({ imported }) => rowsOf(imported.expectedOutput)?.length)?.imported;
  return [
    tableOf(
      "Encodings",
      [...groupBy(encodings, ({ encoding }) => encoding)],
      [
        textColumn("Encoding", ([encoding]) => encoding),
        textColumn("Files", ([, files]) =>
          listSome(
            files.map(({ file }) => basename(file)),
            3,
          ),
        ),
      ],
      [
        encodings.some(({ encoding }) => !encoding.startsWith("utf")) &&
          "If letters look wrong below, name the encoding with --encoding.",
      ],
    ),
    tableOf("Columns", columns.slice(0, 2 * MOST_CASES), [
      textColumn("Heading", ({ heading }) => heading),
      textColumn("Read as", ({ readAs }) => readAs),
    ]),
    casesTable(changes, dataset.inputKind === "document"),
    tableOf(
      `First rows of ${sample?.id}`,
      rowsOf(sample?.expectedOutput)?.slice(0, MOST_ROWS) ?? [],
      TEXT_FIELDS.map((field) => textColumn(field, (row) => row[field])),
    ),
  ];
}
