import { expect, test } from "vitest";
import { read, readResults, type } from "./typed-page.ts";

test("a unit under its value and a captioned range under the name belong to the row", () => {
  const page = `Investigation                   Value
Free T3                         3.41~
Normal Range: 2.00 - 4.40       pg/mL

Ketones                         Positive~
Normal Range: Negative

aTPO                            12~
Rango de ref.: hasta 34         U/mL`;
  expect(read(page)).toEqual([
    "Free T3|3.41|pg/mL|2.00 - 4.40",
    "Ketones|Positive||Negative",
    "aTPO|12|U/mL|hasta 34",
  ]);
});

test("one range after a result in two units goes to the figure of its size", () => {
  const page = `Creatinine    0.98   mg/dL    87     µmol/L    0.72 - 1.17
Cholesterol   229    mg/dL    5.92   mmol/L    < 200
Glucose       90     mg/dL    5.0    mmol/L    3.9 - 5.5`;
  expect(read(page)).toEqual([
    "Creatinine|0.98|mg/dL|0.72 - 1.17",
    "Creatinine|87|µmol/L",
    "Cholesterol|229|mg/dL|< 200",
    "Cholesterol|5.92|mmol/L",
    "Glucose|90|mg/dL",
    "Glucose|5.0|mmol/L|3.9 - 5.5",
  ]);
});

test.each([
  ["Sexe: féminin", "Homme", "Femme", "118 - 156"],
  ["Sesso: M", "Uomini", "Donne", "131 - 169"],
  ["Płeć: kobieta", "Mężczyźni", "Kobiety", "118 - 156"],
])("of a column of ranges for each sex, %s picks one", (sex, men, women, range) => {
  const page = `${sex}

Test           Unit    ${men.padEnd(13)}${women.padEnd(13)}Result
Hémoglobine    g/l     131 - 169    118 - 156    148`;
  expect(read(page)).toEqual([`Hémoglobine|148|g/l|${range}`]);
});

test("a list with a date on each line is no table of tests across", () => {
  const page = `Entnahme     ID      Parameter   Messwert   Einheit   Normwert
06.01.2022   11068   Natrium     140        mmol/l    135-145
26.10.2021   51673   Natrium     138        mmol/l    135-145`;
  expect(read(page)).toEqual([
    "Natrium|140|mmol/l|135-145||2022-01-06",
    "Natrium|138|mmol/l|135-145||2021-10-26",
  ]);
});

test("a column of collection dates dates its rows from the right too", () => {
  const page = `Analyte   Value   Units    Range     Collected
Sodium    140     mmol/L   135-145   2022-05-26
Sodium    138     mmol/L   135-145   2022-03-07`;
  expect(read(page).map((row) => row.slice(-10))).toEqual(["2022-05-26", "2022-03-07"]);
});

test("the results in a paragraph are read one by one, across its lines", () => {
  const page = `Labor: Hb 13,2 g/dl, Leukozyten 6,5 /nl; Kreatinin 0,9~
mg/dl, CRP 12 mg/l (< 5), Natrium 141 mmol/l.`;
  expect(read(page)).toEqual([
    "Hb|13,2|g/dl",
    "Leukozyten|6,5|/nl",
    "Kreatinin|0,9|mg/dl",
    "CRP|12|mg/l|(< 5)",
    "Natrium|141|mmol/l",
  ]);
});

test("the ends of a drawn scale are the range, even beside a wrapped name", () => {
  const page = `Sodium              139 mmol/L~
                                   135       145

Mean corpuscular    29.4 pg~
hemoglobin                         26.8      32.6`;
  expect(read(page)).toEqual([
    "Sodium|139|mmol/L|135 - 145",
    "Mean corpuscular hemoglobin|29.4|pg|26.8 - 32.6",
  ]);
});

test("results in words that no list knows are read under their title", () => {
  const page = `Parametr     Wynik          Zakres referencyjny
Białko       nieobecne      nieobecne
Leukocyty    2-4 wpw        0-5 wpw
Nabłonki     pojedyncze     pojedyncze
Bakterie     liczne         brak`;
  expect(read(page).slice(2)).toEqual(["Nabłonki|pojedyncze||pojedyncze", "Bakterie|liczne||brak"]);
});

test("numbers that count the rows are no part of their names", () => {
  const page = `1 Sodium          141   mmol/L   135 - 145
2 Potassium       4.1   mmol/L   3.5 - 5.1
25 OH vitamin D   43    nmol/L   50 - 150`;
  const names = read(page).map((row) => row.split("|")[0]);
  expect(names).toEqual(["Sodium", "Potassium", "25 OH vitamin D"]);
});

test("every row of a page that OCR made little sense of is doubtful", () => {
  const page = { words: type("Sodium   141   mmol/L   135 - 145"), engine: "hybrid" } as const;
  expect(readResults([page])[0]?.confidence).toBeGreaterThan(0.9);
  expect(readResults([{ ...page, illegible: "blur" }])[0]?.confidence).toBeLessThan(0.5);
});

test("a name keeps the words that OCR has set well apart", () => {
  const page = `Гемоглобин  (Hb)    135   г/л       120 - 140
Глюкоза             4,5   ммоль/л   3,9 - 5,7`;
  expect(read(page, "hybrid")[0]).toBe("Гемоглобин (Hb)|135|г/л|120 - 140");
});
