import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { read, readResults, type } from "./typed-page.ts";

describe("columns", () => {
  test("come in any order, with no header", () => {
    expect(
      read(`
      Zorbulin       12,5    3,6 -5,0     mmol/l     H
      Quux factor    <10     bis 20       U/l`),
    ).toEqual(["Zorbulin|12,5|mmol/l|3,6 -5,0|H", "Quux factor|<10|U/l|bis 20"]);
    expect(
      read(`
      Zorbulin       mmol/l    3.6 - 5.0    4.4
      Quux factor    U/l       < 20         7
      Blorp          g/l       1 - 2        1.5`),
    ).toEqual(["Zorbulin|4.4|mmol/l|3.6 - 5.0", "Quux factor|7|U/l|< 20", "Blorp|1.5|g/l|1 - 2"]);
  });

  test("may sort results into normal and abnormal", () => {
    expect(
      read(`
      Test Name          In Range    Out Of Range    Reference Range          Lab
      GLUCOSE                        104 H           65-99 mg/dL              EN
      EGFR               88                          > OR = 60 mL/min/1.73m2
      BUN/CREATININE     NOT APPLICABLE              6-22 (calc)
      GLOBULIN           2.4                         1.9-3.7 g/dL (calc)`),
    ).toEqual([
      "GLUCOSE|104|mg/dL|65-99|H",
      "EGFR|88|mL/min/1.73m2|> OR = 60",
      "BUN/CREATININE|NOT APPLICABLE|(calc)|6-22",
      "GLOBULIN|2.4|g/dL (calc)|1.9-3.7",
    ]);
  });

  test("of codes, methods and a second language are passed over", () => {
    expect(
      read(`
      1    NA     Natrium     Sodium       ISE           141    mmol/l    135 - 145
      2    ZRB    Zorbulin    Zorbuline    Photometry    2.5    g/l       1 - 3`),
    ).toEqual(["Natrium|141|mmol/l|135 - 145", "Zorbulin|2.5|g/l|1 - 3"]);
  });

  test("may hold the two ends of a range, and an earlier result", () => {
    expect(
      read(`
      Test         Previous    Result    Unit      Min     Max
      Zorbulin     3.9         4.4       mmol/L    3.5     5.1`),
    ).toEqual(["Zorbulin|4.4|mmol/L|3.5 - 5.1"]);
    expect(
      read(`
      Test           Current Result and Flag    Previous Result and Date    Units       Reference Interval
      WBC            11.2      High             6.1      03/14/2021         x10E3/uL    3.4-10.8
      Neutrophils    61                         55       03/14/2021         %           Not Estab.`),
    ).toEqual(["WBC|11.2|x10E3/uL|3.4-10.8|High", "Neutrophils|61|%|Not Estab."]);
  });

  test("may be dated, with gaps, and go on over the page", () => {
    const first = `
      Analyse      03.02.2023    14.06.2024    Einheit    Referenz
      Zorbulin     4,1           5,9 +         mmol/l     3,5 - 5,1`;
    expect(read([first, "      Quux                       7             U/l        < 20"])).toEqual(
      [
        "Zorbulin|4,1|mmol/l|3,5 - 5,1||2023-02-03",
        "Zorbulin|5,9|mmol/l|3,5 - 5,1|+|2024-06-14",
        "Quux|7|U/l|< 20||2024-06-14",
      ],
    );
  });

  test("may belong to two tables side by side, or stand beside prose", () => {
    expect(
      read(`
      Zorbulin   4.4   g/L   3 - 5      Blorp    12    U/L   < 20
      Quux       7     U/L   < 20       Frob     0.5   %     0 - 1`),
    ).toEqual([
      "Zorbulin|4.4|g/L|3 - 5",
      "Quux|7|U/L|< 20",
      "Blorp|12|U/L|< 20",
      "Frob|0.5|%|0 - 1",
    ]);
    expect(
      read(`
      Sodium      141   mmol/L   135 - 145      Samples are kept for 7 days and
                                                more than 5 mg of biotin a day
      Potassium   4.1   mmol/L   3.5 - 5.1      may disturb some of the tests.`),
    ).toEqual(["Sodium|141|mmol/L|135 - 145", "Potassium|4.1|mmol/L|3.5 - 5.1"]);
  });
});

