import { describe, expect, test } from "vitest";
import { resolveComparator } from "../../src/core/comparator.ts";
import { recognitionScoring } from "../../src/evals/recognition/scoring/recognition-scoring.ts";
import { read, rowsIn, xlsxOf } from "./support.ts";

const ROW = { name: "Hämoglobin", value: "5,10", unit: "µmol/l", range: "3,5 - 5,1" };
const CLEAN = 'name,value,unit,range\nHämoglobin,"5,10",µmol/l,"3,5 - 5,1"\n';
const BODY = "Hämoglobin;5,10;µmol/l;3,5 - 5,1";

describe("sheets", () => {
  test.each([
    "Test Name;Result;Units;Reference Range",
    "Untersuchung;Ergebnis;Einheit;Referenzbereich",
    "Vizsgálat;Eredmény;Mértékegység;Referencia tartomány",
    "Показатель;Результат;Ед. изм.;Референсные значения",
    "Examen;Résultat;Unité;Valeurs de référence",
    "Prueba;Resultado;Unidades;Valores de referencia",
    "test_name;resultValue;Einheit / Unit;Ref. range (adults)",
  ])("knows the headings %s", (header) => {
    expect(rowsIn(`${header}\n${BODY}`)).toEqual([ROW]);
  });

  test.each<[string, unknown]>([
    ["a clean file", CLEAN],
    ["tabs", `name\tvalue\tunit\trange\n${BODY.replaceAll(";", "\t")}`],
    ["a sep line", `sep=;\r\nname;value;unit;range\r\n${BODY}`],
    ["Windows-1252", Buffer.from(CLEAN, "latin1")],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    [
      "a title and empty rows",
      `Labor, März\nName:;Muster\n\n;;;\nname;value;unit;range\n;;;\n${BODY}\n\n`,
    ],
    ["a repeated header", `name;value;unit;range\n${BODY}\nname;value;unit;range`],
    ["a patient's name", `Name;Test;value;unit;range\nMuster;${BODY}`],
  ])("reads %s alike", (_, content) => {
    expect(rowsIn(content)).toEqual([ROW]);
  });

  test("says which rows it took for titles", () => {
    const { reports, warnings } = read("name,value,unit\nBlood count,,\nHb,,g/l");
    expect(reports[0]?.rows).toEqual([{ name: "Hb", value: null, unit: "g/l" }]);
    expect(warnings[0]).toContain('"Blood count"');
  });

  test("groups by the file column, in which a blank cell continues the one above", () => {
    const { reports } = read("Datei;Test;Wert\na.pdf;Hb;1\n;K;2\nb.pdf;Na;3\na.pdf;Cl;4");
    expect(reports.map(({ names, rows }) => [names[0], rows.length])).toEqual([
      ["a.pdf", 3],
      ["b.pdf", 1],
    ]);
  });

  test("takes columns by heading or letter, and pages that count from 0", () => {
    const mapping = { name: "Was", value: "C", firstPage: 0 };
    expect(rowsIn("Was,Result,Result,page\nHb,1,2,0", { mapping })).toEqual([
      { name: "Hb", value: "2", page: 1 },
    ]);
  });

  test("settles the order of dates by the whole column", () => {
    const dates = ["03/04/2024", "03/25/2024", "2024-03-01T10:00", "5 mars 2024", "2024. 03. 06."];
    const rows = rowsIn(`name,value,date\n${dates.map((date) => `Hb,1,${date}`).join("\n")}`);
    expect(rows.map(({ date }) => date)).toEqual(
      ["04", "25", "01", "05", "06"].map((day) => `2024-03-${day}`),
    );
  });

  test.each([
    ["name,value,unit\nK,5,3,mmol/l", /cell D2 lies beyond/],
    ["name,value,date\nK,5,01/02/2024", /cell C2.*--date-order/],
    ["name,value,date\nK,5,31.02.2024", /cell C2.*is no date/],
    ["\nname;value\nK;05. Okt", /cell B3.*turned this value into the date/],
    ["name,value,range\nK,4,5-Mar", /cell C2.*range/],
    ["name,value,flag\nK,4,#NAME?", /cell C2.*error/],
    ["name;value;low;high\nK;900;800;1,200", /cell D2.*1.2 or 1200.*--decimal-mark/],
    ["name,value,low,high\nK,4,5,3", /cell C2.*above/],
    ["name,value\n,4", /cell A2 is empty/],
    ["name,value,page\nK,4,0", /cell C2.*firstPage=0/],
    ["test,result,value\nK,4,5", /column B.*column C.*--field-mapping value=B/],
    ["foo,bar\nK,4", /no heading for the name.*"foo", "bar"/],
    ['name,value\nK,"4', /line 2: a quotation mark is not closed/],
    ["", /no results/],
  ])("refuses %j", (content, message) => {
    expect(() => read(content)).toThrow(message);
  });
});

