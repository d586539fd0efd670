import { printDate } from "../content/notation.ts";
import { bodyInk, type Setting } from "../layout/design.ts";
import { scribble } from "../layout/furniture.ts";
import { circlePath, fitted, type Ink, type Mark, Sheet } from "../layout/sheet.ts";
import type { Severity } from "./severity.ts";

const STAMP = { width: 124, height: 46 };

function drawStamp(colour: string, { design, phrases, report }: Setting): Sheet {
  const sheet = new Sheet();
  const ink: Ink = { ...bodyInk(design), typeface: "grotesque", size: 15, bold: true, colour };
  const middle = STAMP.width / 2;
  sheet.rectangle(0, 0, STAMP.width, STAMP.height, { stroke: colour, weight: 1.8 });
  const { received } = phrases;
  const date = printDate(report.reported, report.notation);
  sheet.text(received, middle, 5, fitted(received, ink, STAMP.width - 14), "centre");
  sheet.text(date, middle, 26, { ...ink, size: 11 }, "centre");
  return sheet;
}

function turned(sheet: Sheet, x: number, y: number, degrees: number): Mark[] {
  const cosine = Math.cos((degrees * Math.PI) / 180);
  const sine = Math.sin((degrees * Math.PI) / 180);
  return sheet.marks.map((mark) => ({
    ...mark,
    x: x + mark.x * cosine - mark.y * sine,
    y: y + mark.x * sine + mark.y * cosine,
    degrees,
    opacity: 0.55,
  }));
}

/** What an office does to a page: a stamp, initials, holes. Only heavy use stamps over results. */
export function handlingMarks(page: number, severity: Severity, setting: Setting): Mark[] {
  const random = setting.random("handling", page);
  const { width, height } = setting.design.paper;
  const sheet = new Sheet();
  if (severity !== "light" && random.chance(0.5)) {
    for (const offset of [-113, 113])
      sheet.shape(circlePath(7), 16, height / 2 + offset, { fill: "#4a4a4a" });
  }
  if (page > 1 || random.chance(0.25)) return sheet.marks;

  const top = severity === "heavy" ? random.between(150, 420) : random.between(64, 84);
  const left = width * random.between(0.42, 0.6);
  const stamp = drawStamp(random.pick(["#2b3fa8", "#6a2c91", "#b3261e"]), setting);
  if (severity !== "light")
    stamp.shape(scribble(random), STAMP.width - 20, STAMP.height, { stroke: "#14205e", weight: 1 });
  return [...sheet.marks, ...turned(stamp, left, top, random.between(-12, 10))];
}