describe("a row", () => {
  test.each([
    [
      "Hématies.............: 4 700 000 /mm3      N: 4 000 000 à 5 500 000",
      "Hématies|4 700 000|/mm3|4 000 000 à 5 500 000",
    ],
    ["Hemoglobin: 13.5 g/dL (13.0-17.0)", "Hemoglobin|13.5|g/dL|(13.0-17.0)"],
    ["Albumine (g/L)        45,0     36 - 48", "Albumine|45,0|g/L|36 - 48"],
    ["Гемоглобин, г/л       131      120 - 160", "Гемоглобин|131|г/л|120 - 160"],
    ["V.G.M. (N: 80 à 100)    :  85,1 fl", "V.G.M.|85,1|fl|80 à 100"],
    ["25-OH Vitamin D       31.0L    ng/mL    35-100", "25-OH Vitamin D|31.0|ng/mL|35-100|L"],
    ["CA 19-9               12       U/mL     <37", "CA 19-9|12|U/mL|<37"],
    ["INR                   1.01)             2.0-3.5", "INR|1.0||2.0-3.5"],
    ["Zorbulin              -42,1 %           50 - 70", "Zorbulin|42,1|%|50 - 70|-"],
    ["Base excess           -3.1     mmol/L   -2 - 2", "Base excess|-3.1|mmol/L|-2 - 2"],
    ["Kalium            +   5,3 mmol/l3,5-5,1", "Kalium|5,3|mmol/l|3,5-5,1|+"],
    ["WBC                   7.5      10 3/uL   4 - 11", "WBC|7.5|10 3/uL|4 - 11"],
    ["ANA                   1:160             <1:80", "ANA|1:160||<1:80"],
    [
      "Platelet Count        2,50,000   /cumm    1,50,000 - 4,10,000",
      "Platelet Count|2,50,000|/cumm|1,50,000 - 4,10,000",
    ],
    [
      "Leukocytes            5,100    10^3/µL    4,000    -   11,000",
      "Leukocytes|5,100|10^3/µL|4,000 - 11,000",
    ],
    ["| Sodium | 141 | mmol/L | 135 - 145 |", "Sodium|141|mmol/L|135 - 145"],
    ["Cholesterol           212      mg/dL    Desirable: <200", "Cholesterol|212|mg/dL|<200"],
    ["Glucose               95 70 - 110 mg/dL", "Glucose|95|mg/dL|70 - 110"],
  ])("%s", (line, row) => {
    expect(read(line)).toEqual([row]);
  });

  test("may hold a word, a grade or a count", () => {
    expect(
      read(`
      Test          Result          Reference
      Colour        Dark amber      Yellow
      Protein       ++              Negative
      Pus cells     2 - 3  /hpf     0 - 5
      Nitrite       Negative        Negative`),
    ).toEqual([
      "Colour|Dark amber||Yellow",
      "Protein|++||Negative",
      "Pus cells|2 - 3|/hpf|0 - 5",
      "Nitrite|Negative||Negative",
    ]);
  });

  test("in two units is two rows", () => {
    expect(
      read(`
      Urée              0,60 g/l        (0,11 - 0,44)
                  soit  10,02 mmol/l
      Neutrophiles      55 %     soit   3,5 G/L   (1,5 - 7,0)`),
    ).toEqual([
      "Urée|0,60|g/l|(0,11 - 0,44)",
      "Urée|10,02|mmol/l",
      "Neutrophiles|55|%",
      "Neutrophiles|3,5|G/L|(1,5 - 7,0)",
    ]);
  });

  test("in two units keeps each range with its own value", () => {
    expect(read("Neutrophiles     55,0 %     3,52 G/L    (1,40 à 7,70)")).toEqual([
      "Neutrophiles|55,0|%",
      "Neutrophiles|3,52|G/L|(1,40 à 7,70)",
    ]);
  });

  test("may have its range on the next line", () => {
    expect(read("Zorbulin (Total)      18.2    ng/ml\nReference Range : 30 - 100")).toEqual([
      "Zorbulin (Total)|18.2|ng/ml|30 - 100",
    ]);
  });

  test("may be a block under its name", () => {
    expect(
      read(`
      GLUCOSA
      Método: enzimático
      Resultado: 92 mg/dL
      Valores de referencia: 70 a 99 mg/dL`),
    ).toEqual(["GLUCOSA|92|mg/dL|70 a 99"]);
  });

  test("takes the range for the patient's sex and for adults", () => {
    expect(
      read(`
      Sex: Female      Collected: 24/03/2024

      Zorbulin      4.4    g/L     Male: 5 - 7
                                   Female: 3 - 5
      Quux          80     U/L     1 - 17 years: 50 - 300
                                   Adults: 40 - 130`),
    ).toEqual(["Zorbulin|4.4|g/L|3 - 5||2024-03-24", "Quux|80|U/L|40 - 130||2024-03-24"]);
  });
});

