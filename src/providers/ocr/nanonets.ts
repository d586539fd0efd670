import { z } from "zod";
import { type Box, boxFromEdges, type Size } from "../../core/box.ts";
import { CaseFailure } from "../../core/failure.ts";
import { LIMITS } from "../../core/limits.ts";
import { encodeMultipart } from "../http/multipart.ts";
import { pollJob } from "../http/poll.ts";
import { excerpt } from "../reply-text.ts";
import { type HostedOcr, type OcrJob, pageCharge, placeLines, readOcrReply } from "./hosted-ocr.ts";
import { markdownToLines } from "./markdown-lines.ts";
import { linesToMarkdown } from "./ocr-engine.ts";
import { splitPages } from "./split-pages.ts";

const MOST_SYNCHRONOUS_PAGES = 5;
const POLL_INTERVAL_MS = 2_000;
const PAGE_MARKER = /^## Page (\d+)[ \t\r]*$/m;
const FIELDS = { output_format: "markdown", include_metadata: "bounding_boxes" };

const sizeSchema = z.object({ page: z.number(), width: z.number(), height: z.number() });
const regionSchema = sizeSchema.extend({ x: z.number(), y: z.number() });

/** The vendor does not document this part, so any other shape costs only the boxes. */
const boxesSchema = z
  .object({
    elements: z.array(z.object({ content: z.string(), bounding_box: regionSchema })),
    page_dimensions: z
      .object({ pages: z.array(sizeSchema) })
      .nullish()
      .catch(null),
  })
  .nullish()
  .catch(null);

const replySchema = z.object({
  success: z.boolean().nullish(),
  status: z.string(),
  message: z.string().nullish(),
  error: z.string().nullish(),
  record_id: z.coerce.string().nullish(),
  result: z
    .object({
      markdown: z
        .object({
          content: z.string(),
          metadata: z.object({ bounding_boxes: boxesSchema }).nullish(),
        })
        .nullish(),
    })
    .nullish(),
});

type Reply = z.infer<typeof replySchema>;

function readReply(text: string, job: OcrJob): Reply {
  const reply = readOcrReply(replySchema, text, job);
  if (reply.status === "failed" || (reply.success === false && reply.status !== "processing")) {
    const reason = excerpt(reply.error ?? reply.message ?? "");
    throw new CaseFailure("rejected", `Nanonets could not read the document: ${reason}`);
  }
  return reply;
}

async function runJob(job: OcrJob): Promise<Reply> {
  const { connection, stage } = job;
  const { signal } = stage;
  const base = `${connection.baseUrl}/api/v1/extract`;
  const headers = { authorization: `Bearer ${connection.key}` };
  const url = `${base}/${job.pageCount > MOST_SYNCHRONOUS_PAGES ? "async" : "sync"}`;
  const { contentType, body } = await encodeMultipart(FIELDS, [job.upload]);
  const sent = { ...headers, "content-type": contentType };
  const { text } = await connection.send({ url, headers: sent, body, signal });
  const submitted = readReply(text, job);
  if (submitted.status === "completed") return submitted;
  const resultUrl = `${base}/results/${encodeURIComponent(submitted.record_id ?? "")}`;
  return pollJob(connection, {
    request: { url: resultUrl, headers, signal },
    stage,
    intervalMs: POLL_INTERVAL_MS,
    read(polled) {
      const reply = readReply(polled.text, job);
      return reply.status === "completed" ? reply : undefined;
    },
  });
}

/** Regions should be fractions already. Any that are plainly not are read as pixels. */
function boxOf(
  { x, y, width, height }: z.infer<typeof regionSchema>,
  page?: Size,
): Box | undefined {
  const edges = { left: x, top: y, right: x + width, bottom: y + height };
  if (Math.max(edges.right, edges.bottom) < 2) return boxFromEdges(edges);
  return page?.width && page.height ? boxFromEdges(edges, page) : undefined;
}

export const nanonets: HostedOcr = {
  provider: "nanonets",
  maxPdfBytes: LIMITS.documentBytes,
  async convert(job) {
    const markdown = (await runJob(job)).result?.markdown;
    job.stage.record(pageCharge(job));
    if (!markdown) throw new CaseFailure("unparsable", "Nanonets finished the job with no text.");
    const boxes = markdown.metadata?.bounding_boxes;
    const texts = splitPages(markdown.content, PAGE_MARKER);
    if (texts.size === 0 && (job.pageCount === 1 || !boxes?.elements.length)) {
      texts.set(1, markdown.content);
    }
    return (index) => {
      const size = boxes?.page_dimensions?.pages.find(({ page }) => page === index + 1);
      const placed = (boxes?.elements ?? [])
        .filter(({ bounding_box }) => bounding_box.page === index + 1)
        .flatMap(({ content, bounding_box }) =>
          placeLines(markdownToLines(content), boxOf(bounding_box, size)),
        );
      const text = texts.get(index + 1)?.trim() ?? linesToMarkdown(placed);
      return {
        markdown: text,
        lines: placed.length > 0 ? placed : placeLines(markdownToLines(text)),
      };
    };
  },
};
