import { isOutOfRange, type Result } from "../../content/report.ts";
import { reviseResults } from "../../content/revise.ts";
import { tableBlocks } from "../body.ts";
import type { Body, Family } from "../design.ts";
import { withNotes } from "../extra-lines.ts";
import { provenance, remarksOf } from "../remarks.ts";

const body: Body = (part, width, setting) => {
  const { random } = setting;
  const space = random("space in brackets").pick(["", " "]);
  const inSquareBrackets = (result: Result): Result => ({
    ...result,
    range: result.range && `[${space}${result.range}${space}]`,
  });
  const revised = reviseResults(part, inSquareBrackets);
  return withNotes(tableBlocks(revised, width, setting), revised, width, setting, (test) => [
    ...(random("names method", test.code).chance(0.6) ? provenance(test, setting).slice(1) : []),
    ...(isOutOfRange(test.results[0]) && random("repeated", test.code).chance(0.5)
      ? [remarksOf(setting).repeated]
      : []),
  ]);
};

/**
 * A Spanish or Italian hospital: an asterisk in a column of its own, ranges in square brackets, and
 * lines for the method and for remarks under some rows.
 */
export const publicHospital: Family = (random) => ({
  columns: [
    random.pick([
      ["name", "flag", "value", "unit", "range"],
      ["name", "value", "flag", "unit", "range"],
    ] as const),
  ],
  headerRow: random.pick(["page", "none"]),
  rules: "none",
  sectionTitles: random.pick(["band", "underlined"]),
  valueAlignment: "right",
  emphasis: "bold",
  notation: { brackets: false, flags: "star" },
  body,
});
