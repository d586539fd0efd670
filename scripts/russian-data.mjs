// Installs Tesseract's Russian data for the OCR tests. No npm package has it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { tsImport } from "tsx/esm/api";
import { installWithApt } from "./apt.mjs";

const { tessdataFolders } = await tsImport("../src/ocr/tessdata-folders.ts", import.meta.url);
const isThere = () =>
  tessdataFolders().some((folder) => existsSync(join(folder, "rus.traineddata")));

installWithApt(["tesseract-ocr-rus"], isThere);
if (!isThere())
  console.warn("The tests of Russian OCR will be skipped. Install tesseract-ocr-rus to run them.");
