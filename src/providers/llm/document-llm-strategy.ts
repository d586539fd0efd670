import { z } from "zod";
import type { DocumentReference } from "../../core/document.ts";
import { CaseFailure } from "../../core/failure.ts";
import { InputError } from "../../core/input-error.ts";
import { unusedBecause } from "../../core/no-effect.ts";
import type { StrategyContext } from "../../core/stage.ts";
import type { StrategyDefinition } from "../../core/strategy.ts";
import { pictureKey } from "../../documents/describe-document.ts";
import { renderedSize, renderPage } from "../../documents/render-page.ts";
import { type OcrEngine, pageNumbersOf } from "../ocr/ocr-engine.ts";
import { ocrOptionsShape, prepareOcr } from "../ocr/prepare-ocr.ts";
import { runTogether } from "../run-together.ts";
import { identifyLlm, type LlmStrategy, prepareLlm } from "./llm-strategy.ts";
import { MODEL_REQUEST_OPTIONS, modelOptionsShape, type Question } from "./model-task.ts";
import { checkVariables } from "./prompt-template.ts";

const optionsSchema = z.strictObject({
  ...modelOptionsShape,
  ...ocrOptionsShape,
  /** With it, the model is sent the pages' text in place of their images. */
  ocr: ocrOptionsShape.ocr.optional(),
  dpi: z.coerce.number().int().min(50).max(600).optional(),
});

const DEFAULT_DPI = 150;

/** Roughly, for estimates. */
const PER_PAGE = { characters: 3_000, outputTokens: 600 };

async function askOfText(
  ocr: OcrEngine,
  document: DocumentReference,
  context: StrategyContext,
): Promise<Question> {
  const pages = await ocr.read(document, context);
  if (pages.every(({ lines }) => lines.length === 0)) {
    throw new CaseFailure("unparsable", `The OCR found no text in ${document.name}.`);
  }
  const text = pages.map(({ page, markdown }) => `=== Page ${page} ===\n${markdown}`).join("\n\n");
  return {
    stage: "llm",
    material: { document: text },
    variables: { pageCount: pages.length },
    source: document.hash,
  };
}

/** All pages go in one request, since answers in a schema that we do not know cannot be joined. */
export function defineDocumentLlmStrategy<Reply, Output = Reply>(
  strategy: Omit<LlmStrategy<DocumentReference, Reply, Output>, "toRequest">,
): StrategyDefinition<DocumentReference, Output, z.infer<typeof optionsSchema>> {
  return {
    ...identifyLlm(strategy),
    optionsSchema,
    requestOptions: [...MODEL_REQUEST_OPTIONS, "ocr", "ocrPrompt", "dpi"],
    async prepare(options, setup) {
      const { prompt, task, answer, resolvedOptions } = await prepareLlm(strategy, options, setup);
      checkVariables(prompt, { ...strategy.variables, pageCount: "", document: "" });
      const { imageLimits, profile, textOnly } = task.model;
      const { dpi = DEFAULT_DPI } = options;
      const ocr = options.ocr
        ? await prepareOcr({ ...options, ocr: options.ocr }, setup)
        : undefined;
      if (textOnly && !ocr) {
        throw new InputError(
          `${options.model} reads no images. Add ocr=local to send it the text.`,
        );
      }

      async function askOfImages(
        document: DocumentReference,
        context: StrategyContext,
      ): Promise<Question> {
        const pages = await pageNumbersOf(document, context.signal);
        return {
          stage: "llm",
          material: { document: "The images show every page of the document." },
          variables: { pageCount: pages.length },
          source: [await pictureKey(document), dpi, imageLimits],
          loadImages({ signal, excludeWait }) {
            const onWait = (milliseconds: number): void => excludeWait(milliseconds / pages.length);
            return runTogether(pages, async (page) => ({
              label: `Page ${page}`,
              ...(await renderPage(document, page, { ...imageLimits, dpi, signal, onWait })),
            }));
          },
        };
      }

      const both = (part: "missingKeys" | "unpriced" | "warnings"): string[] => [
        ...(ocr?.profile[part] ?? []),
        ...profile[part],
      ];
      return {
        profile: {
          ...ocr?.profile,
          models: profile.models,
          missingKeys: both("missingKeys"),
          unpriced: both("unpriced"),
          warnings: both("warnings"),
        },
        resolvedOptions,
        unusedOptions: ocr
          ? ocr.unusedOptions
          : unusedBecause('without "ocr", the model is sent images', ["ocrPrompt"]),
        async run(document, context) {
          const question = ocr ? askOfText(ocr, document, context) : askOfImages(document, context);
          return answer(await question, document, context);
        },
        async estimate(document) {
          const pages = await pageNumbersOf(document);
          const outputTokens = pages.length * PER_PAGE.outputTokens;
          if (ocr) {
            const key = [document.hash, ocr.identity];
            const characters = pages.length * PER_PAGE.characters;
            const asking = task.estimate({ key, characters, outputTokens });
            return [...(await ocr.estimate(document)), asking];
          }
          const images = await runTogether(pages, (page) =>
            renderedSize(document, page, { ...imageLimits, dpi }),
          );
          const content = [document.hash, images];
          return [task.estimate({ key: [document.hash, dpi], content, images, outputTokens })];
        },
      };
    },
  };
}
