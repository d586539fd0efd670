import type { z } from "zod";
import { InputError } from "../../../../core/input-error.ts";
import type { StageHandle } from "../../../../core/stage.ts";
import type { StrategyDefinition } from "../../../../core/strategy.ts";
import { pictureKey } from "../../../../documents/describe-document.ts";
import { renderedSize, renderPage } from "../../../../documents/render-page.ts";
import type { ResultList } from "../../../../lab/result-row.ts";
import type { LabelledImage, Question } from "../../../../providers/llm/model-task.ts";
import { pageNumbersOf } from "../../../../providers/ocr/ocr-engine.ts";
import { runTogether } from "../../../../providers/run-together.ts";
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

interface VisionShape<Reply> extends Shape<Reply> {
  toResults(reply: Reply, pages: readonly number[]): ResultList | Promise<ResultList>;
}

/** A strategy that shows a model the pages as images, a batch at a time. */
export function defineVisionShape<Reply>(
  shape: VisionShape<Reply>,
): StrategyDefinition<DisputedDocument, ResultList, z.infer<typeof shapeOptionsSchema>> {
  return {
    ...identifyShape(shape, "vision", { pagesPerBatch: 4, dpi: 150 }),
    optionsSchema: shapeOptionsSchema,
    requestOptions: SHAPE_REQUEST_OPTIONS,
    async prepare(options, setup) {
      const { dpi, pagesPerBatch } = options;
      const { task, variables } = await prepareShape(shape, options, ["pages"], setup);
      const { imageLimits, profile, textOnly } = task.model;
      if (textOnly) {
        throw new InputError(
          `${options.model} reads no images, which "${shape.id}" sends. Use it with ocr-ids or ocr-markdown.`,
        );
      }

      async function questionFor(
        document: DisputedDocument,
        pages: number[],
        pageCount: number,
      ): Promise<Question> {
        function loadImages({ signal, excludeWait }: StageHandle): Promise<LabelledImage[]> {
          // The pages wait for a worker side by side, so the batch loses their mean wait.
          const onWait = (milliseconds: number): void => excludeWait(milliseconds / pages.length);
          return runTogether(pages, async (page) => ({
            label: `Page ${page}`,
            ...(await renderPage(document, page, { ...imageLimits, dpi, signal, onWait })),
          }));
        }
        return {
          stage: "vision",
          material: {
            pages: `The images show ${describeBatch(pages, pageCount)}.`,
            discrepancies: document.discrepancies?.(pages) ?? "",
          },
          variables: { ...variables, pageCount },
          source: [await pictureKey(document), pages, dpi, imageLimits],
          loadImages,
        };
      }

      return {
        profile,
        async run(document, context) {
          const all = await pageNumbersOf(document, context.signal);
          return readInBatches(
            shape,
            document,
            inBatches(all, pagesPerBatch),
            context,
            async (pages) => {
              const question = await questionFor(document, pages, all.length);
              const { reply, promptOutput } = await task.ask(question, context);
              return { ...(await shape.toResults(reply, pages)), promptOutput };
            },
          );
        },
        estimate: async (document) =>
          runTogether(inBatches(await pageNumbersOf(document), pagesPerBatch), async (pages) => {
            const images = await runTogether(pages, (page) =>
              renderedSize(document, page, { ...imageLimits, dpi }),
            );
            return task.estimate({
              key: [document.hash, pages, dpi],
              content: [document.hash, pages, images],
              characters: variables.rules.length,
              images,
              outputTokens: pages.length * shape.outputTokensPerPage,
            });
          }),
      };
    },
  };
}
