import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { describeDocument } from "../../src/documents/describe-document.ts";
import { detectFormat } from "../../src/documents/document-format.ts";
import { renderPage } from "../../src/documents/render-page.ts";
import { poolUsage } from "../../src/documents/workers/worker-pool.ts";
import { referToDocument } from "../../src/store/document-reference.ts";
import { drawTable, makePdf, readTextLayer, saveDocument } from "../support/documents.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const blank = (width = 60, height = 40, background: any = "white") =>
  sharp({ create: { width, height, channels: 4, background } });
const noise = () =>
  sharp({
    create: {
      width: 900,
      height: 600,
      channels: 3,
      background: "grey",
      noise: { type: "gaussian", mean: 128, sigma: 40 },
    },
  });
const brightness = async (bytes: Uint8Array) =>
  Math.round((await sharp(bytes).stats()).channels[0].mean);

describe("images", () => {
  test.each(["jpeg", "png", "webp"] as const)(
    "an upright %s is sent as it is, whatever its name, and takes no worker",
    async (format) => {
      const bytes = await blank().toFormat(format).toBuffer();
      const before = { ...poolUsage };
      const page = await renderPage(saveDocument(bytes, "Анализ крови.JPG"), 1, { maxEdge: 60 });
      expect(page).toEqual({ bytes, mediaType: `image/${format}`, width: 60, height: 40 });
      expect(poolUsage).toEqual(before);
    },
  );

  test.each(["jpeg", "png", "webp", "tiff"] as const)(
    "a %s is turned as its EXIF says",
    async (format) => {
      const document = saveDocument(
        await blank().withMetadata({ orientation: 6 }).toFormat(format).toBuffer(),
      );
      expect((await describeDocument(document)).pages).toEqual([{ width: 40, height: 60 }]);
      expect(await sharp((await renderPage(document, 1)).bytes).metadata()).toMatchObject({
        width: 40,
        height: 60,
      });
    },
  );

  test("an image is shrunk to the limits on edge and bytes", async () => {
    const document = saveDocument(await noise().png().toBuffer());
    expect(await renderPage(document, 1, { maxEdge: 300 })).toMatchObject({
      width: 300,
      height: 200,
    });
    expect((await renderPage(document, 1, { maxBytes: 30_000 })).bytes.length).toBeLessThanOrEqual(
      30_000,
    );
  });

  test("transparent paper becomes white", async () => {
    const document = saveDocument(await blank(60, 40, "#00000000").png().toBuffer());
    expect(await brightness((await renderPage(document, 1, { maxEdge: 30 })).bytes)).toBe(255);
  });

  test("each page of a TIFF is a page", async () => {
    const pages = await Promise.all(
      ["white", "black"].map((colour) => blank(60, 40, colour).png().toBuffer()),
    );
    const document = saveDocument(
      await sharp(pages, { join: { animated: true } })
        .tiff()
        .toBuffer(),
    );
    expect((await describeDocument(document)).pages).toHaveLength(2);
    expect(await brightness((await renderPage(document, 2)).bytes)).toBe(0);
  });

  test("a HEIC photo is decoded", async () => {
    const bytes = readFileSync(new URL("../fixtures/documents/slip.heic", import.meta.url));
    const page = await renderPage(saveDocument(bytes, "IMG_0001.jpg"), 1);
    expect(detectFormat(bytes)).toBe("heic");
    expect(page).toMatchObject({ mediaType: "image/jpeg", width: 840, height: 320 });
    expect(await brightness(page.bytes)).toBeGreaterThan(200);
  });

  test("a folder of images is one document", async () => {
    const directory = temporaryDirectory({
      "case/1.png": await blank(60).png().toBuffer(),
      "case/2.jpg": await blank(80).jpeg().toBuffer(),
    });
    const document = referToDocument(join(directory, "case"));
    expect((await renderPage(document, 2)).width).toBe(80);
    expect(await readTextLayer(document, 1)).toEqual([]);
  });
});

describe("a document is refused with a plain reason when it", () => {
  const cutShort = (bytes: Buffer) => bytes.subarray(0, bytes.length / 2);
  const hugePng = async () => {
    const bytes = await blank().png().toBuffer();
    bytes.writeUInt32BE(50_000, 16);
    bytes.writeUInt32BE(50_000, 20);
    bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
    return bytes;
  };
  const pdfWithHugeImage = async () => {
    const jpeg = await blank().jpeg().toBuffer();
    jpeg.fill(
      0xc0,
      jpeg.indexOf(Buffer.of(0xff, 0xc0)) + 5,
      jpeg.indexOf(Buffer.of(0xff, 0xc0)) + 9,
    );
    return makePdf((pdf) => pdf.image(jpeg, 0, 0, { width: 100 }));
  };
  const longPdf = () =>
    makePdf((pdf) => {
      for (let page = 0; page < 500; page++) pdf.addPage();
    });

  test.each([
    ["is empty", async () => "", /report.pdf is empty/],
    ["is no document", async () => "name,value", /is not a PDF, PNG/],
    ["is half a PDF", async () => cutShort(await makePdf(drawTable)), /is a damaged PDF/],
    ["is half a JPEG", async () => cutShort(await noise().jpeg().toBuffer()), /is a damaged JPEG/],
    ["is half a PNG", async () => cutShort(await noise().png().toBuffer()), /is a damaged PNG/],
    [
      "needs a password",
      () => makePdf(drawTable, { userPassword: "secret" }),
      /protected by a password/,
    ],
    ["has too many pages", longPdf, /has 501 pages, over the limit of 500/],
    [
      "is small but expands to huge pixels",
      hugePng,
      /50000 × 50000 pixels, over the limit of 150 megapixels/,
    ],
    ["hides such an image in a PDF", pdfWithHugeImage, /over the limit of 150 megapixels/],
  ])("%s", async (_, make, message) => {
    await expect(renderPage(saveDocument(await make()), 1)).rejects.toMatchObject({
      kind: "input",
      message: expect.stringMatching(message),
    });
  });

  test("is too large, or has gone", async () => {
    const document = saveDocument("%PDF-");
    truncateSync(document.paths[0], 201_000_000);
    await expect(describeDocument(document)).rejects.toThrow("is 201 MB, over the limit of 200 MB");
    await expect(
      describeDocument({ ...document, paths: [`${document.paths[0]}.gone`] }),
    ).rejects.toThrow("is missing");
  });
});
