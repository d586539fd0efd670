import type { Test } from "../../content/report.ts";
import { cellSheet, type Line, runOn, spans, words } from "../cell.ts";
import { type Body, bodyInk, type Family, type Setting } from "../design.ts";
import { titledBlocks } from "../titled-blocks.ts";

function typed({ results }: Test, { design, random }: Setting): Line {
  const [{ name, value, flag, unit, range }] = results;
  const ink = bodyInk(design);
  const colon = random("colon").chance(0.5) ? [{ text: ":", ink, glued: true }] : [];
  const fields = random("field order").pick([
    [value, unit, range, flag],
    [value, flag, unit, range],
    [value, flag, range, unit],
  ]);
  return [
    ...words(name, ink, results),
    ...colon,
    ...fields.flatMap((text) => spans(text, ink, results)),
  ];
}

const body: Body = (part, width, setting) => {
  const { fontSize } = setting.design;
  return titledBlocks(part, width, setting, (tests) =>
    tests.map((test) => cellSheet(runOn(typed(test, setting), width), fontSize / 2, fontSize)),
  );
};

/** A table pasted as plain text: a result a line, single spaces, and no columns. */
export const running: Family = (random) => ({
  typeface: random.pick(["grotesque", "serif", "mono"]),
  sectionTitles: "plain",
  footnotes: "none",
  notation: { flags: random.pick(["letters", "star", "words"]), brackets: random.chance(0.5) },
  body,
});
