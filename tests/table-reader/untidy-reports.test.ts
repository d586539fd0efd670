import { expect, test } from "vitest";
import { read, readResults, type } from "./typed-page.ts";

test("a title's word for its units is no unit, and dates under a title for earlier results are no results", () => {
  const page = `                                                       Resultados anteriores
Análise        Resultado / Unidades    Referência      14-12-2023  22-05-2023
Hemoglobina    14.6   g/dL             13.0 - 17.0     14.9        15.1
Glicémia       121    mg/dL            70 - 110        116         108`;
  expect(read(page)).toEqual(["Hemoglobina|14.6|g/dL|13.0 - 17.0", "Glicémia|121|mg/dL|70 - 110"]);
});

test("a figure in a comment is neither a range nor a result", () => {
  const page = `Test         Result   Unit      Range
Sodium       141      mmol/L    135 - 145
Zorbulin     82       mg/L~
                      A figure from 60-89 mg/L is consistent with age
Potassium    4.1      mmol/L    3.5 - 5.1~
  Targets: LDL < 2.0 mmol/L`;
  expect(read(page)).toEqual([
    "Sodium|141|mmol/L|135 - 145",
    "Zorbulin|82|mg/L",
    "Potassium|4.1|mmol/L|3.5 - 5.1",
  ]);
});

test("serial numbers are no values, though the results have no title", () => {
  const page = `1    Frobnase    0 - 17      gm%     15
2    Wibblin     0 - 15      mm/h    36
3    Zorbulin    0.7 - 9     mg%     1
4    Quuxate     0 - 40      IU/L    47
5    Blargin     0 - 200     mg%     288`;
  expect(read(page).map((row) => row.split("|")[1])).toEqual(["15", "36", "1", "47", "288"]);
});

test.each(["Date        Test     Result  Unit     Range\n", ""])(
  "results that rise by one are no serial numbers, under the header %j",
  (header) => {
    const values = ["139", "140", "141", "142"];
    const rows = values.map(
      (value, at) => `0${at + 1}.02.2024  Sodium   ${value}     mmol/L   135 - 145`,
    );
    expect(read(header + rows.join("\n")).map((row) => row.split("|")[1])).toEqual(values);
  },
);

test("a table without dates takes none from a cumulative page before it", () => {
  const cumulative = `Entnahme     28.04.06   05.12.07
Natrium      139        141        mmol/l    135 - 145`;
  const pages = [cumulative, "Test     Wert  Einheit\nKalium   4.1   mmol/l"];
  expect(read(pages).at(-1)).toBe("Kalium|4.1|mmol/l");
});

test("over a drawn scale, the value is found anywhere along its card", () => {
  const page = `Transferrin
Normal range: 200 - 360 mg/dL
                                    330

     200                                    360`;
  expect(read(page)).toEqual(["Transferrin|330|mg/dL|200 - 360"]);
});

test("tables side by side may have their names set to the right", () => {
  const page = `      CPK   612   U/L   90 - 270                 Calcio   12,1   mg/dL   10,8 - 13,2
 Albumina   3,2   g/dL  2,7 - 3,8      Siero amiloide A   42,5   mg/L    0,0 - 20,0
     Urea   31    mg/dL 20 - 45             Fibrinogeno   310    mg/dL   150 - 400`;
  expect(read(page).map((row) => row.split("|", 2).join(" "))).toEqual([
    "CPK 612",
    "Albumina 3,2",
    "Urea 31",
    "Calcio 12,1",
    "Siero amiloide A 42,5",
    "Fibrinogeno 310",
  ]);
});

test("a header may have only a section's name and a word for the results", () => {
  const page = `Microscopy          Result
Frob cells          15-20    /hpf
Wibble threads      Few`;
  expect(read(page)).toEqual(["Frob cells|15-20|/hpf", "Wibble threads|Few"]);
});

test.each([
  ["Parathormone 1-84   112,0   ng/L   15,0-65,0", "Parathormone 1-84|112,0|ng/L|15,0-65,0"],
  ["Srm-CA 19.9 12 U/mL [0 - 37]", "Srm-CA 19.9|12|U/mL|[0 - 37]"],
  ["S.Creatinine   1.0   mg/dL   0.7 - 1.4", "S.Creatinine|1.0|mg/dL|0.7 - 1.4"],
  ["U-Leukozyten   25    /µl     < 10", "U-Leukozyten|25|/µl|< 10"],
  ["Creatinine   1.6   mg/dL   .7 - 1.3", "Creatinine|1.6|mg/dL|.7 - 1.3"],
  ["Leukocytes   14.2   > 10*9/L   4.0..9.0", "Leukocytes|14.2|10*9/L|4.0..9.0|>"],
  ["Cholesterol 241 mg/dL (normal under 200)", "Cholesterol|241|mg/dL|under 200"],
  ["Urée   0,28 g/l~\n(N : 0,15 - 0,45 g/l)", "Urée|0,28|g/l|0,15 - 0,45"],
  ["Base excess   -4.1   mmol/L   -2.0 - 2.0", "Base excess|-4.1|mmol/L|-2.0 - 2.0"],
])("%j is cut into its parts", (line, row) => {
  expect(read(line)).toEqual([row]);
});

