import { describe, expect, test } from "vitest";
import { type Box, boxFromEdges, overlapArea } from "../../src/core/box.ts";
import type { Word } from "../../src/core/document.ts";
import { printDate } from "../../src/generator/content/notation.ts";
import { LAYOUT_NAMES, USUAL_LAYOUTS } from "../../src/generator/layout/layout-names.ts";
import { widthOf } from "../../src/generator/pdf/fonts.ts";
import { renderDocument } from "../../src/generator/render-document.ts";
import { typeset } from "../../src/generator/typeset.ts";
import { LANGUAGES } from "../../src/lab/language.ts";
import { readTextLayer } from "../support/documents.ts";
import { planOf, saveDocument } from "./support.ts";

function squeezed(text: string) {
  // A power may be printed as ordinary digits, raised.
  return text.normalize("NFKC").replace(/\s/g, "");
}

/** The words that lie mostly in the box. A mark glued to one may stick out. */
function textInside(box: Box, words: readonly Word[]) {
  const inside = words.filter(
    (word) => overlapArea(word.box, box) > 0.5 * word.box.width * word.box.height,
  );
  return inside.map(({ text }) => squeezed(text)).join("");
}

describe.each(LAYOUT_NAMES)("the %s layout", (layout) => {
  // To keep the suite short, layouts take the languages in turn: two for a usual one, else one.
  const isUsual = USUAL_LAYOUTS.includes(layout);
  const turn = LAYOUT_NAMES.indexOf(layout) % LANGUAGES.length;
  const languages = LANGUAGES.filter((_, index) =>
    isUsual ? index % 3 === turn % 3 : index === turn,
  );

  test.each(languages)("prints every truth value inside its box, in %s", async (language) => {
    const plan = planOf({ layout, language, seed: [layout.length, LANGUAGES.indexOf(language)] });
    const { notation } = typeset(plan).setting.report;
    const { files, rows } = await renderDocument(plan);
    const document = saveDocument(files[0]!);
    expect(rows.length).toBeGreaterThanOrEqual(8);
    expect(rows.length).toBeLessThanOrEqual(35);

    for (const page of new Set(rows.map((row) => row.page!))) {
      const words = await readTextLayer(document, page);
      const wholePage = squeezed(words.map(({ text }) => text).join(""));
      for (const row of rows.filter((row) => row.page === page)) {
        const inside = textInside(row.bbox!, words);
        // A range or a unit may wrap, or stand in pieces.
        const pieces = (text?: string | null) => (isUsual ? [text] : (text?.split(/[-– /]/) ?? []));
        for (const text of [...row.name.split(" "), row.value, ...pieces(row.range), row.flag])
          expect(inside).toContain(squeezed(text ?? ""));
        for (const text of pieces(row.unit))
          expect(layout === "unit-headings" ? wholePage : inside).toContain(squeezed(text ?? ""));
        expect(row.bbox!.height).toBeLessThan(layout === "flowsheet" ? 0.2 : 0.07);
        if (row.date) expect(wholePage).toContain(squeezed(printDate(row.date, notation)));
      }
    }
  });

  test("keeps text on the page, legible and clear of other text, even when crowded", () => {
    const crowded = { name: "", pages: 2, resultsPerPage: 30 };
    // Seeds above 6 are crowded. A usual layout's six seeds meet every language.
    for (const seed of isUsual ? [1, 3, 5, 8, 10, 12] : [layout.length % 6, 9]) {
      const language = LANGUAGES[seed % LANGUAGES.length];
      const { pages } = typeset(
        planOf({ layout, language, seed: [seed], variant: seed > 6 ? crowded : undefined }),
      );
      for (const { marks, size } of pages) {
        const texts = marks.filter((mark) => mark.type === "text").filter((mark) => !mark.degrees);
        const boxes = texts.map(({ x, y, text, ink }) => {
          const edges = {
            left: x + 0.1,
            top: y,
            right: x + widthOf(text, ink),
            bottom: y + ink.size,
          };
          return {
            text,
            box: boxFromEdges(edges, size),
            onPage: x > 0 && edges.right < size.width && edges.bottom < size.height,
          };
        });
        const misplaced = boxes.filter(
          ({ box, onPage }, index) =>
            !onPage || boxes.slice(0, index).some((other) => overlapArea(box, other.box) > 0),
        );
        expect(misplaced.map(({ text }) => text)).toEqual([]);
        expect(
          Math.min(...texts.filter((mark) => mark.results?.length).map(({ ink }) => ink.size)),
        ).toBeGreaterThan(layout === "marked" ? 4 : 5);
      }
    }
  });

  test("fills exactly the pages and results asked for", () => {
    const lengths = [
      [1, 1],
      [2, 50],
      [4, 10],
      [8, 30],
    ] as const;
    for (const [pages, resultsPerPage] of lengths.slice(0, isUsual ? 4 : 2)) {
      const report = typeset(
        planOf({ layout, language: "ru", variant: { name: "", pages, resultsPerPage } }),
      );
      expect(report.pages.map(({ rows }) => rows.length)).toEqual(
        Array(pages).fill(resultsPerPage),
      );
    }
  });
});

test("a summary page repeats results of later pages, as rows of its own", () => {
  const [summary, ...others] = typeset(planOf({ layout: "summary" })).pages;
  expect(summary!.rows.length).toBeGreaterThan(1);
  for (const { name, value } of summary!.rows) {
    expect(others.flatMap(({ rows }) => rows)).toContainEqual(
      expect.objectContaining({ name, value }),
    );
  }
});

test("a cumulative report has a row for each dated result, under its date's heading", () => {
  const { pages, setting } = typeset(planOf({ layout: "cumulative" }));
  const { rows, marks } = pages[0]!;
  const texts = marks.filter((mark) => mark.type === "text");
  const headings = [...new Set(rows.map(({ date }) => date!))].map((date) => ({
    date,
    x: texts.findLast(({ text }) => text === printDate(date, setting.report.notation))!.x,
  }));
  expect(headings.length).toBeGreaterThanOrEqual(3);
  const values = texts.filter(
    ({ text, results }) =>
      results?.length === 1 && results[0]!.value === text && results[0]!.range !== text,
  );
  expect(values.length).toBeGreaterThan(20);
  for (const { x, results } of values) {
    const [nearest] = headings.toSorted(
      (first, second) => Math.abs(first.x + 20 - x) - Math.abs(second.x + 20 - x),
    );
    expect(nearest!.date).toBe(results![0]!.date);
  }
});
