import { describe, expect, test } from "vitest";
import { read, readResults, type } from "./typed-page.ts";

describe("cards", () => {
  test("stand side by side, with the value under the range and above a scale", () => {
    expect(
      read(`
      Calcium                             Zorbulin
      Normal range: 8.6 - 10.2 mg/dL      Normal range: 3.5 - 5.1 mmol/L
                8.2 L                                   4.4
          8.6          10.2                   3.5             5.1

      Quux factor                         Blorp antigen
      Normal range: 5 - 15 U/L            Normal value: Negative
                   9                      Positive`),
    ).toEqual([
      "Calcium|8.2|mg/dL|8.6 - 10.2|L",
      "Zorbulin|4.4|mmol/L|3.5 - 5.1",
      "Quux factor|9|U/L|5 - 15",
      "Blorp antigen|Positive||Negative",
    ]);
  });

  test("keep a range under the name out of the name", () => {
    expect(
      read(`
      Zorbulin¬
                                                5.7 g/dL¬
      Reference Range: 3.4-10.8 g/dL`),
    ).toEqual(["Zorbulin|5.7|g/dL|3.4-10.8"]);
  });

  test("may label every part", () => {
    expect(
      read(`
      ZORBULINA
      Material: Soro
      Resultado:     97 mg/dL
      Valor de referência: Até 99 mg/dL`),
    ).toEqual(["ZORBULINA|97|mg/dL|Até 99"]);
  });
});

describe("cells of several lines", () => {
  test("are centred on the value, beside a column of materials", () => {
    expect(
      read(`
      Test              Material    Result    Unit    Range
      Blorp             Serum       1.5       g/L     1 - 2
      Soluble Quux~
      Binding Zorb      Serum       29        pg      27 - 31~
      Capacity
      Zorbulin¬
                        Serum       4.4       U/L     3 - 5¬
      Reductase`),
    ).toEqual([
      "Blorp|1.5|g/L|1 - 2",
      "Soluble Quux Binding Zorb Capacity|29|pg|27 - 31",
      "Zorbulin Reductase|4.4|U/L|3 - 5",
    ]);
  });

  test("keep their tiers from the row above", () => {
    expect(
      read(`
      Test          Result    Unit     Range
      Blorp         108       mg/dL
                                       Desirable: < 200~
      Zorbulin      212       mg/dL    Borderline High: 200 - 239~
                                       High: >= 240`),
    ).toEqual(["Blorp|108|mg/dL", "Zorbulin|212|mg/dL|< 200"]);
  });

  test("may break a finding or a unit, and a negation is never lost", () => {
    expect(
      read(`
      Test          Result      Unit       Range
      Zorbulin      84          mL/min/    >60~
                                1.73m2
      Quux antigen  Not                    Not~
                    Detected               Detected`),
    ).toEqual(["Zorbulin|84|mL/min/1.73m2|>60", "Quux antigen|Not Detected||Not Detected"]);
  });
});

describe("ranges", () => {
  test("follow two values in the same order", () => {
    expect(read("Segmentados   57,0 %   3.956 /mm3    40 a 70 %    1.800 a 7.000/mm3")).toEqual([
      "Segmentados|57,0|%|40 a 70",
      "Segmentados|3.956|/mm3|1.800 a 7.000",
    ]);
  });

  test("are two columns of limits under titles in any language", () => {
    expect(
      read(`
      Tutkimus      Tulos    Yksikkö    Ala     Ylä
      Zorbulin      5,9      mmol/l     4,0     10,0
      Quux          301      U/l        150     400`),
    ).toEqual(["Zorbulin|5,9|mmol/l|4,0 - 10,0", "Quux|301|U/l|150 - 400"]);
  });

  test("hold rows together whose low, normal and high values have a column each", () => {
    expect(
      read(`
      Zorbulina              91            55 - 99 mg/dL
      Relación quux                 24     13 - 17
      Blorp          1.1                   2 - 4 mg/dL`),
    ).toContain("Relación quux|24||13 - 17");
  });
});

test("results in running text are read, and a sentence with figures is not", () => {
  expect(
    read(`
    Serum zorbulin level 112 umol/L [59 - 104]; Above high reference limit
    Haematocrit 0.42 [0.4 - 0.5]
    Quux clearance per 1.73 square metres 61 mL/min
    Precision: within run 5.3%, between runs: 11.9 %`),
  ).toEqual([
    "Serum zorbulin level|112|umol/L|[59 - 104]",
    "Haematocrit|0.42||[0.4 - 0.5]",
    "Quux clearance per 1.73 square metres|61|mL/min",
  ]);
});

test("small print beside a value is the method of the name above it", () => {
  const words = type(`
    Zorbuline~
    Uricase        48     mg/L     24 - 57`).map((word) =>
    word.text === "Uricase"
      ? { ...word, upright: { ...word.upright, top: word.upright.top + 2 } }
      : word,
  );
  expect(readResults([{ words, engine: "text" }])).toMatchObject([
    { name: "Zorbuline", value: "48" },
  ]);
});

test("a name may open with a per cent sign", () => {
  expect(read("% Saturation    22 %    15 - 50")).toEqual(["% Saturation|22|%|15 - 50"]);
});

test.each([
  ["-1.6", "see note", "-1.6||see note"],
  ["-1.6", "negative", "-1.6||negative"],
  ["-0.6", "> –1.0", "-0.6||> –1.0"],
  ["-2.0", "3 - 11    L", "-2.0||3 - 11|L"],
  ["+0.4", "< -1", "+0.4||< -1"],
  ["+3.1", "±2", "+3.1||±2"],
  ["-3.1", "-2.5 - -1.0", "-3.1||-2.5 - -1.0"],
  ["-3.1", "3.5 - 5.1", "3.1||3.5 - 5.1|-"],
])("a sign is a flag only beside a range of positive numbers: %s, %s", (value, range, row) => {
  const page = `
Test         Result   Unit     Reference range
Sodium       140      mmol/l   135 - 145
T-score      ${value}              ${range}`;
  expect(read(page)).toEqual(["Sodium|140|mmol/l|135 - 145", `T-score|${row}`]);
});

test("a minus that is taken for a flag is doubted, since the value may be negative", () => {
  const [plain, signed] = ["2", "-2"].map((value) => {
    const words = type(
      `Sodium       140   mmol/l   135 - 145\nAnion gap    ${value}   mmol/l   3 - 11`,
    );
    return readResults([{ words, engine: "text" }])[1]!;
  });
  expect(signed).toMatchObject({ value: "2", flag: "-" });
  expect(signed!.confidence).toBeLessThan(Math.min(0.9, plain!.confidence!));
});
