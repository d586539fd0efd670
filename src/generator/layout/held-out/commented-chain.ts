import { isOutOfRange, type Test } from "../../content/report.ts";
import { type Rearrange, tableBlocks } from "../body.ts";
import { spans } from "../cell.ts";
import type { Column } from "../columns.ts";
import { bodyInk, type Family, GREY } from "../design.ts";
import { isCrowded } from "../extra-lines.ts";
import { remarksOf } from "../remarks.ts";
import { amendCells, prose } from "./parts.ts";
import { wordingOf } from "./wording.ts";

const rearrange: Rearrange = (columns, setting) => {
  const { design, random } = setting;
  const small = bodyInk(design, 0.85);
  function remark({ tiers, results: [result], method, code }: Test): string {
    if (tiers.length > 0) return tiers.map(({ label, range }) => `${label}: ${range}`).join("; ");
    if (isOutOfRange(result)) return remarksOf(setting).repeated;
    return random("names method", code).chance(0.2) ? method : "";
  }
  const comments: Column = {
    kind: "method",
    heading: wordingOf(setting).comment,
    alignment: "left",
    cell: (test) => (isCrowded(setting) ? [] : prose(remark(test), small, small.size * 15)),
  };
  const printsCodes = random("service codes").chance(0.5) && !isCrowded(setting);
  const serviceCode = ({ code }: Test): string =>
    `A09.05.${random("service", code).integer(101, 299)}`;
  const amended = amendCells(columns, {
    name: (cell, test) =>
      printsCodes ? [...cell, spans(serviceCode(test), { ...small, colour: GREY })] : cell,
    value: (cell) => cell.map((line) => line.map((span) => ({ ...span, glued: true }))),
  });
  return [...amended, comments];
};

/**
 * A Russian chain: an asterisk joined to the value, the code of the service under the name, and a
 * last column of comments that wrap and quote other ranges.
 */
export const commentedChain: Family = (random) => ({
  columns: [["name", "value", "unit", "range"]],
  fontSize: random.pick([8.5, 9]),
  headerRow: "page",
  rules: random.pick(["rows", "grid", "none"]),
  nameShare: 0.3,
  flagBeside: "after",
  footnotes: "none",
  decoys: 0,
  notation: { brackets: false, flags: "star" },
  body: (part, width, setting) => tableBlocks(part, width, setting, rearrange),
});
