import { describe, expect, test } from "vitest";
import { read, readResults, type } from "./typed-page.ts";

describe("a value is not mistaken", () => {
  test("for its lower limit, under titles that no list knows or under none", () => {
    const rows = `
      Zorbulin      4,0     10,0    5,9     mmol/l
      Quux          150     400     301     U/l
      Blorp         1,2     2,4     2,9 H   g/l`;
    const expected = [
      "Zorbulin|5,9|mmol/l|4,0 - 10,0",
      "Quux|301|U/l|150 - 400",
      "Blorp|2,9|g/l|1,2 - 2,4|H",
    ];
    expect(read(rows)).toEqual(expected);
    expect(read(`      Tutkimus      Ala     Ylä     Tulos   Yksikkö${rows}`)).toEqual(expected);
  });

  test("for an earlier one, where only its flag and range tell them apart", () => {
    expect(
      read(`
      Zorbulin      0.2     4.4     g/L    3 - 5
      Quux          950     7       U/L    2 - 20
      Blorp         41      1.5     g/L    1 - 2`).map((row) => row.split("|")[1]),
    ).toEqual(["4.4", "7", "1.5"]);
  });

  test("for the dated ones under a title that calls them earlier", () => {
    expect(
      read(`
      Examen       Résultat    Unité    Références     Antériorités
                                                       13/03/2021    14/02/2020
      Zorbuline    0,92        g/L      0,70 - 1,10    0,88          0,95`),
    ).toEqual(["Zorbuline|0,92|g/L|0,70 - 1,10"]);
  });

  test("for the start of a wrapped range, where a dash is its flag", () => {
    expect(
      read(`
      Zorbulin      0,15 -    g/L    0,19 - 1,00~
      Quux          1,7 -     %      2,0 - 9,9`),
    ).toEqual(["Zorbulin|0,15|g/L|0,19 - 1,00|-", "Quux|1,7|%|2,0 - 9,9|-"]);
  });

  test("for a range, under two dates of the patient's details", () => {
    expect(
      read(`
                    28.08.1979        14.04.2023
      Test          Result    Unit    Range
      Zorbulin      17.5      mg/L    <5.0`),
    ).toEqual(["Zorbulin|17.5|mg/L|<5.0"]);
  });

  test("for the change since last time", () => {
    expect(read("Zorbulin    4.4    g/L    3 - 5    +1.2 %")).toEqual(["Zorbulin|4.4|g/L|3 - 5"]);
  });

  test("for the count beside it in a differential", () => {
    expect(
      read(`
      Test            %       Absolute    Unit       Range
      Neutrophils     55.0    3.52        10^9/L     2.0-7.5
      Lymphocytes     35.0    2.24        10^9/L     1.0-4.0`),
    ).toEqual([
      "Neutrophils|55.0|%",
      "Neutrophils|3.52|10^9/L|2.0-7.5",
      "Lymphocytes|35.0|%",
      "Lymphocytes|2.24|10^9/L|1.0-4.0",
    ]);
  });

  test("for the dots of a halftone band, though 888 may be a result", () => {
    const page = `
      Sodium       888888 141    mmol/L    135 - 145
      Ferritin     88888
      Zorbulin     888           U/L       100 - 900
      Iron         8883`;
    const words = type(page).map((word) => ({
      ...word,
      confidence: word.text === "8883" ? 0.6 : 1,
    }));
    expect(readResults([{ words, engine: "hybrid" }]).map(({ value }) => value)).toEqual([
      "141",
      "888",
    ]);
  });
});

describe("a range", () => {
  test.each(["Potassium", "Blorp factor"])(
    "of %s, whose value is lost, goes to no neighbour",
    (name) => {
      expect(
        read(`
      Test            Result    Unit      Range
      Zorbulin        4.4       g/L
      ${name.padEnd(26)}mmol/L    3.5 - 5.1
      Quux            7         U/L`),
      ).toEqual(["Zorbulin|4.4|g/L", "Quux|7|U/L"]);
    },
  );

  test("that is wrapped after its dash is whole", () => {
    expect(
      read(`
      Calcium     3.10    mmol/L    2.15-~
                                    2.55
      Sodium      141     mmol/L    (137 -~
                                    147)`),
    ).toEqual(["Calcium|3.10|mmol/L|2.15-2.55", "Sodium|141|mmol/L|(137 - 147)"]);
  });

  test.each([
    "Zorbulin        4.4 g/L~\n                3 - 5",
    "Zorbulin        4.4 g/L~\n3 - 5",
    "Zorbulin ...... 4.4 g/L\n   (normal: 3 - 5)",
    "Zorbulin\n   Result: 4.4    Unit: g/L    Range: 3 - 5",
    "Test:       Zorbulin\nResult:     4.4 g/L\nReference:  3 - 5",
  ])("is found in the lines of %j", (record) => {
    expect(read(record)).toEqual(["Zorbulin|4.4|g/L|3 - 5"]);
  });

  test("may stand under a line on the method", () => {
    expect(
      read(`
      ZORBULINA                  92 mg/dL
         Método: Hexoquinasa
         Valores de referencia: 70 - 100`),
    ).toEqual(["ZORBULINA|92|mg/dL|70 - 100"]);
  });
});

