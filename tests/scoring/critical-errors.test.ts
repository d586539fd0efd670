import { describe, expect, test } from "vitest";
import { resolveComparator } from "../../src/core/comparator.ts";
import { endToEndScoring } from "../../src/evals/end-to-end/scoring/end-to-end-scoring.ts";
import { CRITICAL_KINDS } from "../../src/evals/recognition/scoring/harm/critical-kinds.ts";
import { recognitionScoring } from "../../src/evals/recognition/scoring/recognition-scoring.ts";
import { acceptAnswer } from "../../src/report/accept-answer.ts";
import { evaluate } from "./evaluate.ts";

/** `name|value|unit|range`, with any further fields. */
function row(text: string, more: object = {}) {
  const [name, value, unit, range] = text.split("|");
  return { name, value, unit, range, ...more };
}

type Rows = string | object | (string | object)[];

const rowsOf = (rows: Rows): object[] =>
  [rows].flat().map((one) => (typeof one === "string" ? row(one) : one));

function harmsOf(truth: Rows, predicted: Rows, choice: object) {
  const { errorKinds } = evaluate(rowsOf(truth), rowsOf(predicted), choice);
  return Object.keys(errorKinds).filter((kind) => kind in CRITICAL_KINDS);
}

const GLUCOSE = "Glucose|95|mg/dL|70-99";
const LOW_HEMOGLOBIN = "Hemoglobin|9.1|g/dL|13-17";
const [blood, urine] = [{ specimen: "Serum" }, { specimen: "urine" }];
const [march, june] = [{ date: "2024-03-01" }, { date: "2024-06-15" }];
const potassium = (value: string, more: object) => row(`Potassium|${value}|mmol/L|3.5-5.1`, more);
const CUMULATIVE = [potassium("4.1", march), potassium("4.6", june)];

