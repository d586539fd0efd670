import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { localStrategies } from "../../src/evals/recognition/strategies/local/local-strategies.ts";
import { cyrillicUnit } from "../../src/ocr/cyrillic-units.ts";
import { keepWords, readKeptWords } from "../../src/ocr/kept-words.ts";
import { findModels } from "../../src/ocr/model-files.ts";
import { joinWords, scriptOf } from "../../src/ocr/scripts.ts";
import { tessdataFolders } from "../../src/ocr/tessdata-folders.ts";
import { drawTableImage, SLIP, saveDocument } from "../support/documents.ts";
import { runStrategy } from "../support/run-strategy.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

vi.mock("../../src/ocr/tessdata-folders.ts", { spy: true });

const russianData = findModels().rus?.path;

/** A machine whose only Tesseract data is what is later put into the folder that this returns. */
function bareMachine() {
  const folder = temporaryDirectory({});
  vi.mocked(tessdataFolders).mockReturnValue([folder]);
  return folder;
}

const read = (spec: string, document: unknown) =>
  runStrategy(spec, document, { strategies: localStrategies });
const rowsOf = (result: any) =>
  result.output.parameters.map(({ name, value, unit, range }: any) => [name, value, unit, range]);
const sample = (name: string) => saveDocument(readFileSync(new URL(name, import.meta.url)));
const photograph = async (rows: string[][], turn = 0) =>
  saveDocument(await (await drawTableImage(rows)).rotate(turn).jpeg().toBuffer());

const RUSSIAN = [
  ["Исследование", "Результат", "Единицы", "Норма"],
  ["Гемоглобин", "134", "г/л", "от 120 до 158"],
  ["RDW", "13,1", "%", "11,5-14,5"],
  ["Лейкоциты", "6,3", "10^9/л", "4,0-10,0"],
  ["Зорбулин общий", "0,36", "ммоль/л", "0,10-0,50"],
];

describe.skipIf(!russianData)("a Russian photo", () => {
  test("is warned of, and read once the data is installed, which outdates its kept words", async () => {
    const folder = bareMachine();
    const document = await photograph(RUSSIAN, 180);
    const workspaceDirectory = temporaryDirectory({});
    const before = await read("local", document);
    expect(before.warnings[0]).toMatch(/script of page 1 .*apt install tesseract-ocr-rus/);
    keepWords(workspaceDirectory, document, 1, {
      words: [],
      engine: "hybrid",
      illegible: "script",
    });
    const kept = () =>
      readKeptWords({
        document,
        workspaceDirectory,
        withoutOcr: true,
        signal: new AbortController().signal,
      });
    expect(await kept()).toMatchObject([{ illegible: "script" }]);

    copyFileSync(russianData!, join(folder, "rus.traineddata"));
    expect(await kept()).toEqual([undefined]);
    const after = await read("local", document);
    expect(after.warnings).toBeUndefined();
    expect(rowsOf(after)).toEqual(RUSSIAN.slice(1));
  });

  test("does not make Greek pass for Russian", async () => {
    copyFileSync(russianData!, join(bareMachine(), "rus.traineddata"));
    const names = ["Αιμοσφαιρίνη", "Λευκά αιμοσφαίρια", "Χοληστερόλη", "Τριγλυκερίδια"];
    const result = await read("local", await photograph(names.map((name) => [name, "4,52"])));
    expect(result.warnings[0]).toContain("-ell for Greek");
  });

  test.each(["greek-capitals.jpg", "greek-look-alikes.jpg", "georgian.jpg"])(
    "is not seen in %s",
    async (name) => {
      copyFileSync(russianData!, join(bareMachine(), "rus.traineddata"));
      const result = await read("local", sample(name));
      expect(result.warnings[0]).toMatch(/script of page 1 .*name the language/);
    },
  );

  test("too poor for Tesseract to be sure of is known by a test's name", async () => {
    copyFileSync(russianData!, join(bareMachine(), "rus.traineddata"));
    const result = await read("local", sample("poor-russian-scan.pdf"));
    expect(result.warnings).toBeUndefined();
    expect(result.output.parameters).toContainEqual(
      expect.objectContaining({ name: expect.stringContaining("Нейтрофилы"), value: "7,10" }),
    );
  });
});

test("damaged data of the machine's is named", async () => {
  const path = join(bareMachine(), "rus.traineddata");
  writeFileSync(path, "half a download");
  const result = await read("local:language=ru", await photograph(RUSSIAN.slice(0, 1)));
  expect(result.error?.message).toContain(`Tesseract cannot load ${path}`);
});

test("a blurred Latin page is not taken for another script", async () => {
  bareMachine();
  const blurred = (await drawTableImage(SLIP)).blur(4.5);
  const result = await read("local-paddle", saveDocument(await blurred.jpeg().toBuffer()));
  expect(result.warnings[0]).toContain("more sharply");
  expect(result.warnings.join()).not.toContain("script");
});

test("Vietnamese is not taken for another script", async () => {
  bareMachine();
  const names = [
    "Số lượng hồng cầu",
    "Huyết sắc tố",
    "Thể tích khối hồng cầu",
    "Số lượng bạch cầu",
  ];
  const result = await read(
    "local-tesseract",
    await photograph(names.map((name) => [name, "4.52", "g/L"])),
  );
  expect(result.warnings).toBeUndefined();
});

test("Chinese is read with no more data", async () => {
  bareMachine();
  const result = await read("local", sample("chinese-slip.png"));
  expect(result.warnings).toBeUndefined();
  expect(rowsOf(result)).toEqual([
    ["血红蛋白", "135", "g/L", "130-175"],
    ["葡萄糖", "5.4", "mmol/L", "3.9-6.1"],
    ["总胆固醇", "4.61", "mmol/L", "2.80-5.20"],
  ]);
});

test.each([
  ["r/n", "Ил", "г/л"],
  ["Mr/An", "мидл", "мг/дл"],
  ["nMOnb/n", "пмолыл", "пмоль/л"],
  ["x10%n", "х109/л", "×10⁹/л"],
  ["x1012/n", "х109/л", undefined],
  ["mg/dL", "тд/аЁ", undefined],
])("the readings %s and %s are the unit %s", (byPaddle, byTesseract, unit) => {
  expect(cyrillicUnit(byPaddle, byTesseract)).toBe(unit);
});

test("a name that runs from right to left keeps the order of its words", () => {
  const words = ["תאי", "דם"].map((text, at) => ({
    text,
    from: 50 - 50 * at,
    to: 90 - 50 * at,
    confidence: 1,
  }));
  expect(joinWords(words, scriptOf("heb")!)).toMatchObject([{ text: "תאי דם", from: 0, to: 90 }]);
});
