import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { readNameMapping } from "../../src/store/name-mapping.ts";
import { runCli } from "../support/cli.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { read, rowsIn, workspaceWith, xlsxOf } from "./support.ts";

test.each([
  ["windows-1250", "Płytki krwi", "Żelazo", "Wapń"],
  ["windows-1250", "Fehérvérsejt", "Vérzési idő", "Glükóz"],
  ["windows-1250", "Železo", "Vápník", "Kyselina močová"],
  ["windows-1251", "Калий", "Натрий", "Глюкоза"],
  ["windows-1252", "Hämoglobin", "Eiweiß", "Harnsäure"],
  ["windows-1252", "Hématocrite", "Créatinine", "Protéines totales"],
  ["windows-1253", "Αιμοσφαιρίνη", "Σίδηρος", "Ασβέστιο"],
  ["utf-16le", "Sodium", "Urea", "Iron"],
  ["utf-16be", "Калий", "Urea", "Iron"],
])("a sheet in %s reads as it was typed: %s", (encoding, ...names) => {
  const text = ["name;value;unit", ...names.map((name) => `${name};2,3;mmol/l`)].join("\r\n");
  expect(rowsIn(iconv.encode(text, encoding)).map(({ name }) => name)).toEqual(names);
});

test("UTF-8 stays UTF-8 among zero bytes, and a code page is seen however late its letters come", () => {
  for (const padding of ["\0", "\0".repeat(30)]) {
    expect(rowsIn(`name,value\nHämoglobin${padding},13`)).toEqual([
      { name: "Hämoglobin", value: "13" },
    ]);
  }
  const late = `name,value,remark\n${`Na,1,${"long ".repeat(200)}\n`.repeat(500)}Hämoglobin,13`;
  expect(rowsIn(iconv.encode(late, "windows-1252")).at(-1)?.name).toBe("Hämoglobin");
});

test("the preview names the encoding, and --encoding overrides it", async () => {
  const cwd = temporaryDirectory({
    "a.csv": iconv.encode("name;value\nКалий;5\nНатрий;140", "koi8-r"),
  });
  const preview = (...flags: string[]) =>
    runCli(["dataset", "import", "d", "a.csv", "--dry-run", ...flags], { cwd });
  expect((await preview()).stdout).toMatch(/windows-125\d +a\.csv.*--encoding/s);
  expect((await preview("--encoding", "koi8-r")).stdout).toMatch(/koi8-r +a\.csv.*Натрий/s);
  expect(await preview("--encoding", "klingon")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no encoding "klingon"'),
  });
});

test.each([";", ",", "\t", "|"])(
  "a title above a narrow table does not hide its delimiter %j",
  (mark) => {
    const lines = ["Labor Nord, Befund; März", "", "Seite 1", `name${mark}value`, `K${mark} "5,1"`];
    expect(rowsIn(lines.join("\n"))).toEqual([{ name: "K", value: "5,1" }]);
  },
);

test.each([";", "\t", "|"])("commas within cells do not outvote the delimiter %j", (mark) => {
  expect(rowsIn(`name${mark}value${mark}Notes (a, b, c, d)\nK${mark}5,1${mark}x`)).toEqual([
    { name: "K", value: "5,1" },
  ]);
  const folder = temporaryDirectory({ "names.csv": `TBIL${mark}Bilirubin, total, serum` });
  expect(readNameMapping(join(folder, "names.csv")).TBIL).toBe("Bilirubin, total, serum");
});

test("a quotation mark never swallows rows unnoticed", () => {
  const sheet = (...lines: string[]) => ["name,value,unit", ...lines].join("\n");
  expect(() => read(sheet("Na,1,g", "", '"K,4.1,g', "Ca,2,g", '"Fe",70,g'))).toThrow(
    /line 4: a quotation/,
  );
  expect(() => read(sheet("", '"Iron\n(serum)",7,g', "", 'K,"4'))).toThrow(/line 6: a quotation/);
  expect(rowsIn(sheet('5" tube,1,"g\nl"'))).toEqual([
    { name: '5" tube', value: "1", unit: "g\nl" },
  ]);
  expect(read(sheet("Na,1,g", 'K,4.1,"', 'Ca,2,"')).warnings).toEqual([
    expect.stringMatching(/cell C3: quotation marks make one cell of several lines/),
  ]);
  expect(read(sheet('"Iron\n(serum)",7,g', '5" tube,1,g', '"K" total,4,g'))).toMatchObject({
    reports: [{ rows: [{ name: "Iron\n(serum)" }, { name: '5" tube' }, { name: '"K" total' }] }],
    warnings: [],
  });
});