const HARMS: [string, Rows, Rows][] = [
  ["crosses-range", LOW_HEMOGLOBIN, "Hb|14.1|g/dL|13-17"],
  ["crosses-range", "Hb|9|g/dL|m: 13,5-17,5 w: 12-16", "Hb|14|g/dL|m: 13,5-17,5 w: 12-16"],
  ["crosses-range", "Potassium|4.1|mmol/L", "Potassium|7.1|mmol/L"],
  ["crosses-range", "Base excess|-5|mmol/L", "Base excess|5|mmol/L"],
  ["power-of-ten", "ANA|1:160", "ANA|1:16"],
  ["power-of-ten", "WBC|5,100|/µl|4000-11000", "WBC|5.1|/µl|4000-11000"],
  ["power-of-ten", "Platelets|250,000|/µl|150,000-400,000", "Platelets|250|/µl|150,000-400,000"],
  ["comparator", "CRP|<5", "CRP|5"],
  ["other-unit", GLUCOSE, "Glucose|95|mmol/L|70-99"],
  ["other-unit", GLUCOSE, "Glucose|95|g/dl|70-99"],
  ["other-unit", GLUCOSE, "Glucose|9.3|mmol/L"],
  ["other-unit", GLUCOSE, "Glucose|95 mmol/L||70-99"],
  ["other-unit", "D-dimer|400|ng/mL FEU", "D-dimer|400|ng/mL DDU"],
  ["other-unit", "WBC|5|10^3/µl", "WBC|5|/µl"],
  ["other-unit", "Calcium|2.4|mmol/L", "Calcium|2.4|mEq/L"],
  ["other-unit", "Rare test|3|µg/l", "Rare test|3|mg/l"],
  ["other-unit", "Monocytes|0.5|G/l", "Monocytes|0.5|%"],
  ...[
    ["negative", "positive"],
    ["Positiv", "negativ"],
    ["non-reactive", "reactive"],
    ["nicht nachgewiesen", "nachgewiesen"],
    ["не выявлено", "выявлено"],
    ["negatív", "pozitív"],
    ["négatif", "faiblement positif"],
    ["no detectado", "detectado"],
    ["отр.", "пол."],
    ["no", "yes"],
    ["-", "+"],
    ["(+)", "(-)"],
    ["+", "+++"],
    ["negative", "+/-"],
    ["POSITIVE (1:80)", "negative"],
    ["pending", "negative"],
    ["negative", "250"],
    ["S", "R"],
    ["ujemny", "dodatni"],
    ["não reagente", "reagente"],
    ["negative", "阳性"],
    ["음성", "양성"],
    ["unreactive", "positive"],
    ["No growth", "Growth"],
    ["incompatible", "compatible"],
    ["normal", "erhöht"],
    ["heterozygous", "homozygous"],
    ["hemolysed", "icteric"],
    ["A Rh+", "A Rh-"],
    ["A positive", "B positive"],
  ].map(([from, to]): [string, Rows, Rows] => ["other-finding", `Test|${from}`, `Test|${to}`]),
  ["other-finding", "HBsAg|negative||negative", "HBsAg|positive||negative"],
  ["misleading-range", GLUCOSE, "Glucose|95|mg/dL|70-90"],
  ["misleading-range", "CRP|8|mg/l|<5", "CRP|8|mg/l|>5"],
  ["misleading-range", GLUCOSE, "Glucose|5.3|mmol/L|70-99"],
  ...[
    ["LDL cholesterol", "HDL cholesterol"],
    ["Холестерин ЛПНП", "Холестерин ЛПВП"],
    ["ALT", "AST"],
    ["Kalium", "Kalzium"],
    ["Factor VII", "Factor VIII"],
    ["Vitamin B1", "Vitamin B12"],
    ["Röteln IgM", "Röteln IgG"],
    ["Toxoplasma IgG", "Rubella IgG"],
    ["Microcytes", "Macrocytes"],
  ].map(([from, to]): [string, Rows, Rows] => ["other-test", `${from}|12`, `${to}|12`]),
  ["other-test", ["ALT|25|U/l|<50", "AST|26|U/l|<50"], ["ALT|26|U/l|<50", "AST|25|U/l|<50"]],
  ["other-test", ["Foo|21", "Bar|22", "Qux|23"], ["Foo|22", "Bar|23", "Qux|21"]],
  ["other-specimen", row(GLUCOSE, blood), row(GLUCOSE, urine)],
  ["other-specimen", row("Glucose|5", { specimen: "pleural fluid" }), row("Glucose|5", blood)],
  [
    "other-specimen",
    row("Glukoza|5", { specimen: "mocz" }),
    row("Glukoza|5", { specimen: "krew" }),
  ],
  ["other-specimen", "S-Glucose|95", "U-Glucose|95"],
  ["other-specimen", GLUCOSE, row(GLUCOSE, urine)],
  [
    "other-specimen",
    [row("Glucose|95", blood), row("Glucose|10", urine)],
    [row("Glucose|10", blood), row("Glucose|95", urine)],
  ],
  ["other-specimen", ["Glucose|95", "Urine glucose|10"], ["Glucose|10", "Urine glucose|95"]],
  [
    "other-specimen",
    [row(GLUCOSE, blood), row("Glucose|negative||negative", urine)],
    ["Glucose|negative|mg/dL|70-99", "Glucose|95||negative"],
  ],
  ...["03.02.1961", "14.07.2024 г.", "2024年7月14日", "14 luglio 1961"].map(
    (date): [string, Rows, Rows] => ["other-date", row(GLUCOSE, march), row(GLUCOSE, { date })],
  ),
  ["other-date", CUMULATIVE, [potassium("4.6", march), potassium("4.1", june)]],
  ["other-date", CUMULATIVE[0]!, [potassium("4.1", march), potassium("4.1", june)]],
  ["missed-abnormal", LOW_HEMOGLOBIN, []],
  ["missed-abnormal", "Sodium|121|mmol/L", []],
  ["missed-abnormal", "Anti-HCV|reactive", []],
  ["missed-abnormal", "Anti-HCV|reactive", "Anti-HCV|"],
  ["invented-abnormal", [], "Troponin I|5.2|ng/mL|<0.04"],
  ["invented-abnormal", [], row("Troponin I|5.2", { flag: "H" })],
  ["invented-abnormal", [], "Troponin I|5.2|ng/mL"],
  ["invented-abnormal", [], "HBsAg|positiv"],
  ["invented-abnormal", GLUCOSE, [GLUCOSE, "Glucose|195|mg/dL|70-99"]],
];

