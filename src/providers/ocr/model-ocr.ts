import type { DocumentReference } from "../../core/document.ts";
import type { Prompt } from "../../core/prompt.ts";
import type { StageHandle } from "../../core/stage.ts";
import type { StrategySetup } from "../../core/strategy.ts";
import { pictureKey } from "../../documents/describe-document.ts";
import { renderedSize, renderPage } from "../../documents/render-page.ts";
import { hashJson } from "../../store/hash.ts";
import { imagePart } from "../llm/attachments.ts";
import { prepareLanguageModel } from "../llm/language-model.ts";
import { TEXT_REPLY } from "../llm/reply-format.ts";
import { runTogether } from "../run-together.ts";
import { placeLines } from "./hosted-ocr.ts";
import { markdownToLines } from "./markdown-lines.ts";
import { type OcrEngine, type OcrOptions, type OcrPage, pageNumbersOf } from "./ocr-engine.ts";

const STAGE_VERSION = "1";
const LONGEST_EDGE = 2_048;
const TOKENS_OF_A_PAGE = 1_500;

/** An OCR model on a chat server, such as Nanonets' open one: a page a request, and no boxes. */
export async function prepareModelOcr(
  id: string,
  prompt: Prompt,
  { dpi = 200 }: OcrOptions,
  setup: StrategySetup,
): Promise<OcrEngine> {
  const model = await prepareLanguageModel({ model: id }, TEXT_REPLY, setup);
  const limits = { ...model.imageLimits, maxEdge: LONGEST_EDGE };
  const identity = hashJson([model.identity, prompt.text, dpi]);

  async function readPage(
    document: DocumentReference,
    page: number,
    stage: StageHandle,
  ): Promise<OcrPage> {
    stage.record({ prompt: { name: prompt.name, version: prompt.version } });
    const markdown = await model.generate(stage, async () => {
      const image = await renderPage(document, page, {
        ...limits,
        dpi,
        signal: stage.signal,
        onWait: stage.excludeWait,
      });
      return [{ role: "user", content: [imagePart(image), { type: "text", text: prompt.text }] }];
    });
    return { page, markdown, lines: placeLines(markdownToLines(markdown)) };
  }

  return {
    identity,
    profile: { ...model.profile, models: [], ocr: [id] },
    read: async (document, context) =>
      runTogether(await pageNumbersOf(document, context.signal), async (page) => {
        const key = [identity, await pictureKey(document), page];
        const cache = { version: STAGE_VERSION, key, perRepeat: true };
        return context.stage({ name: "ocr", cache, price: model.priceCall }, (stage) =>
          readPage(document, page, stage),
        );
      }),
    estimate: async (document) =>
      runTogether(await pageNumbersOf(document), async (page) => ({
        service: id,
        shareKey: hashJson([identity, document.hash, page]),
        perRepeat: true,
        costUsd: model.price({
          input: model.imageTokens(await renderedSize(document, page, { ...limits, dpi })),
          output: TOKENS_OF_A_PAGE,
        }),
      })),
  };
}
