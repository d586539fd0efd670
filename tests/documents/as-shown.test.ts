import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { describeDocument, pictureKey } from "../../src/documents/describe-document.ts";
import { renderPage } from "../../src/documents/render-page.ts";
import { inspectTextLayer } from "../../src/documents/text-layer.ts";
import { localStrategies } from "../../src/evals/recognition/strategies/local/local-strategies.ts";
import {
  drawTable,
  drawTableImage,
  inkInside,
  makePdf,
  SLIP_SIZE,
  saveDocument,
} from "../support/documents.ts";
import { readSample } from "../support/read-sample.ts";
import { runStrategy } from "../support/run-strategy.ts";
import { startLlmStandIn } from "../support/stand-ins/llm-stand-in.ts";

const stream = (content: string, entries = "") =>
  `<<${entries}/Length ${content.length}>>\nstream\n${content}\nendstream`;
const print = (text: string, x: number, y: number) => `BT/F 11 Tf ${x} ${y} Td(${text})Tj ET\n`;
const FONTS = "<</Font<</F 5 0 R>>>>";

/** An A5 page whose size is inherited. `annotations` may refer to the objects 6 and 7. */
function rawPdf({ content = "", annotations = [], appearance = "", characterMap = "", page = "" }) {
  const references = annotations.map((_, index) => `${8 + index} 0 R`).join(" ");
  const fields = annotations.some((one) => one.includes("Widget"))
    ? `/AcroForm<</Fields[${references}]/DA(/F 11 Tf 0 g)/DR${FONTS}>>`
    : "";
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${fields}>>`,
    "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 420 900]>>",
    `<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources${FONTS}/Annots[${references}]${page}>>`,
    stream(content),
    `<</Type/Font/Subtype/Type1/BaseFont/Helvetica${characterMap && "/ToUnicode 7 0 R"}>>`,
    stream(appearance, `/Type/XObject/Subtype/Form/BBox[0 0 60 16]/Resources${FONTS}`),
    stream(characterMap),
    ...annotations.map((one) => `<</Type/Annot/Rect[148 846 208 862]/DA(/F 11 Tf 0 g)${one}>>`),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return saveDocument(`%PDF-1.7\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`);
}

const NAME = print("Sodium", 40, 850);
const VALUE = print("141", 2, 4);
const WHITE_OUT = "1 g 135 845 80 18 re f 0 g\n";
const FIELD = "/Subtype/Widget/FT/Tx/T(value)/V(141)";

async function textOf(document) {
  const { words } = await inspectTextLayer(document, 1);
  return words
    .map(({ text }) => text)
    .sort()
    .join(" ");
}

test.each([
  ["a filled field", `${FIELD}/AP<</N 6 0 R>>`, ""],
  ["a field on a turned page", `${FIELD}/AP<</N 6 0 R>>`, "/Rotate 90/CropBox[20 500 400 880]"],
  ["a field that has only a value", FIELD, ""],
  ["a list's choice", "/Subtype/Widget/FT/Ch/Ff 131072/T(value)/Opt[(141)(9)]/V(141)", ""],
  ["a typed note", "/Subtype/FreeText/Contents(141)/AP<</N 6 0 R>>", ""],
  ["a stamp", "/Subtype/Stamp/AP<</N 6 0 R>>", ""],
])("%s is drawn, and read where it is drawn", async (_, annotation, page) => {
  const document = rawPdf({ content: NAME, annotations: [annotation], appearance: VALUE, page });
  expect(await textOf(document)).toBe("141 Sodium");
  const { words } = await inspectTextLayer(document, 1);
  const inkOf = (text) =>
    inkInside(
      document,
      words.filter((word) => word.text === text).map(({ box }) => box),
    );
  expect(await inkOf("141")).toBeGreaterThan(0.1);
  expect(await inkOf("Sodium")).toBeGreaterThan(0.3);
});

test.each([
  [
    "a hidden field",
    {
      content: NAME + print("141", 150, 850),
      annotations: [`${FIELD}/F 2/AP<</N 6 0 R>>`],
      appearance: print("999", 2, 4),
    },
  ],
  [
    "a field for print only",
    {
      content: NAME + print("141", 150, 850),
      annotations: [`${FIELD}/F 36/AP<</N 6 0 R>>`],
      appearance: print("999", 2, 4),
    },
  ],
  [
    "a comment that is closed",
    {
      content: NAME + print("141", 150, 850),
      annotations: ["/Subtype/Text/Contents(999)/Rect[300 800 320 820]"],
    },
  ],
  [
    "a field over its own print",
    {
      content: NAME + print("141", 150, 850),
      annotations: [`${FIELD}/AP<</N 6 0 R>>`],
      appearance: VALUE,
    },
  ],
  [
    "a field over an old value",
    {
      content: NAME + print("128", 150, 850),
      annotations: [`${FIELD}/AP<</N 6 0 R>>`],
      appearance: `1 g 0 0 60 16 re f 0 g ${VALUE}`,
    },
  ],
  [
    "bold by printing again",
    {
      content: [0, 0.4, 0.8]
        .map((shift) => print("Sodium", 40 + shift, 850) + print("141", 150 + shift, 850))
        .join(""),
    },
  ],
  [
    "a shadow",
    {
      content: `.7 g ${print("Sodium", 42, 848)}${print("141", 152, 848)} 0 g ${NAME}${print("141", 150, 850)}`,
    },
  ],
  [
    "a value painted over",
    { content: NAME + print("147", 150, 850) + WHITE_OUT + print("141", 150, 850) },
  ],
  [
    "a longer one, a digit at a time",
    {
      content:
        NAME + print("9", 143.9, 850) + print("28", 150, 850) + WHITE_OUT + print("141", 150, 850),
    },
  ],
  [
    "white text under black",
    { content: `${NAME}1 g ${print("999", 150, 850)} 0 g ${print("141", 150, 850)}` },
  ],
])("%s reads as a person sees it", async (_, parts) => {
  expect(await textOf(rawPdf(parts))).toBe("141 Sodium");
});

test.each([
  ["5.3", "5.8"],
  ["14.1", "1.41"],
  ["1.10", "1.10"],
  ["112.5", "11"],
  ["7", "10.7"],
])("%s corrected to %s keeps every character of the new value", async (old, value) => {
  const content = print(old, 150, 850) + WHITE_OUT + print(value, 150, 850);
  expect(await textOf(rawPdf({ content }))).toBe(value);
});

test("text under a scan is another program's OCR, and is not trusted", async () => {
  const scan = await (await drawTableImage()).png().toBuffer();
  const bytes = await makePdf((pdf) => {
    drawTable(pdf);
    pdf.image(scan, 0, 0, { width: SLIP_SIZE[0] });
  });
  expect((await inspectTextLayer(saveDocument(bytes), 1)).isOverlay).toBe(true);
});

test("faint small print keeps its decimal points", async () => {
  const content = ".75 g BT/F 5 Tf 40 850 Td(0.92 1,5 L.l)Tj ET";
  expect(await textOf(rawPdf({ content }))).toBe("0.92 1,5 L.l");
});

test("repeated narrow letters and digits are not taken for double print", async () => {
  const content = [..."1.11ill"]
    .map((letter, index) => print(letter, 40 + [0, 6.1, 9.2, 15.3, 21.4, 23.9, 26.3][index], 850))
    .join("");
  expect(await textOf(rawPdf({ content }))).toBe("1.11ill");
});

const REPORT = [
  ["Test", "Result", "Unit", "Reference"],
  ["Sodium", "141", "mmol/L", "135 - 145"],
  ["Creatinine", "0.92", "mg/dL", "0.68 - 1.37"],
]
  .flatMap((row, line) => row.map((cell, column) => print(cell, 40 + 90 * column, 850 - 22 * line)))
  .join("");

function claiming(from: string, to: string, content = REPORT) {
  const hex = (letter: string, width: number) =>
    `<${letter.charCodeAt(0).toString(16).padStart(width, "0")}>`;
  const pairs = [...from].map((letter, index) => `${hex(letter, 2)} ${hex(to[index], 4)}`);
  const characterMap = `begincmap 1 begincodespacerange<00><ff>endcodespacerange ${pairs.length} beginbfchar\n${pairs.join("\n")}\nendbfchar endcmap`;
  return rawPdf({ content, characterMap });
}

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const read = (spec: string, document) =>
  runStrategy(spec, document, { strategies: localStrategies });

test.each([
  ["letters that are shifted", LETTERS, `${LETTERS.slice(3)}abc`, true],
  ["digits that are mixed up", "0123456789", "7461092835", true],
  ["a true map", `${LETTERS}0123456789`, `${LETTERS}0123456789`, undefined],
])("a font with %s is told by its shapes", async (_, from, to, isScrambled) => {
  expect((await inspectTextLayer(claiming(from, to), 1)).isScrambled).toBe(isScrambled);
});

const declared = (text: string, content: string) =>
  `/Span<</ActualText(${text})>>BDC ${content}EMC\n`;

test.each([
  ["is true", "100.11"],
  ["is another value", "128"],
])("a text declared for copying that %s leaves the print as it is", async (_, text) => {
  const content = NAME + declared(text, print("100.11", 150, 850));
  expect(await textOf(rawPdf({ content }))).toBe("100.11 Sodium");
});

test("a shape with no character is no space, and may be declared", async () => {
  expect(await textOf(claiming("4 ", "\x03\t", print("141 g", 150, 850)))).toBe("1\ufffd1 g");
  const content = print("1", 150, 850) + declared("4", print("4", 156.1, 850));
  expect(await textOf(claiming("4", "\0", content))).toBe("14");
});

test("scrambled text is read by OCR, or warned of, and never believed", async () => {
  const document = claiming("0123456789", "7461092835");
  const { output } = await read("local:language=en", document);
  expect(output.parameters.map(({ value }) => value)).toEqual(["141", "0.92"]);
  expect(await read("local-text", document)).toMatchObject({
    output: { parameters: [] },
    warnings: expect.arrayContaining([expect.stringContaining("page 1, or a scrambled one")]),
  });
});

test("a page with print and no rows is warned of, by a model's strategy too, and a blank one is not", async () => {
  const bytes = await makePdf((pdf) => {
    drawTable(pdf);
    pdf.addPage().addPage().text("The results of the second sample were sent by post.", 40, 40);
  });
  const warnings = ["No row was read from page 3, though there is print on it."];
  expect((await read("local-text", saveDocument(bytes))).warnings.slice(-1)).toEqual(warnings);
  const row = { name: "Sodium", value: "141", page: 1 };
  const { environment } = await startLlmStandIn("openai", () =>
    JSON.stringify({ parameters: [row] }),
  );
  const files = { "report.pdf": bytes };
  expect((await readSample("vision:dpi=50", { environment, files })).warnings).toEqual(warnings);
});

test("oblong pixels are made square, and answers to the old picture are not replayed", async () => {
  const fax = readFileSync(new URL("../fixtures/documents/fax.tif", import.meta.url));
  const jpeg = await sharp(fax).jpeg().toBuffer();
  const jfif = Buffer.from("ffd8ffe000104a4649460001010100cc00620000", "hex");
  const files = [fax, await sharp(fax).png().toBuffer(), Buffer.concat([jfif, jpeg.subarray(2)])];
  for (const document of files.map((bytes) => saveDocument(bytes))) {
    const [{ width, height }] = (await describeDocument(document)).pages;
    expect(height / width).toBeCloseTo(Math.SQRT2, 1);
    expect(await sharp((await renderPage(document, 1)).bytes).metadata()).toMatchObject({
      width,
      height,
    });
    expect(await pictureKey(document)).not.toBe(document.hash);
  }
  const [plain, form] = [saveDocument(jpeg), rawPdf({ annotations: [FIELD] })];
  expect(await pictureKey(plain)).toBe(plain.hash);
  expect(await pictureKey(form)).not.toBe(form.hash);
});
