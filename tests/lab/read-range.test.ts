import { expect, it } from "vitest";
import { interpret } from "../../src/lab/interpret.ts";
import { type RangeOptions, readRange } from "../../src/lab/read-range.ts";
import { readValue } from "../../src/lab/read-value.ts";

/** In interval notation, with `?` after one whose condition is unconfirmed. */
function read(text: string, options?: RangeOptions) {
  const range = readRange(text, options);
  if (range.kind !== "bounds") return range.kind;
  const low = range.low ? `${range.low.inclusive ? "[" : "("}${range.low.value}` : "";
  const high = range.high ? `${range.high.value}${range.high.inclusive ? "]" : ")"}` : "";
  return `${low};${high}${range.unconfirmed ? "?" : ""}`;
}

it.each([
  ["3,8 – 10,5", "[3.8;10.5]"],
  ["70 -140", "[70;140]"],
  ["7,35 à 7,45", "[7.35;7.45]"],
  ["3.6-10.0", "[3.6;10]"],
  ["1—2", "[1;2]"],
  ["1−2", "[1;2]"],
  ...[..."―⁃─﹣－\u00ad～〜∼÷", "--", " -- ", "---", "——"].map((dash) => [
    `3.5${dash}5.5`,
    "[3.5;5.5]",
  ]),
  ["－2～2", "[-2;2]"],
  ["-2--+2", "[-2;2]"],
  ["-3--3", "[-3;3]"],
  ["-5--2", "[-5;-2]"],
  ["3 to 5", "[3;5]"],
  ["3 bis 5", "[3;5]"],
  ["3-tól 5-ig", "[3;5]"],
  ["от 3 до 5", "[3;5]"],
  ["de 3 a 5", "[3;5]"],
  [">3 - <5", "(3;5)"],
  ["between 3 and 5", "[3;5]"],
  ["150 000 - 400 000", "[150000;400000]"],
  ["800-1,200", "[800;1200]"],
  ["40% - 75%", "[40;75]"],
  ["Normal: 3-5", "[3;5]"],
  ["80-98 fl", "[80;98]"],
  ["-2 - 2", "[-2;2]"],
  ["-2,0 - +3,0", "[-2;3]"],
  ["-3--1", "[-3;-1]"],
  ["−2 bis 2", "[-2;2]"],
  ["<200", ";200)"],
  ["< 0.41", ";0.41)"],
  ["≤1.0", ";1]"],
  ["bis 5", ";5]"],
  ["до 5", ";5]"],
  ["5 alatt", ";5)"],
  ["- 5", ";5]"],
  ["5-ig", ";5]"],
  ["не более 5", ";5]"],
  ["jusqu’à 5", ";5]"],
  ["inférieur à 5", ";5)"],
  ["LESS THAN 5", ";5)"],
  [">25", "(25;"],
  ["≥2.50", "[2.5;"],
  ["ab 60", "[60;"],
  ["größer 60", "(60;"],
  ["60 felett", "(60;"],
  ["> 60 ml/min/1,73m²", "(60;"],
  ["0", "[0;0]"],
  ["87±5 фл", "[82;92]"],
  ["4,0–9,0×10⁹/л", "[4;9]"],
  ["4.0-9.0 10^9/L", "[4;9]"],
  ["<150 mg/24h", ";150)"],
  ["<200 desirable, 200-239 borderline, ≥240 high", ";200)"],
  ["Deficient: <20 Insufficient: 20-29 Sufficient: 30-100", "[30;100]"],
  ["Homme : 1–13", "[1;13]?"],
  ["Kinder (1-2 J) <630", ";630)?"],
  ["À jeun : 70–110", "[70;110]?"],
  ["m: 13,5-17,5 w: 12-16", "unknown"],
  ["follicular 2-12, luteal 1-9", "unknown"],
  ["2,2-2,7 mmol/l (8,8-10,2 mg/dl)", "unknown"],
  ["4,000-10,000", "unknown"],
  ["10-5", "unknown"],
  ["5", "unknown"],
  ["see note", "unknown"],
  ["", "unknown"],
  ["High: >240", "unknown"],
  ["negativ", "qualitative"],
  ["<1:80", "titre"],
])("reads %j as %s", (text, expected) => {
  expect(read(text)).toBe(expected);
});

it.each<[string, RangeOptions, string]>([
  ["m: 13,5-17,5 w: 12-16", { sex: "male" }, "[13.5;17.5]"],
  ["m: 13,5-17,5 w: 12-16", { sex: "female" }, "[12;16]"],
  ["Ж: 140±20 г/л М: 160±20 г/л", { sex: "male" }, "[140;180]"],
  ["13-17 (M), 12-16 (F)", { sex: "female" }, "[12;16]"],
  ["H: 13-17 M: 12-16", { sex: "female" }, "[12;16]"],
  ["M: 13-17 F: 12-16", { sex: "male" }, "[13;17]"],
  ["Homme : 1–13", { sex: "male" }, "[1;13]"],
  ["Homme : 1–13", { sex: "female" }, "unknown"],
  ["Kinder (1-2 J) <630", { age: 2.5 }, ";630)"],
  ["Kinder (1-2 J) <630", { age: 30 }, "unknown"],
  ["мужчины (18–44 года) 4,3–5,7", { sex: "male", age: 44 }, "[4.3;5.7]"],
  ["< 14 yrs : 2-5.5 lakh/cmm", { age: 9 }, "[2;5.5]"],
  [
    "M: 18-44 y 4.3-5.7; 45-64 y 4.2-5.6; F: 18-44 y 3.8-5.1; 45-64 y 3.8-5.3",
    { sex: "female", age: 50 },
    "[3.8;5.3]",
  ],
  ["Children: 3-5, Adults: 2-4", { age: 40 }, "[2;4]"],
  ["2,2-2,7 mmol/l (8,8-10,2 mg/dl)", { unit: "mg/dL" }, "[8.8;10.2]"],
  ["2,2-2,7 mmol/l (8,8-10,2 mg/dl)", { unit: "mmol/L" }, "[2.2;2.7]"],
  ["4,000-10,000", { decimalMark: "." }, "[4000;10000]"],
  ["1,005-1,030", { decimalMark: "," }, "[1.005;1.03]"],
])("reads %j for %j as %s", (text, options, expected) => {
  expect(read(text, options)).toBe(expected);
});

it.each([
  ["5", "3-5", "normal"],
  ["5", "<5", "high"],
  ["5", "≤5", "normal"],
  ["2,9", "3-5", "low"],
  ["60", ">60", "low"],
  ["<0.5", "<5", "normal"],
  ["<0.5", "0-5", "normal"],
  ["<10", "<5", "unknown"],
  ["<3", "3-5", "low"],
  ["<4", "3-5", "unknown"],
  [">90", ">60", "normal"],
  [">5", "3-5", "high"],
  ["2-4", "0-5", "normal"],
  ["4-8", "0-5", "unknown"],
  ["5,100", "4-10", "unknown"],
  ["1:160", "<1:80", "high"],
  ["<1:80", "<1:80", "normal"],
  ["positiv", "negativ", "high"],
  ["not detected", "negative", "normal"],
  ["trace", "negative", "unknown"],
  ["120", "À jeun : 70–110", "unknown"],
])("interprets %j against %j as %s", (value, range, expected) => {
  expect(interpret(readValue(value), readRange(range))).toBe(expected);
});
