import type { Test } from "../../content/report.ts";
import { cellSheet, type Line, lineWidth, spans } from "../cell.ts";
import { type Body, bodyInk, type Family, GREY, type Setting } from "../design.ts";
import { isCrowded } from "../extra-lines.ts";
import { LINE_HEIGHT, Sheet } from "../sheet.ts";
import { titledBlocks } from "../titled-blocks.ts";
import { wordingOf } from "./wording.ts";

/** The form's words on either side of a blank, and what was typed into it. */
interface Field {
  readonly before: Line;
  readonly typed: Line;
  readonly after: Line;
}

/** In multiples of the font size. */
const LEAST_BLANK = 5;
const BLANK_MARGIN = 0.4;
const FIELD_GAP = 2;

function fieldOf({ results }: Test, setting: Setting): Field {
  const { design, random } = setting;
  const [{ name, value, flag, unit, range }] = results;
  const ink = bodyInk(design);
  const typewriter = bodyInk(design, 1.05, {
    typeface: "mono",
    colour: random("ribbon").pick(["#111111", "#1d2a78"]),
  });
  const caption = spans(`(${wordingOf(setting).norm}:`, ink);
  const norm = range
    ? [...caption, ...spans(range, ink, results), { text: ")", ink, glued: true }]
    : [];
  const label = spans(name, ink, results);
  const measure = spans(unit, ink, results);
  const typed = [value, flag].flatMap((text) => spans(text, typewriter, results));
  return random("norm before blank").chance(0.35)
    ? { before: [...label, ...norm], typed, after: measure }
    : { before: label, typed, after: [...measure, ...norm] };
}

function leastWidth({ before, typed, after }: Field, fontSize: number): number {
  const blank = Math.max(LEAST_BLANK * fontSize, lineWidth(typed) + 2 * fontSize);
  return lineWidth(before) + blank + lineWidth(after) + 2 * BLANK_MARGIN * fontSize;
}

function spareWidth(fields: readonly Field[], width: number, fontSize: number): number {
  const gaps = (fields.length - 1) * FIELD_GAP * fontSize;
  return fields.reduce((spare, field) => spare - leastWidth(field, fontSize), width - gaps);
}

/** Two short fields share a line, as a form saves paper. */
function intoLines(fields: readonly Field[], width: number, fontSize: number): Field[][] {
  const lines: Field[][] = [];
  for (const field of fields) {
    const line = lines.at(-1);
    if (line?.length === 1 && spareWidth([...line, field], width, fontSize) >= 0) line.push(field);
    else lines.push([field]);
  }
  return lines;
}

function drawLine(fields: readonly Field[], width: number, setting: Setting): Sheet {
  const { design, random } = setting;
  const { fontSize } = design;
  const margin = BLANK_MARGIN * fontSize;
  const top = fontSize * (isCrowded(setting) ? 0.3 : 0.7);
  // Paper never sits quite true in the printer, so all typing is off the line by the same amount.
  const lift = fontSize * random("register").between(0.1, 0.3);
  const stretch = spareWidth(fields, width, fontSize) / fields.length;
  const sheet = new Sheet();
  const write = (line: Line, x: number, y: number): void =>
    sheet.place(cellSheet([line], 0, fontSize), x, y);
  let left = 0;
  for (const field of fields) {
    const right = left + leastWidth(field, fontSize) + stretch;
    const blankLeft = left + lineWidth(field.before) + margin;
    const afterLeft = right - lineWidth(field.after);
    write(field.before, left, top);
    sheet.line(blankLeft, top + fontSize * 1.05, afterLeft - margin - blankLeft, 0, GREY);
    write(field.typed, (blankLeft + afterLeft - margin - lineWidth(field.typed)) / 2, top - lift);
    write(field.after, afterLeft, top);
    left = right + FIELD_GAP * fontSize;
  }
  sheet.height = top + fontSize * LINE_HEIGHT;
  return sheet;
}

const body: Body = (part, width, setting) => {
  const { fontSize } = setting.design;
  const linesOf = (tests: readonly Test[]): Field[][] =>
    intoLines(
      tests.map((test) => fieldOf(test, setting)),
      width,
      fontSize,
    );
  const lines = part.sections.flatMap(({ tests }) => linesOf(tests));
  if (lines.some((fields) => spareWidth(fields, width, fontSize) < 0)) return undefined;
  return titledBlocks(part, width, setting, (tests) =>
    linesOf(tests).map((fields) => drawLine(fields, width, setting)),
  );
};

/**
 * A district clinic's printed blank: each result is typed onto a rule between the form's words,
 * one or two to a line, so that nothing forms a column.
 */
export const districtClinic: Family = (random) => ({
  typeface: random.pick(["serif", "serif", "grotesque"]),
  fontSize: random.pick([9, 9.5, 10]),
  letterhead: "centred",
  patientBlock: "open",
  sectionTitles: random.pick(["plain", "centred"]),
  padding: 0.45,
  footnotes: "none",
  watermark: false,
  notation: { brackets: false, flags: random.pick(["none", "none", "star", "letters"]) },
  body,
});
