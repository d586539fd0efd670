import type { Language } from "../../../lab/language.ts";
import type { Result } from "../../content/report.ts";
import { reviseResults } from "../../content/revise.ts";
import { type Rearrange, tableBlocks } from "../body.ts";
import type { Line, Span } from "../cell.ts";
import { type Body, bodyInk, type Family, type Setting } from "../design.ts";
import { Sheet } from "../sheet.ts";

const LETTERS: Readonly<Record<Language, Record<"low" | "high", string>>> = {
  en: { low: "LO", high: "HI" },
  de: { low: "T", high: "E" },
  hu: { low: "A", high: "M" },
  ru: { low: "Н", high: "В" },
  fr: { low: "B", high: "É" },
  es: { low: "B", high: "A" },
};

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const POWER = new RegExp(`([${SUPERSCRIPTS}]+)`);
const RAISED_SCALE = 0.65;

const footnoteMark = ({ random }: Setting): string =>
  random("footnote mark").pick(["a", "2", "*", "†", "(1)", "#"]);

function reword(result: Result, { report, random }: Setting): Result {
  const { interpretation, unit } = result;
  const style = random("flag style").pick(["(L)", "[L]", "own", "(own)"]);
  const letters = style.includes("own") ? LETTERS[report.language] : { low: "L", high: "H" };
  const raised = (digits: string): string =>
    [...digits].map((digit) => SUPERSCRIPTS[Number(digit)]).join("");
  return {
    ...result,
    unit: unit?.replace(/(?<=10)[\^E](\d+)/, (_, digits) => raised(digits)) ?? null,
    ...((interpretation === "low" || interpretation === "high") && {
      flag: style.replace(/own|L/, letters[interpretation]),
    }),
  };
}

/** As a word processor sets a power: ordinary digits, small and raised. */
function raisePowers(span: Span): Line {
  return span.text
    .split(POWER)
    .filter(Boolean)
    .map((text, index) => ({
      ...span,
      text,
      glued: index > 0,
      ...(POWER.test(text) && {
        text: text.normalize("NFKC"),
        ink: { ...span.ink, size: span.ink.size * RAISED_SCALE },
      }),
    }));
}

const addMarks: Rearrange = (columns, setting) => {
  const { design, random } = setting;
  const mark = { text: footnoteMark(setting), ink: bodyInk(design, RAISED_SCALE), glued: true };
  return columns.map((column) => {
    const { kind } = column;
    if (kind !== "name" && kind !== "unit") return column;
    return {
      ...column,
      cell(test, width) {
        const own = column.cell(test, width - design.fontSize);
        const lines = kind === "unit" ? own.map((line) => line.flatMap(raisePowers)) : own;
        const last = lines.at(-1) ?? [];
        const isMarked = last.length > 0 && random("mark", kind, test.code).chance(0.18);
        return isMarked ? [...lines.slice(0, -1), [...last, mark]] : lines;
      },
    };
  });
};

const body: Body = (part, width, setting) => {
  const reworded = reviseResults(part, (result) => reword(result, setting));
  const blocks = tableBlocks(reworded, width, setting, addMarks);
  const legend = new Sheet();
  legend.height = setting.design.fontSize;
  const text = `${footnoteMark(setting)} ${setting.phrases.footnote}`;
  legend.paragraph(text, 0, width, bodyInk(setting.design, 0.85));
  return blocks && [...blocks, { sheet: legend }];
};

/** Flags in brackets or the language's own letters, footnote marks, and raised powers of ten. */
export const marked: Family = () => ({
  footnotes: "none",
  firstPanel: "blood-count",
  notation: { flags: "letters" },
  body,
});
