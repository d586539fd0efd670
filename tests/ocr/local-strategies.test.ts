import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { beforeEach, describe, expect, test } from "vitest";
import { locatePage } from "../../src/documents/describe-document.ts";
import { pagePixels } from "../../src/documents/page-pixels.ts";
import { localStrategies } from "../../src/evals/recognition/strategies/local/local-strategies.ts";
import { findModels } from "../../src/ocr/model-files.ts";
import {
  drawTable,
  drawTableImage,
  inkInside,
  makePdf,
  SLIP,
  saveDocument,
} from "../support/documents.ts";
import { resolveTestStrategy, runStrategy } from "../support/run-strategy.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const options = { strategies: localStrategies };
const read = (spec: string, document: unknown) => runStrategy(spec, document, options);
const column = (result: any, field: string) =>
  result.output.parameters.map((row: any) => row[field]);
const VALUES = ["141", "0.92", "27.4"];

test("local-text gives every field of a digital page", async () => {
  const result = await read("local-text", saveDocument(await makePdf(drawTable)));
  expect(
    result.output.parameters.map(({ name, value, unit, range }: any) => [name, value, unit, range]),
  ).toEqual(SLIP.slice(1));
  expect(result.costUsd).toBe(0);
});

test("local chooses page by page, and local-text says what it could not read", async () => {
  const scan = await (await drawTableImage()).jpeg().toBuffer();
  const bytes = await makePdf((pdf) => {
    drawTable(pdf);
    pdf.addPage().image(scan, 0, 0, { width: 420 }).text("Fax from the laboratory", 10, 2);
    pdf.addPage();
  });
  const result = await read("local", saveDocument(bytes));
  expect(column(result, "value")).toEqual([...VALUES, ...VALUES]);
  expect(column(result, "page")).toEqual([1, 1, 1, 2, 2, 2]);
  expect(result.stages[0].notes?.engines).toEqual(["text", "hybrid", "hybrid"]);
  expect((await read("local-text", saveDocument(bytes))).warnings).toEqual([
    expect.stringContaining("No text layer on page 3"),
    expect.stringContaining("No row was read from page 2"),
  ]);
});

describe("boxes sit on their rows", () => {
  let picture: Buffer;
  beforeEach(async () => {
    picture ??= await (await drawTableImage(SLIP.slice(1))).toBuffer();
  });
  // How the pixels must be stored for each EXIF orientation to show them upright.
  const STORED = [
    [0, false],
    [0, true],
    [180, false],
    [180, true],
    [270, true],
    [270, false],
    [90, true],
    [90, false],
  ] as const;

  async function storedIn(orientation: number) {
    const [turn, isMirrored] = STORED[orientation - 1];
    const mirrored = await sharp(picture).flop(isMirrored).toBuffer();
    return saveDocument(
      await sharp(mirrored).rotate(turn).withMetadata({ orientation }).jpeg().toBuffer(),
    );
  }

  test.each([1, 2, 3, 4, 5, 6, 7, 8])("as OCR sees EXIF orientation %i upright", async (number) => {
    const source = await locatePage(await storedIn(number), 1, {});
    const { data: upright, info } = await sharp(picture)
      .greyscale()
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect(source.size).toEqual({ width: info.width, height: info.height });
    const { data } = await pagePixels(source, source.size, 1);
    expect(data.some((grey, at) => Math.abs(grey - upright[at]) > 100)).toBe(false);
  });

  test("in a picture that is stored turned and mirrored", async () => {
    const document = await storedIn(7);
    const result = await read("local-paddle", document);
    expect(column(result, "value")).toEqual(VALUES);
    expect(await inkInside(document, column(result, "bbox"))).toBeGreaterThan(0.95);
    column(result, "bbox").forEach((box: any, line: number) => {
      expect((box.y + box.height / 2) * 160).toBeCloseTo(41 + 24 * line, -1);
      expect(box.height * 160).toBeLessThan(20);
    });
  });

  test.each([
    ["local", 97],
    ["local-paddle", 176],
    ["local-paddle", 270],
    ["local-tesseract", 4],
    ["local-tesseract", 267],
  ])("for %s on shadowed paper that lies at %i°", async (spec, angle) => {
    const shadow = Buffer.from(
      '<svg width="1167" height="444"><rect width="560" height="444" opacity="0.4"/></svg>',
    );
    const shadowed = await sharp(picture)
      .composite([{ input: shadow }])
      .toBuffer();
    const document = saveDocument(
      await sharp(shadowed).rotate(angle, { background: "white" }).jpeg().toBuffer(),
    );
    const result = await read(spec, document);
    expect(column(result, "name")).toEqual(["Sodium", "Creatinine", "Zorbulin"]);
    expect(column(result, "value")).toEqual(VALUES);
    expect(await inkInside(document, column(result, "bbox"))).toBeGreaterThan(0.95);
  });
});

test.each([
  [
    "deu",
    ["Untersuchung", "Ergebnis", "Einheit", "Referenzbereich"],
    ["Große Körnerzellen", "Lösliches Eiweiß"],
  ],
  ["hun", ["Vizsgálat", "Eredmény", "Egység", "Tartomány"], ["Vörös festék", "Szűrő erősség"]],
  ["fra", ["Examen", "Résultat", "Unités", "Valeurs"], ["Fraction mûre", "Glaçon contrôlé"]],
])("local detects %s and spells names that no catalogue holds", async (language, header, names) => {
  const image = await drawTableImage([
    header,
    ...names.map((name) => [name, "4,5", "g/l", "3,5 - 5,2"]),
  ]);
  const result = await read("local", saveDocument(await image.png().toBuffer()));
  expect(result.stages[0].notes?.language).toBe(language);
  expect(column(result, "name")).toEqual(names);
});

test("a damaged document fails its case with a plain reason", async () => {
  const result = await read("local", saveDocument("%PDF-1.7 and nothing more"));
  expect(result.error).toEqual({
    kind: "input",
    message: "report.pdf is a damaged PDF file. Export or scan it again.",
  });
});

describe("a model folder", () => {
  const english = readFileSync(findModels().eng.path);
  const prepare = (files: Record<string, unknown>) =>
    resolveTestStrategy(`local:modelDirectory="${temporaryDirectory(files)}"`, options);

  test("adds a language", async () => {
    const checksum = createHash("sha256").update(english).digest("hex");
    const folder = temporaryDirectory({
      "own.traineddata.gz": english,
      SHA256SUMS: `${checksum}  own.traineddata.gz\r\n`,
    });
    const document = saveDocument(await (await drawTableImage()).png().toBuffer());
    expect(
      column(
        await read(`local-tesseract:language=own,modelDirectory="${folder}"`, document),
        "value",
      ),
    ).toEqual(VALUES);
  });

  test("is refused before any work if its weights are changed, unlisted or absent", async () => {
    await expect(prepare({ "ch_PP-OCRv4_det_infer.onnx": "changed" })).rejects.toThrow(
      "does not match its SHA-256",
    );
    await expect(prepare({ "my_rec.onnx": "new" })).rejects.toThrow("has no checksum");
    await expect(prepare({})).rejects.toThrow("holds no models");
    await expect(resolveTestStrategy("local:language=xyz", options)).rejects.toThrow(
      'no OCR data for the language "xyz"',
    );
  });
});
