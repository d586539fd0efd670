import { expect, test } from "vitest";
import { readRowInBox } from "../../src/evals/recognition/table-reader/read-row-in-box.ts";
import { renderDocument } from "../../src/generator/render-document.ts";
import { planOf } from "../generator/support.ts";
import { serveWorkspace } from "../support/server.ts";
import { type } from "./typed-page.ts";

const pageOf = (text: string) => ({ words: type(text), engine: "text" as const });

/** Over one typed line, from one character to another. */
function boxAt(line: number, from = 0, to = 160) {
  return { x: from * 0.006, y: line * 0.014 - 0.001, width: (to - from) * 0.006, height: 0.012 };
}

function textOf(row: any) {
  return [row.name, row.value, row.unit, row.range, row.flag, row.date].join("|");
}

test("a drawn box gives the row under it", () => {
  const page = pageOf(
    "Sodium    141    mmol/L    135 - 145\nZorbulin    4.4 H   g/L   3 - 4\nRemarks",
  );
  expect(readRowInBox(page, boxAt(1))).toEqual({
    name: "Zorbulin",
    value: "4.4",
    unit: "g/L",
    range: "3 - 4",
    flag: "H",
    bbox: boxAt(1),
  });
  expect(readRowInBox(page, boxAt(2))).toMatchObject({ name: "Remarks", value: "" });
  expect(readRowInBox(page, boxAt(9))).toBeUndefined();
});

const CUMULATIVE = `\
Test        Unit      Range        03.09.2010    10.11.2010    27.02.2010
Sodium      mmol/L    135 - 145    147 H         141           139
Zorbulin    g/L       3 - 4        3.5                         3.1
Ketones               negative     negative      ++ *          negative`;

test.each([
  ["a cell", boxAt(1, 34, 42), undefined, "147|mmol/L|135 - 145|H|2010-09-03"],
  ["another date's cell", boxAt(1, 62, 70), "2010-09-03", "139|mmol/L|135 - 145||2010-02-27"],
  ["the name up to a column", boxAt(1, 0, 56), undefined, "141|mmol/L|135 - 145||2010-11-10"],
  ["the whole row", boxAt(1), undefined, "141|mmol/L|135 - 145||2010-11-10"],
  ["the whole row of a date", boxAt(1), "2010-02-27", "139|mmol/L|135 - 145||2010-02-27"],
  ["the row of an unknown date", boxAt(1), "2020-01-01", "141|mmol/L|135 - 145||2010-11-10"],
])("in a cumulative table, a box over %s gives the column meant", (_, box, date, expected) => {
  expect(textOf(readRowInBox(pageOf(CUMULATIVE), box, { date }))).toBe(`Sodium|${expected}`);
});

test("a date's blank cell stays blank, and a grade is a result", () => {
  const read = (line: number) =>
    textOf(readRowInBox(pageOf(CUMULATIVE), boxAt(line), { date: "2010-11-10" }));
  expect(read(2)).toBe("Zorbulin||g/L|3 - 4||2010-11-10");
  expect(read(3)).toBe("Ketones|++||negative|*|2010-11-10");
});

test("the dates and the specimen carry over from the page before", () => {
  const before = [pageOf(`${CUMULATIVE}\n\nUrine\n\nProtein     g/L       1 - 2        1.5`)];
  const page = pageOf("Albumin     g/L       1 - 2        1.1           1.2           1.3");
  expect(readRowInBox(page, boxAt(0, 62, 70), { before })).toMatchObject({
    name: "Albumin",
    value: "1.3",
    date: "2010-02-27",
    specimen: "urine",
  });
});

test("each half of two tables side by side gives its own row, with the day of collection", () => {
  const page = pageOf(`\
Collected: 10.11.2010
Sodium      141    mmol/L    135 - 145      Zorbulin    4.4    g/L    3 - 5
Calcium     2.3    mmol/L    2.1 - 2.6      Quux        7.0    U/L    1 - 9`);
  expect([boxAt(1, 0, 40), boxAt(1, 40, 80)].map((box) => textOf(readRowInBox(page, box)))).toEqual(
    ["Sodium|141|mmol/L|135 - 145||2010-11-10", "Zorbulin|4.4|g/L|3 - 5||2010-11-10"],
  );
});

test("the route reads each row of a generated cumulative report from its box and date", async () => {
  const { files, rows } = await renderDocument(planOf({ layout: "cumulative", language: "de" }));
  const { call } = await serveWorkspace({ "datasets/d/a.pdf": files[0]!.bytes });
  expect(new Set(rows.map(({ date }) => date)).size).toBeGreaterThan(2);
  for (const row of rows) {
    const route = `/datasets/d/cases/a/pages/${row.page}/row`;
    const { body } = await call("POST", route, { box: row.bbox, date: row.date });
    expect(textOf(body.row)).toBe(textOf(row));
  }
});
