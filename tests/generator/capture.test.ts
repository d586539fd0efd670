import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { boxFromEdges, intersectionOverUnion } from "../../src/core/box.ts";
import { toSharp } from "../../src/documents/page-pixels.ts";
import { renderPage } from "../../src/documents/render-page.ts";
import { capturePages } from "../../src/generator/capture/capture-pages.ts";
import { photographPage } from "../../src/generator/capture/photo.ts";
import { scanPage } from "../../src/generator/capture/scan.ts";
import { SEVERITIES, type Severity } from "../../src/generator/capture/severity.ts";
import { createWarp, turnedCorners } from "../../src/generator/capture/warp.ts";
import { Sheet } from "../../src/generator/layout/sheet.ts";
import { writePdf } from "../../src/generator/pdf/write-pdf.ts";
import { renderDocument } from "../../src/generator/render-document.ts";
import { typeset } from "../../src/generator/typeset.ts";
import { readTextLayer } from "../support/documents.ts";
import { planOf, saveDocument } from "./support.ts";

/** A page whose one row is a green bar, which can be found again in the pixels. */
function greenBarReport(seed: number) {
  const { setting } = typeset(planOf({ seed: [seed] }));
  const size = setting.design.paper;
  const sheet = new Sheet();
  const top = 520 + (seed % 4) * 50;
  sheet.rectangle(60, top, 420, 14, { fill: "#00ff00" });
  const bbox = boxFromEdges({ left: 60, top, right: 480, bottom: top + 14 }, size);
  return {
    setting,
    pages: [{ size, marks: sheet.marks, rows: [{ name: "bar", value: "", bbox }] }],
  };
}

async function findGreen(file: { extension: string; bytes: Uint8Array }) {
  const { bytes } = await renderPage(saveDocument(file), 1);
  const { data, info } = await sharp(bytes)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const edges = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    if (data[pixel * 3 + 1]! < 1.8 * Math.max(data[pixel * 3]!, data[pixel * 3 + 2]!) + 15)
      continue;
    const [x, y] = [pixel % info.width, Math.floor(pixel / info.width)];
    edges.left = Math.min(edges.left, x);
    edges.top = Math.min(edges.top, y);
    edges.right = Math.max(edges.right, x + 1);
    edges.bottom = Math.max(edges.bottom, y + 1);
  }
  return boxFromEdges(edges, info);
}

async function photoOf(seed: number, severity: Severity) {
  const [page] = await capturePages(greenBarReport(seed), severity, photographPage);
  return { file: { extension: "jpg", bytes: page!.picture }, box: page!.rows[0]!.bbox! };
}

describe("boxes go where the pixels go", () => {
  test.each(SEVERITIES)("in a %s scan", async (severity) => {
    const report = greenBarReport(SEVERITIES.indexOf(severity));
    const [page] = await capturePages(report, severity, (original) => scanPage(original, true));
    const bytes = await writePdf([{ size: page!.size, marks: page!.picture }]);
    expect(
      intersectionOverUnion(await findGreen({ extension: "pdf", bytes }), page!.rows[0]!.bbox!),
    ).toBeGreaterThan(0.88);
  });

  test("in photos of every severity and EXIF orientation", async () => {
    const orientations = new Set<number | undefined>();
    for (let seed = 0; seed < 3 || ![1, 3, 6, 8].every((turn) => orientations.has(turn)); seed++) {
      expect(seed).toBeLessThan(20);
      const { file, box } = await photoOf(seed, SEVERITIES[seed % 3]!);
      orientations.add((await sharp(file.bytes).metadata()).orientation);
      expect(intersectionOverUnion(await findGreen(file), box)).toBeGreaterThan(0.88);
    }
  });
});

test("a fax has no colour and no grey, and its print stays in place", async () => {
  const [page] = await capturePages(greenBarReport(1), "fax", async (original) => {
    const size = { width: 1686, height: 2292 };
    const warp = createWarp(size, turnedCorners(size, { x: 843, y: 1146 }, 0));
    return { warp, picture: await original.pixels(size, 3) };
  });
  const { x, y, width, height } = page!.rows[0]!.bbox!;
  const [left, top] = [Math.round(x * 1686), Math.round(y * 2292)];
  const area = { left, top, width: Math.round(width * 1686), height: Math.round(height * 2292) };
  const bar = await toSharp(page!.picture).extract(area).png().toBuffer();
  const [red, green] = (await sharp(bar).stats()).channels;
  expect(green!.mean).toBe(red!.mean);
  expect(green!.mean).toBeLessThan(230);
  // An even grey would not vary at all.
  expect(green!.stdev).toBeGreaterThan(30);
});

test("a scan has no text layer", async () => {
  const { files } = await renderDocument(planOf({ kind: "scan", maxResults: 8 }));
  expect(await readTextLayer(saveDocument(files[0]!), 1)).toEqual([]);
});
