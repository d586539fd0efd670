import type { Test } from "../../content/report.ts";
import { type Cell, cellHeight, cellSheet, cellWidth, runOn, spans, words } from "../cell.ts";
import { flagLine } from "../cells.ts";
import { type Body, bodyInk, type Family, GREY, type Setting } from "../design.ts";
import { Sheet } from "../sheet.ts";
import { inGroupsOf, titledBlocks } from "../titled-blocks.ts";

const GAP = 6;

function cardText({ results }: Test, room: number, setting: Setting): Cell {
  const { design, phrases, random } = setting;
  const [result] = results;
  const { name, value, unit, range } = result;
  const small = bodyInk(design, 0.9, { colour: GREY });
  const caption = `${random("caption").pick(phrases.headings.range)}:`;
  const large = bodyInk(design, 1.3, { bold: true });
  return [
    ...runOn(words(name, bodyInk(design, 1, { bold: true }), results), room),
    [
      ...spans(value, large, results),
      ...spans(unit, { ...large, bold: false }, results),
      ...flagLine(result, setting).map((span) => ({
        ...span,
        ink: { ...span.ink, size: large.size },
      })),
    ],
    ...(range ? runOn([...words(caption, small), ...spans(range, small, results)], room) : []),
  ];
}

const body: Body = (part, width, setting) => {
  const { design, random } = setting;
  const { fontSize } = design;
  // Small type means that the page is crowded.
  const across = fontSize < 7.5 ? 4 : random("cards across").pick([2, 3, 3]);
  const pitch = (width + GAP) / across;
  const inset = fontSize * design.padding * 2;
  const room = pitch - GAP - 2 * inset;
  const textsOf = (tests: readonly Test[]): Cell[] =>
    tests.map((test) => cardText(test, room, setting));
  if (part.sections.some(({ tests }) => textsOf(tests).some((text) => cellWidth(text) > room)))
    return undefined;

  const paint = design.rules === "zebra" ? { fill: design.tint } : { stroke: GREY };
  function drawRow(texts: readonly Cell[]): Sheet {
    const sheet = new Sheet();
    const height = Math.max(...texts.map((text) => cellHeight(text, fontSize))) + 2 * inset;
    for (const [index, text] of texts.entries()) {
      sheet.rectangle(index * pitch, 0, pitch - GAP, height, paint);
      sheet.place(cellSheet(text, inset, fontSize), index * pitch, inset);
    }
    sheet.height = height + inset;
    return sheet;
  }
  return titledBlocks(part, width, setting, (tests) =>
    inGroupsOf(across, textsOf(tests)).map(drawRow),
  );
};

/** A patient portal's tiles, two or three abreast. */
export const cards: Family = () => ({ footnotes: "none", body });
