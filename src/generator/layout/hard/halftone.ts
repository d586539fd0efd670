import { tableBlocks } from "../body.ts";
import type { Body, Family } from "../design.ts";
import { Sheet } from "../sheet.ts";

/** A laser printer's grey: rows of black dots, each set off against the last. */
function shaded(sheet: Sheet, width: number, pitch: number): Sheet {
  let path = "";
  for (let row = 0; (row + 0.5) * pitch < sheet.height; row++)
    path += `M ${((row % 2) * pitch) / 2} ${(row + 0.5) * pitch} H ${width} `;
  const band = new Sheet();
  band.shape(path, 0, 0, { stroke: "#000000", weight: pitch * 0.36, dotPitch: pitch });
  return band.append(sheet);
}

const body: Body = (part, width, setting) => {
  const random = setting.random("halftone");
  const pitch = random.between(1.2, 1.9);
  const empty = new Sheet();
  empty.height = setting.design.fontSize * 1.5;
  return tableBlocks(part, width, setting)?.map(({ sheet, header }, index) => {
    if (index % 2 === 1) return { header, sheet: shaded(sheet, width, pitch) };
    if (random.chance(0.7)) return { header, sheet };
    return { header, sheet: sheet.append(shaded(empty, width, pitch)).append(empty) };
  });
};

/** Bands of dots lie behind every other row, and across empty ones. */
export const halftone: Family = () => ({
  rules: "none",
  headerFill: "none",
  sectionTitles: "plain",
  strandsTitles: true,
  accent: "#111111",
  emphasis: "bold",
  body,
});
