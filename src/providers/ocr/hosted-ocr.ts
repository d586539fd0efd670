import type { z } from "zod";
import type { Box } from "../../core/box.ts";
import type { DocumentReference } from "../../core/document.ts";
import { formatMegabytes } from "../../core/limits.ts";
import type { StageFacts, StageHandle } from "../../core/stage.ts";
import type { StrategySetup } from "../../core/strategy.ts";
import { locatePage, pictureKey } from "../../documents/describe-document.ts";
import { renderPage } from "../../documents/render-page.ts";
import { hashJson } from "../../store/hash.ts";
import { type Connection, connect } from "../connection.ts";
import type { Upload } from "../http/multipart.ts";
import { pricePages } from "../model-price.ts";
import { retirementWarnings } from "../model-retirement.ts";
import { type ModelEntry, modelTableOf } from "../model-table.ts";
import type { ProviderId } from "../provider-table.ts";
import { readUpload } from "../read-upload.ts";
import { checkReply, parseReplyJson } from "../reply-text.ts";
import { runTogether } from "../run-together.ts";
import {
  type OcrEngine,
  type OcrLine,
  type OcrOptions,
  type OcrPage,
  pageNumbersOf,
  TAKES_NO_PROMPT,
} from "./ocr-engine.ts";

const STAGE_VERSION = "1";
const IMAGE_LIMITS = { maxEdge: 6_000, maxBytes: 10_000_000 };

export interface OcrJob {
  readonly connection: Connection;
  /** What follows the provider in the `ocr` option. */
  readonly variant: string;
  readonly entry: ModelEntry | undefined;
  readonly upload: Upload;
  readonly pageCount: number;
  readonly stage: StageHandle;
}

export interface HostedOcr {
  readonly provider: ProviderId;
  /** A larger PDF is sent as page images. */
  readonly maxPdfBytes: number;
  /** The service says what a job cost, so a cached one is not priced again by its pages. */
  readonly reportsCost?: boolean;
  /** Records the cost, and gives what reads a page of the upload by its index from 0. */
  convert(job: OcrJob): Promise<(index: number) => Omit<OcrPage, "page">>;
}

/** Keeps the reply first, so that it is there to look at if it turns out unreadable. */
export function readOcrReply<Reply>(
  schema: z.ZodType<Reply>,
  text: string,
  { stage, connection: { label } }: OcrJob,
): Reply {
  stage.record({ rawReply: text });
  return checkReply(schema, parseReplyJson(text, label), label);
}

/** What to record of a job that is paid for by the page. */
export function pageCharge({ entry, pageCount }: OcrJob, billedPages = pageCount): StageFacts {
  return { costUsd: pricePages(entry, billedPages), notes: { billedPages } };
}

export function placeLines(lines: readonly string[][], box?: Box): OcrLine[] {
  return lines.map((cells) => ({ cells: cells.map((text) => ({ text })), box }));
}

interface Part {
  readonly pages: readonly number[];
  /** The PDF that is sent whole. Without one, the part is one page as an image. */
  readonly pdfPath?: string;
  /** The `pictureKey` of a part that is an image. */
  readonly picture?: string;
}

export function prepareHostedOcr(
  { provider, maxPdfBytes, reportsCost, convert }: HostedOcr,
  variant: string,
  { dpi }: OcrOptions,
  setup: StrategySetup,
): OcrEngine {
  const id = `${provider}/${variant}`;
  const entry = modelTableOf(setup)[id];
  const connection = connect(provider, setup, entry?.baseUrl);
  const identity = [id, connection.baseUrl, entry?.blocks];

  async function partsOf(document: DocumentReference, signal?: AbortSignal): Promise<Part[]> {
    const pages = await pageNumbersOf(document, signal);
    const { file } = await locatePage(document, 1, { signal });
    const isSentWhole = file.format === "pdf" && file.byteCount <= maxPdfBytes;
    if (isSentWhole) return [{ pages, pdfPath: file.path }];
    const picture = await pictureKey(document, { signal });
    return pages.map((page) => ({ pages: [page], picture }));
  }

  function keyOf({ hash }: DocumentReference, { pages, pdfPath, picture }: Part): unknown {
    return pdfPath ? [identity, hash, "whole"] : [identity, picture, [pages, dpi]];
  }

  function priceOf({ pages }: Part, { notes }: StageFacts): number | null {
    const billed = notes?.billedPages;
    return pricePages(entry, typeof billed === "number" ? billed : pages.length);
  }

  /** Images go up turned upright. A neutral name keeps a patient's out of the service's logs. */
  async function load(
    document: DocumentReference,
    part: Part,
    { signal, excludeWait: onWait }: StageHandle,
  ): Promise<Upload> {
    if (part.pdfPath) return { ...(await readUpload(part.pdfPath)), name: "document.pdf" };
    const image = await renderPage(document, part.pages[0] ?? 1, {
      ...IMAGE_LIMITS,
      dpi,
      signal,
      onWait,
    });
    return { ...image, name: image.mediaType.replace("image/", "page.") };
  }

  async function readPart(
    document: DocumentReference,
    part: Part,
    stage: StageHandle,
  ): Promise<OcrPage[]> {
    const readPage = await connection.call(stage, async () => {
      const upload = await load(document, part, stage);
      const job = { connection, variant, entry, upload, pageCount: part.pages.length, stage };
      return stage.callService(connection.label, () => convert(job));
    });
    const pages = part.pages.map((page, index) => ({ page, ...readPage(index) }));
    stage.record({ rawReply: pages.map(({ markdown }) => markdown).join("\n\n") });
    return pages;
  }

  return {
    identity: [identity, dpi],
    profile: {
      ocr: [id],
      missingKeys: connection.missingKeys,
      unpriced: entry?.pagePrice === undefined ? [id] : [],
      warnings: retirementWarnings(id, entry),
    },
    unusedOptions: {
      ocrPrompt: TAKES_NO_PROMPT,
      dpi: `${id} is sent each PDF whole, unless it is over ${formatMegabytes(maxPdfBytes)}`,
    },
    async read(document, context) {
      const parts = await runTogether(await partsOf(document, context.signal), (part) =>
        context.stage(
          {
            name: "ocr",
            cache: { version: STAGE_VERSION, key: keyOf(document, part) },
            price: reportsCost ? undefined : (call) => priceOf(part, call),
          },
          (stage) => readPart(document, part, stage),
        ),
      );
      return parts.flat();
    },
    estimate: async (document) =>
      (await partsOf(document)).map((part) => ({
        service: id,
        shareKey: hashJson(keyOf(document, part)),
        perRepeat: false,
        costUsd: pricePages(entry, part.pages.length),
      })),
  };
}
