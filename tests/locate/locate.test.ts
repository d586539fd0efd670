import { expect, test } from "vitest";
import { checkRows } from "../../src/evals/recognition/locate/check-rows.ts";
import { locate } from "../../src/evals/recognition/locate/locate.ts";
import { type } from "../table-reader/typed-page.ts";

/** `name|value|unit|range|flag|date|page` */
function toRow(text: string) {
  const [name = "", value = null, unit, range, flag, date, page] = text.split("|");
  return { name, value, unit, range, flag, date, page: page ? Number(page) : undefined };
}

/** The words inside each row's box. */
function boxed(pages: string | string[], rows: string[]) {
  const words = [pages].flat().map(type);
  return locate(rows.map(toRow), words).map((place) => {
    if (!place) return null;
    const { x, y, width, height } = place.box;
    const inside = words[place.page - 1]?.filter(({ box }) => {
      const [across, down] = [box.x + box.width / 2 - x, box.y + box.height / 2 - y];
      return across > 0 && across < width && down > 0 && down < height;
    });
    return `${place.page}: ${inside?.map(({ text }) => text).join(" ")}`;
  });
}

const BLOOD = `
Neutrophils      61.0    %        40 - 75
Neutrophils      4.2     G/L      2.0 - 7.5
MCHC             33      g/dL     32 - 36
HDL Cholesterol  1.4     mmol/L   > 1.0
Potassium        5.9 H   mmol/L   3.5 - 5.1    4.4 (01.02.2023)
Nitrite          positive         negative`;

const CUMULATIVE = `
Test       Unit      03.01.2024   04.02.2024   05.03.2024
Sodium     mmol/L    139          141          139`;

test("a row with a wrong value, or its namesake's, keeps its own line", () => {
  expect(
    boxed(BLOOD, ["Neutrophils|4.2|%|40 - 75", "Neutrophils|4.7|G/L|2.0 - 7.5", "Kalium|5,9"]),
  ).toEqual([
    "1: Neutrophils 61.0 % 40 - 75",
    "1: Neutrophils 4.2 G/L 2.0 - 7.5",
    "1: Potassium 5.9",
  ]);
});

test("there is no box for a test that is not there, or that could be on either of two lines", () => {
  const rows = [
    "MCH|33|pg",
    "Cholesterol|1.4|mmol/L",
    "Neutrophils|7.7",
    "Ferritin|33|g/dL|32 - 36",
  ];
  expect(boxed(BLOOD, rows)).toEqual([null, null, null, null]);
});

test("in a cumulative table, the date chooses among equal values and stands in for a wrong one", () => {
  const dated = ["139|mmol/L|||2024-03-05", "999|mmol/L|||2024-02-04", "139|mmol/L|||2024-01-03"];
  expect(
    boxed(
      CUMULATIVE,
      dated.map((row) => `Sodium|${row}`),
    ),
  ).toEqual(["1: Sodium mmol/L 139 141 139", "1: Sodium mmol/L 139 141", "1: Sodium mmol/L 139"]);
});

test("a box ends before the next table, and holds a wrapped name", () => {
  const page = `
Sodium            140   mmol/L      Urea        5.1   mmol/L
Alkaline          88    U/L         Chloride    101   mmol/L~
phosphatase`;
  expect(boxed(page, ["Sodium|5.1|mmol/L", "Alkaline phosphatase|88|U/L", "Chloride|101"])).toEqual(
    ["1: Sodium 140 mmol/L", "1: Alkaline 88 U/L phosphatase", "1: Chloride 101"],
  );
});

test("a second language names the same row", () => {
  expect(boxed("Natrium   Sodium     140   mmol/L", ["Natrium|149|mmol/L"])).toEqual([
    "1: Natrium Sodium 140 mmol/L",
  ]);
});

test("a row is found with no page or a wrong one, and equal rows take their places in order", () => {
  const pages = ["Sodium   140", "Urea   5.1\nSodium   140"];
  expect(boxed(pages, ["Sodium|140", "Sodium|140", "Urea|5.1|||||1"])).toEqual([
    "1: Sodium 140",
    "2: Sodium 140",
    "2: Urea 5.1",
  ]);
});

test("a row of a page that has not been read is not looked for on another", () => {
  expect(locate([toRow("Sodium|140|||||2")], [type("Sodium   140"), undefined])).toEqual([null]);
});

test.each([
  [BLOOD, "Potassium|5.9|mmol/L|3.5 - 5.1|H", 1, undefined],
  [BLOOD, "Potassium|5,90|mmol/l|3.5-5.1", 1, undefined],
  [BLOOD, "Potassium|5.8|mmol/L|3.5 - 5.1", 0.1, 'not on its row, which shows "5.9"'],
  [BLOOD, "Potassium|5.1|mmol/L", 0.1, "not on its row"],
  [BLOOD, "Potassium|9|mmol/L", 0.1, "not on its row"],
  [BLOOD, "Potassium|1.4|mmol/L", 0.1, "not on its row"],
  [BLOOD, "Potassium|4.4|mmol/L", 0.5, '"5.9" stands before'],
  [BLOOD, "Potassium|5.9|U/L", 0.4, 'the unit "U/L" does not suit'],
  [BLOOD, "Potassium|5.9|mmol/L|3.5 - 5.1|L", 0.4, "5.9 is above 3.5 - 5.1"],
  [BLOOD, "Potassium|5.9|mmol/L|3.5 - 6.1", 0.6, 'the range "3.5 - 6.1" is not on its row'],
  [BLOOD, "Potassium||mmol/L", 0.3, "no value"],
  [BLOOD, "Nitrite|negative||negative", 0.1, 'which shows "positive"'],
  [BLOOD, "Nitrite|negative", 0.5, '"positive" stands before'],
  [BLOOD, "Ferritin|88|ng/mL", 0, "no row of the document"],
  ["Troponin T   <5   ng/L", "Troponin T|5|ng/L", 0.1, 'which shows "<5"'],
  ["Troponin T   < 5   ng/L", "Troponin T|<5|ng/L", 1, undefined],
  ["Base excess   -2.1   mmol/L", "Base excess|2.1|mmol/L", 0.1, 'which shows "-2.1"'],
  ["HIV   not detected", "HIV|detected", 0.1, "not on its row"],
  ["Platelets   250   10^9/L", "Platelets|10|10^9/L", 0.1, "not on its row"],
  ["Glucose   5.41)   mmol/L", "Glucose|5.41|mmol/L", 0.1, 'which shows "5.4"'],
  ["D-Dimer   0.30   mg/L", "D-Dimer|0.30|mg/L", 1, undefined],
  ["Leukocytes   2 - 4   /HPF", "Leukocytes|2 - 4|/HPF", 1, undefined],
  [CUMULATIVE, "Sodium|141|mmol/L|||2024-03-05", 0.1, 'not under 05.03.2024, which shows "139"'],
  [CUMULATIVE, "Sodium|141|mmol/L|||2024-03-09", 0.2, "under 04.02.2024, not 2024-03-09"],
])("printed, case %#", (page, row, score, doubt) => {
  const [check] = checkRows([toRow(row)], [{ words: type(page), engine: "text" }]);
  expect(check?.score).toBe(score);
  expect(check?.doubts[0]).toEqual(doubt && expect.stringContaining(doubt));
});

test("a row that is given twice and printed once is doubted once", () => {
  const rows = ["MCHC|33|g/dL", "MCHC|33|g/dL"].map(toRow);
  const checks = checkRows(rows, [{ words: type(BLOOD), engine: "text" }]);
  expect(checks.map(({ score }) => score)).toEqual([1, 0]);
});
