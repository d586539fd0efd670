import sharp from "sharp";
import { expect, test } from "vitest";
import { findRulingLines } from "../../src/documents/ruling-lines.ts";
import { inspectTextLayer } from "../../src/documents/text-layer.ts";
import { renderDocument } from "../../src/generator/render-document.ts";
import { planOf, saveDocument } from "../generator/support.ts";

test("tilted rules are followed through their crossings, and print and bands are none", async () => {
  const svg = `<svg width="1000" height="1000"><rect width="1000" height="1000" fill="white"/>
    <path d="M100 200L900 230M500 100L490 600" stroke="black" stroke-width="1.5"/>
    <path d="M100 700H900" stroke="black" stroke-width="8" stroke-dasharray="6 4"/>
    <rect x="100" y="800" width="800" height="30" fill="grey"/></svg>`;
  const data = await sharp(Buffer.from(svg)).removeAlpha().toColourspace("b-w").raw().toBuffer();
  const lines = findRulingLines({ data, width: 1000, height: 1000, channels: 1 }, 30);
  const rounded = lines.map((ends) =>
    ends.flatMap(({ x, y }) => [x, y].map((at) => Math.round(at / 10))),
  );
  expect(rounded).toEqual([
    [10, 20, 90, 23],
    [50, 10, 49, 60],
  ]);
});

test("a PDF's rules are given in the frame of its words", async () => {
  const { files, rows } = await renderDocument(planOf({ layout: "grid", language: "en" }));
  const { words, rules = [] } = await inspectTextLayer(saveDocument(files[0]!), 1);
  const { upright } = words.find(({ text }) => text === rows[0]!.value)!;
  const beside = rules.filter(({ top, bottom }) => top < upright.top && bottom > upright.bottom);
  expect(beside.filter(({ left }) => left < upright.left).length).toBeGreaterThan(1);
  expect(beside.filter(({ left }) => left > upright.right).length).toBeGreaterThan(1);
  expect(beside.filter(({ left }) => left > upright.left && left < upright.right)).toEqual([]);
});