test.each([
  "Client services       1.866.555.0100     Specimen",
  "Courier               (246) 555-0151               8 - 17 h",
  "Labor Nord            030 2312 5315",
  "Oakhallow T et al. J Lab Pract 2019; 65: 1123 - 1131",
  "New method since 03/2021, values about 8 % higher",
  "Repeat in 6 - 8 weeks",
])("%j under a table is no result", (line) => {
  expect(
    read(`
Test                  Result    Unit     Range
Zorbulin              4.4       g/L      3 - 5
Quux                  7         U/L      2 - 20
${line}`),
  ).toEqual(["Zorbulin|4.4|g/L|3 - 5", "Quux|7|U/L|2 - 20"]);
});

describe("no row is lost", () => {
  test("with the name in the last column", () => {
    expect(
      read(`
      4.4    g/L    3 - 5     Zorbulin
      27 H   U/L    2 - 20    Quux factor`),
    ).toEqual(["Zorbulin|4.4|g/L|3 - 5", "Quux factor|27|U/L|2 - 20|H"]);
  });

  test("with the tests across and the dates down", () => {
    expect(
      read(`
      Date          Zorbulin    Soluble quux~
                                factor
                    g/L         U/L
      03.02.2023    4.1         27 H
      14.06.2024                7
      Reference     3 - 5       < 20`),
    ).toEqual([
      "Zorbulin|4.1|g/L|3 - 5||2023-02-03",
      "Soluble quux factor|27|U/L|< 20|H|2023-02-03",
      "Soluble quux factor|7|U/L|< 20||2024-06-14",
    ]);
  });

  test("from the oldest column, which stands next to the ranges", () => {
    expect(
      read(`
                  Entnahme Datum    28.04.06 16:50    31.07.06 05:00
      Zorbulin     120-160 g/l          121               135
      Quux            < 35 U/l           12`),
    ).toEqual([
      "Zorbulin|121|g/l|120-160||2006-04-28",
      "Zorbulin|135|g/l|120-160||2006-07-31",
      "Quux|12|U/l|< 35||2006-04-28",
    ]);
  });

  test("from tables side by side that have no ranges, or are of different lengths", () => {
    expect(
      read(`
      WBC     7.2    10^3/uL      RBC    4.51    10^6/uL      PLT    250    10^3/uL
      LYM%    30.1   %            HGB    13.5    g/dL         MPV    9.1    fL
                                  HCT    40.2    %`).map((row) => row.split("|", 2).join(" ")),
    ).toEqual(["WBC 7.2", "LYM% 30.1", "RBC 4.51", "HGB 13.5", "HCT 40.2", "PLT 250", "MPV 9.1"]);
  });

  test("for want of a unit and a range", () => {
    expect(
      read(`
      Aspetto           Paglierino
      basale            77          mg/dL     60 - 110
      dopo un'ora       137
      dopo due ore      95`),
    ).toEqual([
      "Aspetto|Paglierino",
      "basale|77|mg/dL|60 - 110",
      "dopo un'ora|137",
      "dopo due ore|95",
    ]);
  });

  test("where columns change after a heading, with no header", () => {
    expect(
      read(`
      Zorbulin      4.4       g/L       3 - 5
      Quux          7         U/L       2 - 20
      Blorp         1.5       g/L       1 - 2

      Hormones
      Frob          10 - 40   < 5       pg/mL
      Wibble        1 - 9     3.2       ng/mL
      Wobble        2 - 8     4.0       ng/mL`).slice(3),
    ).toEqual(["Frob|< 5|pg/mL|10 - 40", "Wibble|3.2|ng/mL|1 - 9", "Wobble|4.0|ng/mL|2 - 8"]);
  });

  test("where each has its own date", () => {
    expect(
      read(`
      Zorbulin     13.03.2021     45     ng/mL     30 - 400
      Zorbulin     04.02.2020     52     ng/mL     30 - 400`),
    ).toEqual(["Zorbulin|45|ng/mL|30 - 400||2021-03-13", "Zorbulin|52|ng/mL|30 - 400||2020-02-04"]);
  });

  test("under Chinese or Turkish titles", () => {
    expect(
      read(`
      序号    代号    项目名称        结果      单位      参考范围
      1       WBC     白细胞计数      2.50 ↓    10^9/L    3.50～9.50
      2       HBsAg   乙肝表面抗原    阴性                阴性`),
    ).toEqual(["白细胞计数|2.50|10^9/L|3.50～9.50|↓", "乙肝表面抗原|阴性||阴性"]);
    expect(
      read(`
      Tetkik Adı      Önceki Sonuç    Sonuç    Birim      Referans Aralığı
      Sedimantasyon   9               12       mm/saat    0 - 20`),
    ).toEqual(["Sedimantasyon|12|mm/saat|0 - 20"]);
  });
});

