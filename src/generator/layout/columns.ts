import { addDays, printDate } from "../content/notation.ts";
import { isOutOfRange, type Result, type Test } from "../content/report.ts";
import type { ColumnRole } from "../phrasebook/phrasebook.ts";
import { type Cell, type Line, spans } from "./cell.ts";
import {
  currentResults,
  flagLine,
  nameCell,
  rangeCell,
  type TableSetting,
  unitLine,
  valueLine,
} from "./cells.ts";
import { bodyInk, type ColumnKind, GREY } from "./design.ts";
import { type Alignment, wrap } from "./sheet.ts";

export interface Column {
  readonly kind: ColumnKind;
  readonly heading: string;
  readonly alignment: Alignment;
  /** Only names heed `width`, by wrapping. */
  cell(test: Test, width: number): Cell;
}

function datedColumns(tests: readonly Test[], setting: TableSetting): Column[] {
  const { design, report } = setting;
  const dates = [...new Set(tests.flatMap((test) => test.results).map(({ date }) => date))].sort();
  return (design.oldestFirst ? dates : dates.reverse()).map((date) => ({
    kind: "dates",
    heading: printDate(date, report.notation),
    alignment: design.valueAlignment,
    cell: (test) =>
      test.results
        .filter((result) => result.date === date)
        .map((result) => valueLine(result, test, setting)),
  }));
}

function column(kind: Exclude<ColumnKind, "dates">, setting: TableSetting): Column {
  const { design, phrases, report, random } = setting;
  const small = bodyInk(design, 0.8, { colour: GREY });
  const headed = (
    role: ColumnRole,
    cell: Column["cell"],
    alignment: Alignment = "left",
  ): Column => ({
    kind,
    heading: random("heading", role).pick(phrases.headings[role]),
    alignment,
    cell,
  });
  const eachResult =
    (line: (result: Result, test: Test, setting: TableSetting) => Line): Column["cell"] =>
    (test) =>
      currentResults(test).map((result) => line(result, test, setting));
  const values = (role: ColumnRole, shown: (result: Result) => boolean): Column => {
    const cell = eachResult((result, test) =>
      shown(result) ? valueLine(result, test, setting) : [],
    );
    return headed(role, cell, design.valueAlignment);
  };

  switch (kind) {
    case "name":
      return headed(kind, (test, width) => nameCell(test, width, setting));
    case "value":
      return headed(kind, eachResult(valueLine), design.valueAlignment);
    case "normal":
      return values(kind, (result) => !isOutOfRange(result));
    case "abnormal":
      return values(kind, isOutOfRange);
    case "flag":
      return headed(
        kind,
        eachResult((result) => flagLine(result, setting)),
        "centre",
      );
    case "unit":
      return headed(kind, eachResult(unitLine));
    case "range":
      return headed(kind, (test) => rangeCell(test, setting));
    case "code":
      return headed(kind, (test) => [spans(test.code, bodyInk(design))]);
    case "method":
      return headed(kind, (test) => [spans(test.method, bodyInk(design, 0.85))]);
    case "bar":
      return { kind, heading: "", alignment: "left", cell: () => [] };
    case "secondLanguage": {
      const ink = bodyInk(design, 0.9, { colour: GREY });
      const cell = (test: Test): Cell =>
        wrap(test.secondLanguageName, ink, ink.size * 13).map((text) => spans(text, ink));
      return { kind, heading: "", alignment: "left", cell };
    }
    case "earlier": {
      const daysBefore = random("earlier").integer(30, 400);
      const cell = ({ results, earlierValue }: Test): Cell => [
        spans(
          `${earlierValue} (${printDate(addDays(results[0].date, -daysBefore), report.notation)})`,
          small,
        ),
      ];
      return { kind, heading: phrases.earlier, alignment: "right", cell };
    }
  }
}

export function createColumns(tests: readonly Test[], setting: TableSetting): Column[] {
  const flagged = setting.report.notation.flags !== "none";
  return setting.kinds
    .filter((kind) => kind !== "flag" || flagged)
    .flatMap((kind) => (kind === "dates" ? datedColumns(tests, setting) : column(kind, setting)));
}
