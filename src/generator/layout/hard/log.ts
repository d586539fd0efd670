import { printDate } from "../../content/notation.ts";
import type { Test } from "../../content/report.ts";
import { type Rearrange, tableBlocks } from "../body.ts";
import { spans } from "../cell.ts";
import type { Column } from "../columns.ts";
import { type Body, bodyInk, type Family } from "../design.ts";

const addBookkeeping: Rearrange = (columns, { design, phrases, report, random }) => {
  const column = (heading: string, text: (test: Test) => string): Column => ({
    kind: "code",
    heading,
    alignment: "left",
    cell: (test) => [spans(text(test), bodyInk(design))],
  });
  const collected = column(
    phrases.labels.collected,
    ({ results }) => `${printDate(results[0].date, report.notation)} ${report.collectionTime}`,
  );
  const sample = column("ID", ({ results }) =>
    String(random("sample", results[0].date).integer(10_000, 99_999)),
  );
  const status = column("St.", () => "F");
  return random("date first").chance(0.6)
    ? [collected, sample, ...columns, status]
    : [sample, ...columns, collected, status];
};

const body: Body = (part, width, setting) => {
  const sections = part.sections.map(({ title, tests }) => ({
    title,
    tests: tests.flatMap((test) =>
      test.results.map((result): Test => ({ ...test, results: [result] })),
    ),
  }));
  return tableBlocks({ ...part, sections }, width, setting, addBookkeeping);
};

/** An export from a patient record: each dated result is a line, among bookkeeping columns. */
export const log: Family = (random) => ({
  fontSize: random.pick([7.5, 8]),
  margin: random.integer(26, 34),
  headerRow: "page",
  decoys: 0,
  extraResults: "earlier-dates",
  body,
});
