import type { Test } from "../../content/report.ts";
import {
  reviseResults,
  SPLITTABLE_RANGES,
  splitRange,
  withBoundsApart,
} from "../../content/revise.ts";
import { type Cell, cellHeight, cellWidth, drawCell, runOn, spans, words } from "../cell.ts";
import { valueLine } from "../cells.ts";
import { type Body, bodyInk, type Family, GREY, type Setting } from "../design.ts";
import { type Alignment, circlePath, Sheet } from "../sheet.ts";
import { titledBlocks } from "../titled-blocks.ts";

/** As shares of the width. */
const PLACES = { nameEnd: 0.36, start: 0.62, low: 0.72, high: 0.9 };

function drawGauge(test: Test, width: number, setting: Setting): Sheet {
  const { design } = setting;
  const { fontSize } = design;
  const { results } = test;
  const [result] = results;
  const sheet = new Sheet();
  const put = (cell: Cell, share: number, y: number, alignment: Alignment): void =>
    drawCell(sheet, cell, { x: width * share, y, alignment, fontSize });
  const name = runOn(
    words(result.name, bodyInk(design), results),
    width * PLACES.nameEnd - fontSize,
  );
  put(name, 0.01, 0, "left");
  put([valueLine(result, test, { ...setting, kinds: [] })], PLACES.nameEnd, 0, "left");

  const { low, high, number } = result;
  const bounds = splitRange(result);
  if (low !== null || high !== null) {
    const [from, to] = [low ?? 0, high ?? (low ?? 1) * 2];
    const span = PLACES.high - PLACES.low;
    const share = PLACES.low + (span * ((number ?? from) - from)) / (to - from || 1);
    const y = fontSize * 0.6;
    sheet.line(width * PLACES.start, y, width * (1 - PLACES.start), 0, "#e3b5ae", fontSize / 2);
    sheet.line(width * PLACES.low, y, width * span, 0, "#8fc79a", fontSize / 2);
    const x = width * Math.min(1, Math.max(PLACES.start, share));
    sheet.shape(circlePath(fontSize * 0.35), x, y, { fill: "#222222" });
  }
  const small = bodyInk(design, 0.9, { colour: GREY });
  for (const side of ["low", "high"] as const)
    put([spans(bounds[side], small, results)], PLACES[side], fontSize, "centre");
  sheet.height = Math.max(cellHeight(name, fontSize), fontSize * 2) + fontSize * design.padding * 2;
  return sheet;
}

const body: Body = (part, width, setting) => {
  const apart = reviseResults(part, withBoundsApart);
  const isTooWide = (test: Test): boolean =>
    cellWidth([valueLine(test.results[0], test, { ...setting, kinds: [] })]) >
    width * (PLACES.start - PLACES.nameEnd);
  if (apart.sections.some(({ tests }) => tests.some(isTooWide))) return undefined;
  return titledBlocks(apart, width, setting, (tests) =>
    tests.map((test) => drawGauge(test, width, setting)),
  );
};

/** A wellness report: the bounds stand under a scale, and nowhere else. */
export const gauges: Family = () => ({
  flagBeside: "after",
  footnotes: "none",
  notation: SPLITTABLE_RANGES,
  body,
});