test("a unit may be printed only in the header", () => {
  expect(
    read(`
    Test          Result (mg/dL)    Range
    Zorbulin      92                70 - 100`),
  ).toEqual(["Zorbulin|92|mg/dL|70 - 100"]);
});

test.each([
  ["Zorbulin      2.1 (Low)    g/L     3 - 5", "Zorbulin|2.1|g/L|3 - 5|Low"],
  ["Zorbulin      2.1   [L]    g/L     3 - 5", "Zorbulin|2.1|g/L|3 - 5|L"],
  ["Zorbuline     2,1 B        g/L     3 - 5", "Zorbuline|2,1|g/L|3 - 5|B"],
  ["Zorbulin      7.1    Y     g/L     3 - 5", "Zorbulin|7.1|g/L|3 - 5|Y"],
  ["Zorbulin      4.1    g/L   3 - 5    E", "Zorbulin|4.1|g/L|3 - 5"],
  ["Zorbulin²⁾    4.1    g/L¹⁾   3 - 5", "Zorbulin|4.1|g/L|3 - 5"],
  ["Zorbulin*     4.1    fL*     3 - 5", "Zorbulin|4.1|fL|3 - 5"],
  ["Zorbulin      7.1    4.0-10.010^9/L", "Zorbulin|7.1|10^9/L|4.0-10.0"],
])("marks and flags are told apart in %j", (line, row) => {
  expect(read(line)).toEqual([row]);
});

test.each([
  ["Zorbulin    7.1      103/µL     4 - 10", "Zorbulin|7.1|10³/µL|4 - 10"],
  ["Zorbulin    88 f L              80 - 98", "Zorbulin|88|fL|80 - 98"],
  ["Zorbulin    12. 5    g/dL       12 - 16", "Zorbulin|12.5|g/dL|12 - 16"],
  ["Zorbulin    5.2      3.9-6.1mmo1/1", "Zorbulin|5.2|mmol/l|3.9-6.1"],
  ["Zorbulin    4.3      4.2-5.410~12/1", "Zorbulin|4.3|10^12/l|4.2-5.4"],
  ["p02         97       mmHg       70 - 100", "pO2|97|mmHg|70 - 100"],
])("what OCR spoils is mended in %j", (line, row) => {
  expect(read(line, "hybrid")).toEqual([row]);
});

describe("a ruling line", () => {
  const rowsOf = (page: string, rules: any[]) =>
    readResults([{ words: type(page), engine: "text", rules }]).map(({ name, value, range }) =>
      [name, value, range].join("|"),
    );
  const down = (column: number) => ({ left: column * 6, right: column * 6, top: 0, bottom: 99 });
  const under = (line: number) => ({
    left: 0,
    right: 400,
    top: line * 14 + 12,
    bottom: line * 14 + 12,
  });

  test("parts numbers that a space would join", () => {
    const page = "Zorbulin    5 100 - 9 000    U/L";
    expect(rowsOf(page, [])).toEqual([]);
    expect(rowsOf(page, [down(13.5)])).toEqual(["Zorbulin|5|100 - 9 000"]);
  });

  test("says which row an evenly spaced line belongs to", () => {
    const page = `\
Blorp      1.5    g/L
                         Adults: 3 - 5
Zorbulin   4.4    g/L`;
    expect(rowsOf(page, [under(1)])).toEqual(["Blorp|1.5|3 - 5", "Zorbulin|4.4|"]);
    expect(rowsOf(page.replace("5\n", "5~\n"), [under(0)])).toEqual([
      "Blorp|1.5|",
      "Zorbulin|4.4|3 - 5",
    ]);
  });
});

describe("confidence", () => {
  const confidenceOf = (line: string, unsure?: string) => {
    const page = `Calcium     2.3    mmol/L    2.1 - 2.6\nUrea        5.1    mmol/L    2.5 - 7.5\n${line}`;
    const words = type(page).map((word) => ({
      ...word,
      confidence: word.text === unsure ? 0.7 : 1,
    }));
    return readResults([{ words, engine: "hybrid" }])[2]?.confidence as number;
  };

  test("is high for a whole row that agrees with itself", () => {
    expect(confidenceOf("Sodium      141    mmol/L    135 - 145")).toBeGreaterThan(0.9);
  });

  test.each([
    ["OCR is unsure of the value", "Sodium      141    mmol/L    135 - 145", "141"],
    ["the flag contradicts the range", "Sodium      141 H  mmol/L    135 - 145"],
    ["the value is far from the range", "Sodium      1.41   mmol/L    135 - 145"],
    ["the range is cut short", "Sodium      141    mmol/L    135 -"],
    ["the range is missing", "Sodium      141    mmol/L"],
    ["the unit is unknown", "Sodium      141    xqz/k     135 - 145"],
  ])("is low where %s", (_, line, unsure?: string) => {
    expect(confidenceOf(line, unsure)).toBeLessThan(0.8);
  });
});