test("OCR's name is not changed into that of another test", () => {
  expect(read("Proteínas   7,1   g/dL   6,4 - 8,3\nHb F   0,7   %   < 1,0", "hybrid")).toEqual([
    "Proteínas|7,1|g/dL|6,4 - 8,3",
    "Hb F|0,7|%|< 1,0",
  ]);
});

test("a typewriter's comma does not part the words of a name that OCR has read", () => {
  const words = type("CHOLESTEROL, TOTAL     224   mg/dL   <200").map((word) => {
    const shift = word.text === "TOTAL" ? 3 : 0;
    const upright = { ...word.upright, left: word.upright.left + shift };
    return { ...word, upright, confidence: 0.99 };
  });
  expect(readResults([{ words, engine: "hybrid" }])[0]?.name).toBe("CHOLESTEROL, TOTAL");
});

const TABLE = `Test          Result       Unit      Range          Flag
Sodium        141          mmol/L    135 - 145
Potassium     5.6          mmol/L    3.5 - 5.1      H
`;

test.each([
  ["Phosphate     5.6          mmol/L    3.5 ÷ 5.1", ["Phosphate|5.6|mmol/L|3.5 ÷ 5.1"]],
  ["Phosphate     5.6          mmol/L    3.5 － 5.1", ["Phosphate|5.6|mmol/L|3.5 － 5.1"]],
  ["Blood group   A positive", ["Blood group|A positive"]],
  ["Urea          31.0 <HH>    mmol/L    2.5 - 7.8", ["Urea|31.0|mmol/L|2.5 - 7.8|<HH>"]],
  ["\nLaboratory no. 4471                  Page 1 - 1", []],
  [
    `Glucose       5.2          mmol/L
                                     3.0 - 9.9`,
    ["Glucose|5.2|mmol/L"],
  ],
  [
    `Glucose       5.2          mmol/L~
                                     3.0 - 9.9`,
    ["Glucose|5.2|mmol/L|3.0 - 9.9"],
  ],
  [
    `Magnesium     0.81         mmol/L    0.70~
                                     - 1.00`,
    ["Magnesium|0.81|mmol/L|0.70 - 1.00"],
  ],
  [
    `Platelets     250          x10^9     150 - 400~
                           /L`,
    ["Platelets|250|x10^9/L|150 - 400"],
  ],
  [
    `Platelets     250          x10^3     150 - 400
Albumin       41           g/L       35 - 50`,
    ["Platelets|250|x10^3|150 - 400", "Albumin|41|g/L|35 - 50"],
  ],
])("at the foot of a table, %j gives %j", (lines, rows) => {
  expect(read(TABLE + lines).slice(2)).toEqual(rows);
});

test.each(["231     mmol/L   2.15 - 2.55", "2.31    mmol/L   2.15 -"])(
  "calcium of %s is marked as doubtful",
  (rest) => {
    const words = type(`Test      Result  Unit     Range\nCalcium   ${rest}`);
    expect(readResults([{ words, engine: "text" }])[0]?.confidence).toBeLessThan(0.7);
  },
);

const NAMES = "Albumin Globulin Haptoglobin Transferrin Ferritin Urea Sodium Iron Zinc".split(" ");

test.each([
  ["beside the value", (value: number) => `${value}   g/L~\nNormal range: 10 - 50`],
  ["under the value", (value: number) => `${value}~\nNormal range: 10 - 50         g/L`],
])("with the range under each name and the unit %s, each row keeps its own", (_, rest) => {
  const rows = NAMES.map((name, at) => name.padEnd(30) + rest(20 + 3 * at));
  expect(read(`Proteins\n${rows.join("\n\n")}`)).toEqual(
    NAMES.map((name, at) => `${name}|${20 + 3 * at}|g/L|10 - 50`),
  );
});

test("over dates that run down, a name keeps the lines above its abbreviation", () => {
  const page = `               Neutrófilos #     Linfocitos %~
               (NEUT#)           (LYMPH%)
Unidades       mil/mm3           %
12-04-2024     5,12              34,3`;
  expect(read(page).map((row) => row.split("|")[0])).toEqual([
    "Neutrófilos # (NEUT#)",
    "Linfocitos % (LYMPH%)",
  ]);
});
