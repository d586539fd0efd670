import { devNull } from "node:os";
import { dirname } from "node:path";
import { LRUCache } from "lru-cache";
import Tesseract from "tesseract.js";
import { InputError } from "../../core/input-error.ts";
import type { Pixels } from "../../documents/page-pixels.ts";
import { type ModelFile, type ModelFiles, modelFor, verify, versionOf } from "../model-files.ts";

const LAYOUTS = { page: Tesseract.PSM.SPARSE_TEXT, line: Tesseract.PSM.SINGLE_LINE } as const;

/** Each takes tens of megabytes, and a machine may have data for many scripts. */
const engines = new LRUCache<string, Tesseract.Worker>({
  max: 6,
  dispose: (engine) => void engine.terminate(),
});

function startEngine({ path }: ModelFile, language: string): Promise<Tesseract.Worker> {
  return new Promise((resolve, reject) => {
    Tesseract.createWorker(language, Tesseract.OEM.LSTM_ONLY, {
      // Left to itself, the library downloads its data and keeps a copy in the working folder.
      langPath: dirname(path),
      gzip: path.endsWith(".gz"),
      cacheMethod: "none",
      // It tells of bad data here alone, and its promise then never settles.
      errorHandler: () =>
        reject(
          new InputError(
            `Tesseract cannot load ${path}. It is damaged, or older than Tesseract 4. Replace or remove it.`,
          ),
        ),
    }).then(resolve, reject);
  });
}

async function loadEngine(models: ModelFiles, language: string): Promise<Tesseract.Worker> {
  const file = modelFor(models, language);
  const key = file.path + versionOf(file);
  const known = engines.get(key);
  if (known) return known;
  verify(file);
  const engine = await startEngine(file, language);
  await engine.setParameters({
    user_defined_dpi: "300",
    debug_file: devNull,
    tessedit_do_invert: "0",
  });
  engines.set(key, engine);
  return engine;
}

export interface TesseractSetup {
  readonly models: ModelFiles;
  readonly language: string;
}

export async function runTesseract(
  image: Pixels,
  layout: keyof typeof LAYOUTS,
  { models, language }: TesseractSetup,
): Promise<Tesseract.Line[]> {
  const engine = await loadEngine(models, language);
  await engine.setParameters({ tessedit_pageseg_mode: LAYOUTS[layout] });
  const greymap = Buffer.concat([
    Buffer.from(`P5 ${image.width} ${image.height} 255\n`),
    image.data,
  ]);
  const { data } = await engine.recognize(greymap, {}, { blocks: true, text: false });
  return (data.blocks ?? []).flatMap((block) => block.paragraphs.flatMap(({ lines }) => lines));
}