describe("xlsx", () => {
  test("keeps the zeros that a number's format shows, and the digits that it hides", () => {
    const values = [
      [5.1, 2],
      [5.1, '#,##0.000" mg"'],
      [4.256, "0.0"],
      [0.455, 10],
      [0.1 + 0.2, 0],
      [1e-7, "0.00E+00"],
    ];
    const sheet = [
      ["Title"],
      [],
      ["Test", "", "Result"],
      ...values.map((value) => ["K", "", value]),
    ];
    expect(rowsIn(xlsxOf({ a: sheet as never })).map(({ value }) => value)).toEqual([
      "5.10",
      "5.100",
      "4.256",
      "45.50%",
      "0.3",
      "0.0000001",
    ]);
  });

  test("reads a sheet for each document, with its dates, and passes over notes", () => {
    const header = ["name", "value", "date"];
    const { reports, warnings } = read(
      xlsxOf({
        Notes: [["Read me"]],
        a: [header, ["K", "<5", [45352, 14]]],
        b: [header, ["Na", "1"]],
      }),
    );
    expect(reports.map(({ names }) => names[0])).toEqual(["a", "b"]);
    expect(reports[0]?.rows).toEqual([{ name: "K", value: "<5", date: "2024-03-01" }]);
    expect(warnings).toEqual([expect.stringContaining('sheet "Notes"')]);
  });

  test.each([16, "dd/\\ mmm", "[h]:mm"])("names the cell that has the date format %s", (format) => {
    const workbook = xlsxOf({
      a: [
        ["name", "value"],
        ["K", [45570, format]],
      ],
    });
    expect(() => read(workbook)).toThrow(/sheet "a", cell B2: .*date or time/);
  });
});

describe("JSON", () => {
  const result = {
    test_name: "Hämoglobin",
    result: "5,10",
    units: "µmol/l",
    reference_range: "3,5 - 5,1",
  };

  test.each<[string, unknown]>([
    ["a list", [result]],
    ["one row", result],
    ["panels", { patient: { name: "Muster" }, panels: [{ name: "Blood", tests: [result] }] }],
    [
      "nested fields",
      [
        {
          test: { name: ROW.name },
          result: { value: ROW.value, unit: ROW.unit },
          range: ROW.range,
        },
      ],
    ],
  ])("finds the rows in %s", (_, content) => {
    expect(rowsIn(content)).toEqual([ROW]);
  });

  test.each<[string, unknown]>([
    ["keys", { "a.pdf": [result], "b.pdf": [] }],
    [
      "lines",
      `${JSON.stringify({ file: "a.pdf", results: [result] })}\n{"file":"b.pdf","results":[]}`,
    ],
  ])("tells documents apart by %s", (_, content) => {
    expect(read(content).reports.map(({ names, rows }) => [names[0], rows])).toEqual([
      ["a.pdf", [ROW]],
      ["b.pdf", []],
    ]);
  });

  test("keeps a number's zeros, the box and unknown keys", () => {
    const text =
      '[{"name":"a 1.0","value":5.10,"note":0.50,"bbox":{"x":0.10,"y":0,"width":1.0,"height":1}}]';
    expect(rowsIn(text)).toEqual([
      { name: "a 1.0", value: "5.10", note: 0.5, bbox: { x: 0.1, y: 0, width: 1, height: 1 } },
    ]);
  });

  test("follows an explicit nested mapping", () => {
    const text = '{"groups":[{"p":2,"obs":[{"code":{"label":"K"},"q":{"n":5.10},"r":[3.5,5.1]}]}]}';
    const mapping = {
      rows: "groups[].obs",
      name: "code.label",
      value: "q.n",
      page: "../p",
      rangeLow: "r[0]",
      rangeHigh: "r[1]",
    };
    expect(rowsIn(text, { mapping })).toEqual([
      { name: "K", value: "5.10", page: 2, range: "3.5 - 5.1", rangeFromBounds: true },
    ]);
  });

  test("refuses a row with a misspelt key rather than lose it", () => {
    expect(() => read({ results: [result, { tset: "K", result: 4 }] })).toThrow(
      "at results[1].test_name is empty",
    );
  });
});

describe("a range given as two numbers", () => {
  function rangeAccuracy(truth: object[], range: string, preset: string) {
    const comparator = resolveComparator(recognitionScoring.comparators, { preset });
    const predicted = truth.map((row) => ({ ...row, range }));
    const { metrics } = recognitionScoring.evaluate(
      { parameters: predicted as never },
      { parameters: truth as never },
      comparator,
    );
    return recognitionScoring.metricsToScores(metrics, comparator).range_accuracy;
  }

  test.each([
    ["4,2;3,5;5,10", "3.5-5.1", "3.5-5.2"],
    ["1,02;1,005;1,030", "1,005–1,030", "1005 - 1030"],
    ["1.02;1.005;1.030", "1.005-1.030", "1005 - 1030"],
    ["4,5;150.000;400.000", "150 000 - 400 000", "150 - 400"],
    ["1;-3;-1", "-3 bis -1", "1 - 3"],
    ["1;;<5", "≤ 5", "> 5"],
    ["1;60;-", ">= 60", "< 60"],
  ])("%s agrees with %s and not with %s, under every comparator", (cells, same, other) => {
    const truth = rowsIn(`name;value;min;max\nK;${cells}`);
    expect(truth[0]?.rangeFromBounds).toBe(true);
    for (const preset of ["strict", "standard", "clinical"]) {
      expect([same, other].map((range) => rangeAccuracy(truth, range, preset))).toEqual([1, 0]);
    }
  });

  test("gives way to a printed range", () => {
    expect(rowsIn([{ name: "K", value: "4", range: "<5", low: null, high: 5 }])).toEqual([
      { name: "K", value: "4", range: "<5", low: null, high: 5 },
    ]);
  });
});