test("wrapped names are joined, without methods or headings", () => {
  expect(
    read(`
    Soluble zorbulin      4.4    g/L    3 - 5
    receptor
    Quux                  7      U/L    < 20
    (Photometry)
    Hormones
    Anti-blorp¬
                          12     U/L    < 20¬
    Antibodies`),
  ).toEqual([
    "Soluble zorbulin receptor|4.4|g/L|3 - 5",
    "Quux|7|U/L|< 20",
    "Anti-blorp Antibodies|12|U/L|< 20",
  ]);
});

test("paperwork, comments and interpretation tables are no results", () => {
  expect(
    read(`
    Name: Doe         Age: 42 Years      Tel. 040-4677 6406
    Weight:           70 kg
    Test              Result    Unit       Reference
    Glucose           5.6       mmol/L     3.9 - 6.0
    Collected         08:30 h
    The glucose of 5.6 mmol/L was reported to the ward by telephone.
    Normal            3.9 - 6.0
    Impaired          6.1 - 6.9 mmol/L
    Diabetes          >= 7.0    mmol/L
    Page 1 of 2`),
  ).toEqual(["Glucose|5.6|mmol/L|3.9 - 6.0"]);
});

test("OCR's slips in units are mended, but not where two units are as near, nor in a text layer", () => {
  const page = `
    Natrium     141    mmol/I    135 - 145
    Zorbulin    4,4    mmoll     3.5 - 5,1
    Quux        7,0    xg/l      1 - 9`;
  expect(read(page, "hybrid")).toEqual([
    "Natrium|141|mmol/l|135 - 145",
    "Zorbulin|4,4|mmol/l|3,5 - 5,1",
    "Quux|7,0|xg/l|1 - 9",
  ]);
  expect(read(page)[0]).toBe("Natrium|141|mmol/I|135 - 145");
});

test("any text gives well-formed rows", () => {
  const pieces = [
    "Sodium",
    "Result",
    "Unit",
    "Range",
    "5,3",
    "12",
    "<",
    "-",
    "+",
    ":",
    "(",
    ")",
    "g/l",
    "%",
    "H",
    "....",
    "|",
    "01.02.2024",
    "negativ",
    " ",
    " ",
    "   ",
    "\n",
  ];
  const page = fc.array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...pieces) },
      fc.string({ unit: "grapheme", maxLength: 4 }),
    ),
    { maxLength: 120, size: "max" },
  );
  fc.assert(
    fc.property(page, fc.constantFrom("text", "hybrid"), (parts, engine: any) => {
      for (const row of readResults([{ words: type(parts.join("")), engine }]))
        expect(row.value).toMatch(/\S/);
    }),
    { numRuns: 150 },
  );
});

test.each(["1", "1 ", "1.", "(", "a ", ". ", "1 g/l  ", "-"])(
  "a line of %j over and over is read without a stall",
  (piece) => {
    expect(read(`Zorbulin  ${piece.repeat(10_000)}`).length).toBeLessThanOrEqual(1);
  },
);
