import { type Sex, testsOf } from "../../content/report.ts";
import { spans } from "../cell.ts";
import { type Column, createColumns } from "../columns.ts";
import { type Body, bodyInk, type Family } from "../design.ts";
import { wrap } from "../sheet.ts";
import { createTable } from "../table.ts";

const body: Body = (part, width, setting) => {
  const { design, phrases, report } = setting;
  const ink = bodyInk(design);
  const bold = { ...ink, bold: true };
  const tests = testsOf([part]);
  const panel: Column = {
    kind: "method",
    heading: "",
    alignment: "left",
    cell(test) {
      const title = part.sections.find((section) => section.tests[0] === test)?.title ?? "";
      return wrap(title, bold, ink.size * 9).map((text) => spans(text, bold));
    },
  };
  const number: Column = {
    kind: "code",
    heading: "№",
    alignment: "right",
    cell: (test) => [spans(String(tests.indexOf(test) + 1), ink)],
  };
  const rangeOf = (sex: Sex): Column => ({
    kind: "range",
    heading: phrases.groups[sex],
    alignment: "centre",
    cell({ results, tiers }) {
      if (sex === report.patient.sex) return [spans(results[0].range, ink, results)];
      const tier = tiers.find(({ label }) => label === phrases.groups[sex]);
      return [spans(tier?.range ?? results[0].range, ink)];
    },
  });
  const columns = createColumns(tests, { ...setting, kinds: design.columns[0] ?? [] }).flatMap(
    (column) => (column.kind === "range" ? [rangeOf("male"), rangeOf("female")] : column),
  );
  const table = createTable([panel, number, ...columns], tests, width, design);
  return (
    table && tests.map((test, index) => ({ sheet: table.row(test, index), header: table.header() }))
  );
};

/** A clinic's form: the panel and a line number come first, and each sex has a column of ranges. */
export const form: Family = (random) => ({
  columns: [
    random.pick([
      ["name", "value", "range", "unit"],
      ["name", "unit", "range", "value"],
    ] as const),
  ],
  typeface: random.pick(["grotesque", "condensed", "serif"]),
  fontSize: 8.5,
  margin: random.integer(26, 34),
  rules: "grid",
  headerRow: "page",
  nameShare: 0.25,
  body,
});
