import { quoteReply } from "../../core/reply-fault.ts";
import { inferDecimalMark } from "../../lab/decimal-mark.ts";
import type { DecimalMark } from "../../lab/read-number.ts";
import { readValue } from "../../lab/read-value.ts";
import type { ResultRow } from "../../lab/result-row.ts";
import type { RowImport } from "../../lab/row-import.ts";
import { otherNames } from "../shared/other-names.ts";

/** What is not plainly one number goes on as printed, so that it is not lost. */
function readPrinted(row: ResultRow, decimalMark: DecimalMark | undefined): object {
  const read = readValue(row.value ?? "", { decimalMark });
  return read.kind === "number" && read.readings.length === 1
    ? { value: read.readings[0], comparator: read.comparator }
    : { value: row.value };
}

const rowImport: RowImport = {
  needs: ["name", "value"],
  toCases(rows) {
    const decimalMark = inferDecimalMark(rows.flatMap(({ value, range }) => [value, range]));
    const results = rows.map((row) => {
      const { name, loinc: code, ucum: unit, unit: printedUnit, low, high, range, date } = row;
      const interpretation = row.interpretation === "abnormal" ? "high" : row.interpretation;
      const value = readPrinted(row, decimalMark);
      return { name, code, ...value, unit, printedUnit, low, high, range, interpretation, date };
    });
    // A bundle is held to its input, so there is nothing to label.
    return [{ input: { results }, expectedOutput: {} }];
  },
};

/** A faulty bundle is scored. What is no attempt at one fails. */
function findReplyFault(reply: Readonly<Record<string, unknown>>): string | undefined {
  const { resourceType, entry } = reply;
  if (resourceType === "OperationOutcome") return `it reports an error, ${quoteReply(reply)}`;
  if (resourceType !== undefined || entry !== undefined) return undefined;
  return `${quoteReply(reply)} is no FHIR resource. If it holds the bundle, give the field mapping bundle=PATH`;
}

export const datasetHooks = {
  rowImport,
  findReplyFault,
  isHeldToInput: true,
  outputName: "bundle",
  fieldsMeantBy: otherNames({
    loinc: "code",
    number: "value",
    ucum: "unit",
    flag: "interpretation",
  }),
};
