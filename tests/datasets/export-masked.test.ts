import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { beforeEach, expect, test } from "vitest";
import { readKeptWords } from "../../src/ocr/kept-words.ts";
import { referToDocument } from "../../src/store/document-reference.ts";
import { runCli } from "../support/cli.ts";
import { drawTable, makePdf, SLIP } from "../support/documents.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const PATIENT_BLOCK = ["Patient: Margaret Pellworth, born 1964", "Accession 60074174 Oakhallow"];
const PATIENT_WORDS = PATIENT_BLOCK.join(" ").toLowerCase().match(/\w+/g)!;
const NAME = "Pellworth";

const pdf = await makePdf(
  (page) => {
    drawTable(page);
    for (const [line, text] of PATIENT_BLOCK.entries())
      page.text(text, 40, 6 + 13 * line, { lineBreak: false });
    page.text(NAME, 365, 59, { lineBreak: false });
    page.file(Buffer.from(NAME), { name: `${NAME}.txt` });
  },
  { info: { Title: NAME } },
);

const [sodium, creatinine, zorbulin] = SLIP.slice(1).map(([name, value, unit, range]) => ({
  name,
  value,
  unit,
  range,
}));
const label = {
  tags: ["share", NAME],
  labelledBy: "Oakhallow",
  scenario: NAME,
  metadata: { patient: NAME },
  facts: [{ kind: "patient", page: 1, text: NAME }],
  parameters: [
    { ...sodium, bbox: { x: 0, y: 0, width: 1, height: 1, note: NAME }, date: "1964-02-10" },
    {
      ...creatinine,
      note: NAME,
      specimen: `Serum of ${NAME}`,
      analyte: NAME,
      ucum: NAME,
      finding: NAME,
    },
    zorbulin,
  ],
};

const FILES = {
  [`datasets/Oakhallow/${NAME}.pdf`]: pdf,
  [`datasets/Oakhallow/${NAME}.truth.json`]: label,
  "datasets/Oakhallow/lost.pdf": pdf,
  "datasets/Oakhallow/lost.truth.json": { parameters: [{ name: "Ferritin", value: "1964" }] },
  "datasets/Oakhallow/unchecked.pdf": pdf,
  "datasets/Oakhallow/unchecked.truth.json": { status: "draft", parameters: [sodium] },
  "datasets/lines/cases.jsonl": '{"id": "a", "input": {"range": "3-5"}}\n',
};

let cwd: string;
beforeEach(() => {
  cwd = temporaryDirectory(FILES);
});

const cli = (line: string) => runCli(line.split(" "), { cwd });
const exporting = (flags: string) => cli(`dataset export Oakhallow ${flags}`);
const filesIn = (folder: string) => readdirSync(join(cwd, folder)).sort();
const textOf = (path: string) => readFileSync(join(cwd, path), "latin1");

function patientWordsIn(text: string) {
  const withoutNoise = text.replace(/base64,[^"]+|case-\w{12}/g, "").toLowerCase();
  return PATIENT_WORDS.filter((word) => withoutNoise.includes(word));
}

test("a masked export has no word of the patient block, by text or by OCR, and scores", async () => {
  const { code, stdout, stderr } = await exporting("--mask --out share --json");
  const { cases, refused } = JSON.parse(stdout);
  expect(code).toBe(3);
  expect(refused.map(({ caseId }: any) => caseId).sort()).toEqual(["lost", "unchecked"]);
  expect(stderr).toContain("Dates and values can still identify a person");
  const [{ maskedId }] = cases;
  expect(filesIn("share")).toEqual([".dataset.json", `${maskedId}.png`, `${maskedId}.truth.json`]);
  expect(JSON.parse(textOf("datasets/Oakhallow/.mask-key.json")).cases).toContainEqual({
    caseId: NAME,
    maskedId,
  });

  const written = [...filesIn("share").map((name) => `share/${name}`), "share.contact-sheet.html"];
  expect(patientWordsIn(written.map(textOf).join())).toEqual([]);
  const picture = join(cwd, "share", `${maskedId}.png`);
  const { exif, xmp, comments } = await sharp(picture).metadata();
  expect([exif, xmp, comments]).toEqual([undefined, undefined, undefined]);

  const { runs } = JSON.parse((await cli("run --dataset share --strategy local --json")).stdout);
  expect(runs[0].scores).toMatchObject({ recall: 1, value_accuracy: 1 });
  const signal = new AbortController().signal;
  const [page] = await readKeptWords({
    document: referToDocument(picture),
    workspaceDirectory: cwd,
    signal,
  });
  const read = page!.words.map(({ text }) => text).join(" ");
  expect(read).toContain("Zorbulin");
  expect(patientWordsIn(read)).toEqual([]);
});

test("a second export replaces only a masked one, under the same ids", async () => {
  const again = "--mask --tag share --out again";
  await exporting(again);
  const first = filesIn("again");
  expect(await exporting(again)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(await exporting(`${again} --force --keep 1:0,0.2,1,0.1`)).toMatchObject({ code: 0 });
  expect(filesIn("again")).toEqual(first);

  const whole = await exporting(`--case ${NAME} --out again/whole.jsonl`);
  expect(whole.stderr).toContain("This export is not masked");
  expect(textOf("again/whole.jsonl").trim().split("\n")).toHaveLength(1);
  const refusal = await exporting(`${again} --force`);
  expect(refusal).toMatchObject({ code: 2, stderr: expect.stringContaining("holds whole.jsonl") });
  expect(filesIn("again")).toEqual([...first, "whole.jsonl"]);
});

test.each(["items.jsonl", "sheet.csv"])(
  "%s is masked too, and a plain one has no contact sheet",
  async (out) => {
    await exporting(`--mask --tag share --out ${out}`);
    expect(textOf(out)).toContain("Zorbulin");
    expect(patientWordsIn(textOf(out))).toEqual([]);
    expect(filesIn(".")).toContain(`${out}.contact-sheet.html`);
    await exporting(`--tag share --out ${out} --force`);
    expect(filesIn(".")).not.toContain(`${out}.contact-sheet.html`);
  },
);

test.each([
  ["Oakhallow --mask", "Add --out"],
  ["Oakhallow --mask --case lost --out none", 'The print of "Ferritin" was not found'],
  ["Oakhallow --mask --out datasets/Oakhallow/none", "within the dataset"],
  ["Oakhallow --mask --out none --keep 1:0,0,100,10", "fractions of the page"],
  ["Oakhallow --out none --keep 1:0,0,1,1", "Add --mask"],
  ["lines --mask --out none", "only pages can be masked"],
])("dataset export %s is refused", async (flags, message) => {
  expect(await cli(`dataset export ${flags}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(filesIn(".").filter((name) => name.includes("none"))).toEqual([]);
});

test("a removed case leaves the key", async () => {
  await exporting("--mask --case lost --out none");
  expect(textOf("datasets/Oakhallow/.mask-key.json")).toContain("lost");
  await cli("dataset remove Oakhallow --case lost --yes");
  expect(textOf("datasets/Oakhallow/.mask-key.json")).not.toContain("lost");
});