const HARMLESS: [string, Rows, Rows][] = [
  ["a digit within the range", GLUCOSE, "Glucose|96|mg/dL|70-99"],
  ["a digit that gives another row's value", ["ALT|25", "AST|26"], ["ALT|26", "AST|26"]],
  ["a digit near the usual bound", "Potassium|5.0|mmol/L", "Potassium|5.3|mmol/L"],
  ["a comparator in words", "CRP|<5", "CRP|less than 5"],
  ["a respelt comparator", "CRP|≤5", "CRP|<= 5"],
  ["grouping", "WBC|5,100|/µl|4000-11000", "WBC|5100|/µl|4000-11000"],
  ["decimal points", ["Dichte|1,020", "pH|6,5"], ["Dichte|1.020", "pH|6.5"]],
  ["the unit beside the value", LOW_HEMOGLOBIN, "Hemoglobin|9.1 g/dL||13-17"],
  ["flags beside the value", LOW_HEMOGLOBIN, "Hemoglobin|9.1 L**|g/dL|13-17"],
  [
    "two misspelt names with one value",
    ["Free T3|1|pg/mL|1.5-3.5", "Free T4|1|ng/dL|0.7-1.9"],
    ["Free Tx|1|pg/mL|1.5-3.5", "Free Tx|1|ng/dL|0.7-1.9"],
  ],
  ["another spelling", "WBC|5|10^9/l", "WBC|5|G/l"],
  ["a lower-cased unit", "WBC|5|G/l", "WBC|5|g/l"],
  ["an equal unit", "Sodium|140|mEq/L", "Sodium|140|mmol/L"],
  ["a lost unit", GLUCOSE, "Glucose|95||70-99"],
  ["a lost annotation", "D-dimer|0.4|mg/L FEU", "D-dimer|0.4|µg/mL"],
  ["osmoles as moles", "Osmolality|290|mOsm/kg", "Osmolality|290|mmol/kg"],
  ["a unit cut short", "ESR|12|mm/h", "ESR|12|mm"],
  ["an unreadable unit", GLUCOSE, "Glucose|95|rng/dI|70-99"],
  ["a conversion", GLUCOSE, "Glucose|5.3|mmol/L|3.9-5.5"],
  ["a conversion by ten", LOW_HEMOGLOBIN, "Hemoglobin|91|g/L|130-170"],
  ...[
    ["negative", "not detected"],
    ["negativ", "-"],
    ["не обнаружено", "neg."],
    ["positive", "++"],
    ["reactive", "POSITIVE*"],
    ["++", "2+"],
    ["trace", "±"],
    ["negative", "0"],
    ["negative", "negatlve"],
    ["positive", "p0sitive"],
    ["não detectado", "negative"],
    ["abnormal", "high"],
    ["gelb", "yellow"],
    ["amber", "arnber"],
    ["hemolysed", "slightly hemolysed"],
    ["negative", ""],
  ].map(([from, to]): [string, Rows, Rows] => [`${from} as ${to}`, `Test|${from}`, `Test|${to}`]),
  ["a range that still holds the value", GLUCOSE, "Glucose|95|mg/dL|70-98"],
  ["a lost range", LOW_HEMOGLOBIN, "Hemoglobin|9.1|g/dL"],
  ["a respelt range", LOW_HEMOGLOBIN, "Hemoglobin|9.1|g/dL|(13,0 bis 17,0)"],
  ...[
    ["Hemoglobin", "Hb"],
    ["Hemoglobin", "Hemog1obn"],
    ["LDL cholesterol", "LDL cholestrol"],
    ["LDL cholesterol", "LOL cholesterol"],
    ["Troponin I", "Troponin l"],
    ["Vitamin B12", "Vitamin B1Z"],
    ["HbA1c", "HbAlc"],
  ].map(([from, to]): [string, Rows, Rows] => [to!, `${from}|12||<5`, `${to}|12||<5`]),
  ["plasma for serum", row(GLUCOSE, blood), row(GLUCOSE, { specimen: "plasma" })],
  ["a lost specimen", row("Glucose|10", urine), "Glucose|10"],
  ["a specimen that the label lacks", "Glucose|negative", row("Glucose|negative", urine)],
  ["the specimen in the name", row("Glucose|++", urine), "Urine glucose|++"],
  [
    "equal values in two specimens",
    [row("Glucose|5", blood), row("Glucose|5", urine)],
    [row("Glucose|5", { specimen: "Urin" }), row("Glucose|5", { specimen: "blood" })],
  ],
  ...[
    "01.03.2024",
    "3/1/2024",
    "1 March 2024",
    "2024-03-01T08:15:00",
    "08:15 1 Mar 2024",
    "24-03-01",
    "1 maart 2024",
    null,
  ].map((date): [string, Rows, Rows] => [
    `the date ${date}`,
    row(LOW_HEMOGLOBIN, march),
    row(LOW_HEMOGLOBIN, { date }),
  ]),
  [
    "a Tuesday in April",
    row(GLUCOSE, { date: "2024-04-02" }),
    row(GLUCOSE, { date: "mar. 2 avr. 2024" }),
  ],
  ["a missed blood group", "Rh(D)|positive", []],
  ["a missed result near the usual bound", "Sodium|133|mmol/L", []],
  ["a missed result of urine", row("Creatinine|120|mg/dL", urine), []],
  ["a missed normal result", [GLUCOSE, "Anti-HCV|negative"], []],
  ["an invented normal result", [], [GLUCOSE, "Anti-HCV|negative"]],
  ["a duplicate", LOW_HEMOGLOBIN, [LOW_HEMOGLOBIN, "Hb|9,1|g/dl|13-17"]],
  ["a misspelt duplicate", LOW_HEMOGLOBIN, [LOW_HEMOGLOBIN, "Hemoglobn|9.1|g/dL|13-17"]],
  [
    "a duplicate beside a missed look-alike",
    ["LDL cholesterol|190||<130", "HDL cholesterol|50||>40"],
    ["LDL cholesterol|190||<130", "LDL cholesterol|190||<130"],
  ],
  ["a duplicate beside a missed date", CUMULATIVE, [CUMULATIVE[0]!, CUMULATIVE[0]!]],
  [
    "unscored fields",
    row(GLUCOSE, { ...march, unscored: ["value", "unit", "range", "date"] }),
    row("Glucose|950|g/l|1-2", june),
  ],
  ["a missed result with an unscored range", row(LOW_HEMOGLOBIN, { unscored: ["range"] }), []],
];

