import { join } from "node:path";
import { expect, test } from "vitest";
import { readNameMapping } from "../../src/store/name-mapping.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

test.each([
  ["no header", 'Hb,Hämoglobin\n"K, S",Kalium'],
  ["semicolons and decomposed accents", "Hb;Ha\u0308moglobin\r\n\r\nK, S;Kalium"],
  [
    "a title and remarks",
    "By:;me\nsynonym;name;remark\nHb;Hämoglobin;checked\nK, S;Kalium;checked",
  ],
])("a name mapping reads the same with %s", (_, content) => {
  const mapping = readNameMapping(join(temporaryDirectory({ "m.csv": content }), "m.csv"));
  expect(mapping).toEqual({
    Hb: "Hämoglobin",
    Hämoglobin: "Hämoglobin",
    "K, S": "Kalium",
    Kalium: "Kalium",
  });
});

function read(content: string) {
  const name = /^[[{]/.test(content) ? "m.json" : "m.csv";
  return readNameMapping(join(temporaryDirectory({ [name]: content }), name));
}

/** The names of each test, in a fixed order. */
function testsIn(content: string) {
  const mapping = read(content);
  const namesOf = (head: string) => Object.keys(mapping).filter((name) => mapping[name] === head);
  return [...new Set(Object.values(mapping))].map((head) => namesOf(head).sort().join()).sort();
}

test.each([
  "Test,Synonym,Unit\nKalium,K,mmol/l\nNatrium,Na,mmol/l",
  "Parameter;Synonym;Kategorie\nKalium;K;Salze\nNatrium;Na;Salze",
  "Kalium,K,mmol/l\nNatrium,Na,µmol/l",
  "Kalium,K,3.5-5.1\nNatrium,Na,3.5-5.0",
  ...[
    "-",
    "n/a",
    "N/A",
    "#N/A",
    "?",
    "",
    "—",
    "(none)",
    "%",
    "U/L",
    "fl",
    "Electrolytes",
    "Serum",
  ].map((cell) => `Kalium,K,${cell}\nNatrium,${cell},Na`),
  '{"Kalium": ["K", "mmol/l", ""], "Natrium": ["Na", "mmol/l", ""]}',
  '{"K": "Kalium", "Na": "Natrium", "Kalium": "-", "Natrium": "-"}',
  '{"Kalium": ["K"], "Natrium": ["Na"], "": ["K", "Na"], "mmol/l": ["Kalium", "Natrium"]}',
  '[["Kalium", "K", "?"], ["Natrium", "Na", "?"]]',
])("a cell that is no name joins no tests: %j", (content) => {
  expect(testsIn(content)).toEqual(["K,Kalium", "Na,Natrium"]);
});

test("NA is sodium beside sodium, and elsewhere an empty cell", () => {
  expect(testsIn("Kalium,K,NA\nNatrium,NA\nFoo,F,NA")).toEqual(["F,Foo", "K,Kalium", "NA,Natrium"]);
});

test.each([
  ["Kalium,K,Salze\nNatrium,Na,Salze", /line 2: "Salze" is also in line 1.*"Kalium" and "Natrium"/],
  ["Kalium,Salze\nNatrium,Salze", /line 2: "Salze".*Delete it/],
  ["Foo,F,checked\n\nBar,B,checked", /line 3: "checked"/],
  ["synonym,name,source\nF,Foo,manual\nB,Bar,manual", /line 3: "manual"/],
  ["Ferritin,Iron\nTransferrin,Iron", /line 2: "Iron"/],
  ["Calcium,CA\nCA 125,CA", /line 2: "CA"/],
  ["K,Kalium\nNa,Natrium\nK,Salze\nNa,Salze", /line 4/],
  ['{"Salze": ["Kalium", "Natrium"]}', /the entry "Salze" would make one test/],
  ['{"Kalium": "Salze", "Natrium": "Salze"}', /the entry "Natrium": "Salze"/],
  ['{"Foo": ["F", "Salze"], "Bar": ["B", "Salze"]}', /the entry "Bar": "Salze"/],
])("a shared cell that would join tests is refused: %j", (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test.each([
  ["Hb,HGB,Hemoglobin\nHämoglobin,Hgb.,Hemoglobin", "HGB,Hb,Hemoglobin,Hgb.,Hämoglobin"],
  ["F1,Foo\nF2,Foo\nFoo,F3", "F1,F2,F3,Foo"],
  ["synonym 1,synonym 2,name\nF1,F2,Foo\nF3,F4,Foo", "F1,F2,F3,F4,Foo"],
  ["Test,Synonym,German\nPotassium,K,Kalium", "K,Kalium,Potassium"],
  ["BUN,Urea\nHarnstoff,Urea", "BUN,Harnstoff,Urea"],
  ["Magnesium,Mg,1234", "1234,Magnesium,Mg"],
  ["A/G,Albumin/Globulin", "A/G,Albumin/Globulin"],
])("synonyms stay one test: %j", (content, names) => {
  expect(testsIn(content)).toEqual([names]);
});