test.each([
  ["name,value,unit,range,flag\nK,5,3,mmol/l,3.5-5.1\nNa,140,mmol/l,135-145,", "C2"],
  ["name,value,unit,range,flag\nK,5.3,mmol/l,<5,1", "E2"],
  ["name,value,range,unit\nK,5,3,3.5-5.1", "D2"],
])("a comma that shifts a row is warned of, by its cell: %j", (text, cell) => {
  expect(read(text).warnings).toEqual([expect.stringMatching(`cell ${cell} .*double quotes`)]);
});

test.each([
  ["name,analyte,value\nHämoglobin,hemoglobin,13.5", { name: "Hämoglobin", analyte: "hemoglobin" }],
  ["Name,Analyte,value\nPłytki krwi,platelets,250", { name: "Płytki krwi", analyte: "platelets" }],
  ["name,analyte,value\nKalium,Potassium (K),5", { name: "Kalium" }],
  ["Name,Analyte,value\nJane Roe,Sodium,140", { name: "Sodium" }],
  ["name,analyte,value\nJane Roe,sodium,140\nJane Roe,potassium,5", { name: "sodium" }],
  ["name,analyte,value\nJane Roe,glucose,90\nJohn Doe,glucose,80", { name: "glucose" }],
  [
    "name,analyte,value\nJane Roe,sodium,140\nJane Roe,potassium,5\nJo Doe,sodium,139\nJo Doe,potassium,4",
    { name: "sodium" },
  ],
])("a name beside an analyte is the test's or the patient's: %j", (text, row) => {
  expect(rowsIn(text)[0]).toEqual({ ...row, value: expect.any(String) });
});

test("a workbook's cells read as they are shown, and a merged one belongs to each of its rows", () => {
  const rows: any[] = [
    ["name", "value", "unit", "remark"],
    ["Blood"],
    ["CRP", [0.5, '"<"0.0'], "mg/l", "=1+1"],
    ["ANA", [160, '"1:"0']],
    ["Platelets", [250000, "#,##0"], "/µl"],
    ["Leukocytes", [5400.25, "#,##0.0"]],
  ];
  expect(rowsIn(xlsxOf({ a: rows }, ["A2:D2", "C5:C6"]))).toEqual([
    { name: "CRP", value: "<0.5", unit: "mg/l" },
    { name: "ANA", value: "1:160" },
    { name: "Platelets", value: "250000", unit: "/µl" },
    { name: "Leukocytes", value: "5400.25", unit: "/µl" },
  ]);
  expect(() => read(xlsxOf({ a: [...rows, ["K", "=2+2"]] }))).toThrow(/cell B7 is a formula/);
});

test.each([
  ["# ##0.00", 1234.5, "1234.50"],
  ["#\\ ##0.0", 5, "5.0"],
  ["0.??", 0, "0"],
  ["[$-407]0.00", 0.3, "0.30"],
  ['0.0"*"', 5, "5.0"],
  ['0.0" 10^9/l"', 5, "5.0"],
  ['0"/µl"', 250, "250"],
  ["0.0;[Red]0.0", -2.5, "-2.5"],
  ["0.0;(0.0)", -2.5, "-2.5"],
  ['0.0;-0.0;"-"', 0, "0"],
  ['"<"General', 0.5, "<0.5"],
  ['[<0.5]"<0.5";0.00', 0.3, "<0.5"],
  ['[<0.5]"<0.5";0.00', 2, "2.00"],
  ['0"+"', 2, "2+"],
])("the number format %s shows %d as the result %s", (format, number, value) => {
  const rows: any[] = [
    ["name", "value"],
    ["K", [number, format]],
  ];
  expect(rowsIn(xlsxOf({ a: rows }))).toEqual([{ name: "K", value }]);
});

test("a sheet far over the row limit is refused before the rest of it is read", async () => {
  const w = await workspaceWith({
    "a.csv": `file,name,value\nb,K,1\n${"a,K,1\n".repeat(10_001)}a,"K`,
  });
  await expect(w.import("a.csv")).rejects.toThrow(
    /more than 10000 rows for "a", over the limit of 5000/,
  );
});

test("a line of spaces in .env hides no variable", async () => {
  const { environment } = await openWorkspace(
    temporaryDirectory({
      ".env": "\ufeffFIRST_NAME=a\r\n  \r\nSECOND_NAME=http://127.0.0.1/v1\r\n",
    }),
  );
  expect(environment).toMatchObject({ FIRST_NAME: "a", SECOND_NAME: "http://127.0.0.1/v1" });
});

test("exported CSV holds no control characters, and reads back whole", async () => {
  const truth = { parameters: [{ name: "K\u001b[2J", value: "5\u009b" }] };
  const w = await workspaceWith({ "datasets/d/a.truth.json": truth });
  await runCli(["dataset", "export", "d", "--out", "d.csv"], { cwd: w.path() });
  expect(readFileSync(join(w.path(), "d.csv"), "utf8")).not.toMatch(/[^\P{Cc}\n]/u);
  await w.import("d.csv", { name: "copy" });
  expect(w.labels("copy").a.expectedOutput).toEqual(truth);
});
