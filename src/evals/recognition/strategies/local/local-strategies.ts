import { resolve } from "node:path";
import { z } from "zod";
import type { DocumentReference } from "../../../../core/document.ts";
import { unusedBecause } from "../../../../core/no-effect.ts";
import type { StrategyDefinition } from "../../../../core/strategy.ts";
import type { ResultList } from "../../../../lab/result-row.ts";
import { AUTOMATIC_LANGUAGE } from "../../../../ocr/languages.ts";
import {
  chosenLanguage,
  findModels,
  type ModelFiles,
  verify,
  versionsOf,
} from "../../../../ocr/model-files.ts";
import type { WordEngine } from "../../../../ocr/read-page-words.ts";
import { WORD_SOURCES } from "../../../../ocr/word-sources.ts";

/** Raise it when the words or the table reader's rows change. */
const VERSION = "10";

const ocrOptionsSchema = z.strictObject({
  language: z
    .string()
    .regex(/^\w{2,20}$/, "give a language code such as en, de or hu")
    .default(AUTOMATIC_LANGUAGE),
  modelDirectory: z.string().min(1).optional(),
});

type LocalOptions = Partial<z.infer<typeof ocrOptionsSchema>>;

type LocalStrategy = StrategyDefinition<DocumentReference, ResultList, LocalOptions>;

function localStrategy(id: string, engine: WordEngine, description: string): LocalStrategy {
  return {
    id,
    description,
    family: "local",
    version: VERSION,
    optionsSchema: ocrOptionsSchema,
    requestOptions: ["language"],
    prepare({ language, modelDirectory: folder }, { workspaceDirectory }) {
      const modelDirectory = folder && resolve(workspaceDirectory, folder);
      const models: ModelFiles = engine === "text" ? {} : findModels(modelDirectory);
      if (engine !== "text") chosenLanguage(models, language);
      // A bad file in the folder stops the run now, instead of failing every case.
      if (modelDirectory) Object.values(models).forEach(verify);
      const weights = versionsOf(models);
      const isDefault = engine === "auto" && language === AUTOMATIC_LANGUAGE && !modelDirectory;
      const keepIn = isDefault ? workspaceDirectory : undefined;
      return {
        profile: { ocr: WORD_SOURCES[engine] },
        unusedOptions: unusedBecause(
          "it reads no page by OCR",
          engine === "text" ? ["language", "modelDirectory"] : [],
        ),
        async run(document, context) {
          const { readDocument } = await import("./read-document.ts");
          const cache = {
            version: VERSION,
            key: { document: document.hash, engine, language, weights },
          };
          const { parameters, warnings } = await context.stage(
            { name: "read", free: true, cache },
            (stage) => readDocument(document, { engine, language, modelDirectory, keepIn }, stage),
          );
          for (const warning of warnings) context.warn(warning);
          return { parameters };
        },
      };
    },
  };
}

export const localStrategies: readonly LocalStrategy[] = [
  localStrategy("local", "auto", "The text layer where a page has one, else PP-OCR with Tesseract"),
  localStrategy("local-text", "text", "The text layer of a PDF, without OCR"),
  localStrategy("local-tesseract", "tesseract", "Tesseract OCR on every page"),
  localStrategy("local-paddle", "paddle", "PP-OCR on every page"),
];