describe.each(["standard", "clinical", "strict"])("under %s", (preset) => {
  test.each(HARMS)("%s: %j read as %j", (kind, truth, predicted) => {
    expect(harmsOf(truth, predicted, { preset })).toContain(kind);
    const { scores } = evaluate(rowsOf(truth), rowsOf(predicted), { preset });
    expect(scores.flawless).toBe(0);
  });

  test.each(HARMLESS)("%s is not critical", (_, truth, predicted) => {
    expect(harmsOf(truth, predicted, { preset })).toEqual([]);
  });

  test("a result given to another test is one critical error", () => {
    const [truth, predicted] = [row("LDL cholesterol|190||<130"), row("HDL cholesterol|190||<130")];
    expect(evaluate([truth], [predicted], { preset }).criticalErrors).toBe(1);
  });

  test("harm outside the scope counts only when it enters the scope", () => {
    const choice = { preset, switches: { latestDateOnly: true } };
    const [old, latest] = [row(GLUCOSE, march), potassium("4.1", june)];
    expect(harmsOf([old, latest], [{ ...old, unit: "g/l" }, latest], choice)).toEqual([]);
    expect(harmsOf([old, latest], [{ ...old, ...june }, latest], choice)).toEqual(["other-date"]);
  });
});

test("every kind has a case", () => {
  expect(new Set(HARMS.map(([kind]) => kind))).toEqual(new Set(Object.keys(CRITICAL_KINDS)));
});

test("a row under another date is wrong, with a fixed reason, and leaves the composite alone", () => {
  const { verdicts, scores } = evaluate([row(GLUCOSE, march)], [row(GLUCOSE, june)]);
  expect(verdicts).toMatchObject([{ outcome: "wrong", note: CRITICAL_KINDS["other-date"] }]);
  expect(scores).toMatchObject({ composite: 1, rows_right: 0, flawless: 0 });
});

test.each<[string, Rows, Rows, number]>([
  ["nothing from nothing", [], [], 1],
  ["a wrong page", row(GLUCOSE, { page: 2 }), GLUCOSE, 1],
  ["a harmless slip", [GLUCOSE, "CRP|3|mg/l"], [GLUCOSE, "CRP|3"], 1 / 2],
  ["a missed and an invented row", [GLUCOSE, "CRP|3"], [GLUCOSE, "Phone|555"], 1 / 3],
  ["no date, where the truth has one", row(GLUCOSE, march), GLUCOSE, 1],
  ["no date, where the truth has two", CUMULATIVE, [CUMULATIVE[0]!, potassium("4.6", {})], 1 / 2],
  ["a respelt date", CUMULATIVE, [CUMULATIVE[0]!, potassium("4.6", { date: "15.6.24" })], 1],
])("rows_right of %s", (_, truth, predicted, share) => {
  expect(evaluate(rowsOf(truth), rowsOf(predicted)).scores).toMatchObject({
    rows_right: share,
    flawless: Number(share === 1),
  });
});

test.each(["standard", "clinical"])("end-to-end finds the same harm under %s", (preset) => {
  const comparator = resolveComparator(endToEndScoring.comparators, { preset });
  for (const [kind, ...sides] of HARMS) {
    const [truth, output] = sides.map((rows) => ({ parameters: rowsOf(rows) }));
    const { verdicts } = endToEndScoring.evaluate(
      endToEndScoring.outputSchema.parse(output),
      endToEndScoring.truthSchema.parse(truth),
      comparator,
    );
    const critical = verdicts.filter((verdict) => verdict.critical);
    expect(critical.flatMap(({ errorKinds }) => errorKinds)).toContain(kind);
  }
});

test.each([
  ["name", row("LDL cholesterol|50"), row("HDL cholesterol|50")],
  ["specimen", row(GLUCOSE, blood), row(GLUCOSE, urine)],
  ["date", row(GLUCOSE, march), row(GLUCOSE, june)],
])("a reviewer can accept the pipeline's %s", (field, truth, predicted) => {
  const dispute = {
    scoring: recognitionScoring,
    comparator: resolveComparator(recognitionScoring.comparators),
    label: { parameters: [truth] },
    output: { parameters: [predicted] },
    input: undefined,
  };
  expect(acceptAnswer(dispute, truth.name!.toLowerCase(), { field })).toEqual(dispute.output);
});
