import type { Test } from "../../content/report.ts";
import { cellSheet, type Line, runOn, spans, words } from "../cell.ts";
import { type Body, bodyInk, type Family } from "../design.ts";

const body: Body = (part, width, { design }) => {
  const { fontSize } = design;
  const ink = bodyInk(design);
  const clause = ({ results }: Test, isLast: boolean): Line => {
    const [{ name, value, unit, range, flag }] = results;
    return [
      ...words(name, ink, results),
      ...[value, unit, flag, range].flatMap((text) => spans(text, ink, results)),
      { text: isLast ? "." : ";", ink, glued: true },
    ];
  };
  return part.sections.map(({ title, tests }) => {
    const text = [
      ...words(`${title}:`, { ...ink, bold: true }),
      ...tests.flatMap((test) => clause(test, test === tests.at(-1))),
    ];
    const sheet = cellSheet(runOn(text, width - fontSize), 0, fontSize);
    sheet.height += fontSize;
    return { sheet };
  });
};

/** A discharge letter: each panel is a paragraph. */
export const letter: Family = (random) => ({
  patientBlock: "open",
  footnotes: "none",
  notation: { brackets: true, flags: random.pick(["none", "arrows", "letters"]) },
  body,
});
