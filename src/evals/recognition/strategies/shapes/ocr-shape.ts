import type { z } from "zod";
import type { StrategyContext } from "../../../../core/stage.ts";
import type { StrategyDefinition } from "../../../../core/strategy.ts";
import type { ResultList } from "../../../../lab/result-row.ts";
import { type OcrPage, pageNumbersOf } from "../../../../providers/ocr/ocr-engine.ts";
import { ocrOptionsShape, prepareOcr } from "../../../../providers/ocr/prepare-ocr.ts";
import { describeBatch, inBatches } from "./page-batches.ts";
import {
  type DisputedDocument,
  identifyShape,
  prepareShape,
  readInBatches,
  SHAPE_REQUEST_OPTIONS,
  type Shape,
  shapeOptionsSchema,
} from "./shape.ts";

const optionsSchema = shapeOptionsSchema.extend(ocrOptionsShape);

interface OcrShape<Reply> extends Shape<Reply> {
  /** Roughly, for estimates. */
  readonly charactersPerPage: number;
  /** The text that the model is shown, and the way back from its reply. */
  present(pages: readonly OcrPage[]): { text: string; toResults(reply: Reply): ResultList };
}

/** A strategy that has an OCR read the document, and a model structure its text in batches. */
export function defineOcrShape<Reply>(
  shape: OcrShape<Reply>,
): StrategyDefinition<DisputedDocument, ResultList, z.infer<typeof optionsSchema>> {
  return {
    ...identifyShape(shape, "two-stage", { ocr: "datalab", pagesPerBatch: 3 }),
    optionsSchema,
    requestOptions: [...SHAPE_REQUEST_OPTIONS, "ocr", "ocrPrompt"],
    async prepare(options, setup) {
      const { task, variables } = await prepareShape(shape, options, ["pages", "document"], setup);
      const ocr = await prepareOcr(options, setup);

      async function structure(
        document: DisputedDocument,
        batch: OcrPage[],
        pageCount: number,
        context: StrategyContext,
      ): Promise<ResultList> {
        const pages = batch.map(({ page }) => page);
        const place = describeBatch(pages, pageCount);
        if (batch.every(({ lines }) => lines.length === 0)) {
          context.warn(`The OCR found no text on ${place}.`);
          return { parameters: [] };
        }
        const { text, toResults } = shape.present(batch);
        const material = {
          pages: `This is ${place}.`,
          document: text,
          discrepancies: document.discrepancies?.(pages) ?? "",
        };
        const { reply, promptOutput } = await task.ask(
          {
            stage: "structure",
            material,
            source: document.hash,
            variables: { ...variables, pageCount },
          },
          context,
        );
        return { ...toResults(reply), promptOutput };
      }

      const both = (part: "missingKeys" | "unpriced" | "warnings"): string[] => [
        ...(ocr.profile[part] ?? []),
        ...task.model.profile[part],
      ];

      return {
        profile: {
          ocr: ocr.profile.ocr,
          models: task.model.profile.models,
          missingKeys: both("missingKeys"),
          unpriced: both("unpriced"),
          warnings: both("warnings"),
        },
        unusedOptions: ocr.unusedOptions,
        async run(document, context) {
          const pages = await ocr.read(document, context);
          return readInBatches(
            shape,
            document,
            inBatches(pages, options.pagesPerBatch),
            context,
            (batch) => structure(document, batch, pages.length, context),
          );
        },
        async estimate(document) {
          const batches = inBatches(await pageNumbersOf(document), options.pagesPerBatch);
          const structuring = batches.map((pages) =>
            task.estimate({
              key: [ocr.identity, document.hash, pages],
              characters: variables.rules.length + pages.length * shape.charactersPerPage,
              outputTokens: pages.length * shape.outputTokensPerPage,
            }),
          );
          return [...(await ocr.estimate(document)), ...structuring];
        },
      };
    },
  };
}
