import { z } from "zod";
import { type Box, boxFromEdges } from "../../core/box.ts";
import { CaseFailure } from "../../core/failure.ts";
import { LIMITS } from "../../core/limits.ts";
import { encodeMultipart } from "../http/multipart.ts";
import { paced, paceOf } from "../http/pacing.ts";
import { pollJob } from "../http/poll.ts";
import { excerpt } from "../reply-text.ts";
import { type HostedOcr, type OcrJob, placeLines, readOcrReply } from "./hosted-ocr.ts";
import { htmlToLines } from "./html-lines.ts";
import { linesToMarkdown } from "./ocr-engine.ts";
import { splitPages } from "./split-pages.ts";

const POLL_INTERVAL_MS = 1_000;
/** Of the smaller plan. Polls may count too. */
const REQUESTS_PER_MINUTE = 200;
const PAGE_RATE_WAIT_MS = 10_000;
const FAILED = ["failed", "error", "expired"];
const PAGE_MARKER = /^\{(\d+)\}-{48}$/m;

const FIELDS = {
  output_format: "markdown,chunks",
  paginate: "true",
  // A repeated file would come from Datalab's cache, which spoils the latency.
  skip_cache: "true",
  // Captions are generated text that is not on the page.
  disable_image_extraction: "true",
  disable_image_captions: "true",
  // The collection date often stands in the page header.
  additional_config: '{"keep_pageheader_in_output":true,"keep_pagefooter_in_output":true}',
};

const cornersSchema = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .nullish()
  .catch(null);

type Corners = z.infer<typeof cornersSchema>;

const replySchema = z.object({
  status: z.string().nullish(),
  success: z.boolean().nullish(),
  error: z.string().nullish(),
  request_id: z.string().nullish(),
  result_url: z
    .url({ protocol: /^https?$/ })
    .nullish()
    .catch(null),
  cost_breakdown: z
    .object({ final_cost_cents: z.number().nullish(), total_cents: z.number().nullish() })
    .nullish(),
  total_cost: z.number().nullish(),
  /** In seconds. */
  runtime: z.number().nullish().catch(null),
  markdown: z.string().nullish(),
  chunks: z
    .object({
      blocks: z.array(
        z.object({
          id: z.string().regex(/^\/page\/\d+\//),
          html: z.string().nullish(),
          bbox: cornersSchema,
        }),
      ),
      page_info: z.record(z.string(), z.object({ bbox: cornersSchema })).nullish(),
    })
    .nullish(),
});

type Reply = z.infer<typeof replySchema>;

function jobFailure({ error, status }: Reply): CaseFailure {
  const message = `Datalab could not convert the document: ${excerpt(error ?? status ?? "")}`;
  if (error?.startsWith("Page rate limit exceeded")) {
    return new CaseFailure("transport", message, { retryAfterMs: PAGE_RATE_WAIT_MS });
  }
  return new CaseFailure(status === "expired" ? "transport" : "rejected", message);
}

function costOf({ cost_breakdown: costs, total_cost }: Reply): number | undefined {
  const cents = costs?.final_cost_cents ?? total_cost ?? costs?.total_cents;
  return typeof cents === "number" ? cents / 100 : undefined;
}

async function runJob(job: OcrJob): Promise<Reply> {
  const { connection, stage } = job;
  const { signal } = stage;
  const url = `${connection.baseUrl}/api/v1/convert`;
  const headers = { "x-api-key": connection.key ?? "" };
  const { contentType, body } = await encodeMultipart({ ...FIELDS, mode: job.variant }, [
    job.upload,
  ]);
  const sent = { ...headers, "content-type": contentType };
  const pace = paceOf(connection.baseUrl, connection.requestsPerMinute ?? REQUESTS_PER_MINUTE);
  const submitting = paced(connection, pace, stage.excludeWait);
  const { text } = await submitting.send({ url, headers: sent, body, signal });
  const submittedAt = performance.now();
  const submitted = readOcrReply(replySchema, text, job);
  if (submitted.success === false || !submitted.request_id) throw jobFailure(submitted);

  // While the job still runs, holding back a poll delays nothing. Only the last wait is ours.
  let heldMs = 0;
  const polling = paced(connection, pace, (milliseconds) => {
    heldMs += milliseconds;
  });
  // The address is built from the id, so the key never goes to a host that the reply names.
  const finished = await pollJob(polling, {
    request: { url: `${url}/${encodeURIComponent(submitted.request_id)}`, headers, signal },
    stage,
    intervalMs: POLL_INTERVAL_MS,
    read(polled) {
      const reply = readOcrReply(replySchema, polled.text, job);
      const isOver = reply.status === "complete" || FAILED.includes(reply.status ?? "");
      if (isOver || reply.success === false) return reply;
      heldMs = 0;
      return undefined;
    },
  });
  const sinceDoneMs = performance.now() - submittedAt - (finished.runtime ?? 0) * 1000;
  stage.excludeWait(Math.max(0, Math.min(heldMs, sinceDoneMs)));
  const costUsd = costOf(finished);
  if (costUsd !== undefined) stage.record({ costUsd });
  if (finished.status !== "complete" || finished.success === false) throw jobFailure(finished);
  if (finished.chunks || !finished.result_url) return finished;

  const stored = await pollJob(connection, {
    request: { url: finished.result_url, signal },
    intervalMs: POLL_INTERVAL_MS,
    read: (download) => readOcrReply(replySchema, download.text, job),
  }).catch((error: unknown) => {
    // No key goes to the store, so its refusal says nothing about ours.
    if (!(error instanceof CaseFailure) || error.kind !== "key") throw error;
    throw new CaseFailure("transport", "Datalab's link to the result has expired.");
  });
  if (costUsd === undefined) stage.record({ costUsd: costOf(stored) ?? null });
  return stored;
}

/** Corners are in the units of the page's own box, whatever the size of the upload. */
function boxOn(page: Corners, block: Corners): Box | undefined {
  if (!page || !block || page[2] <= 0 || page[3] <= 0) return undefined;
  const [left, top, right, bottom] = block;
  return boxFromEdges({ left, top, right, bottom }, { width: page[2], height: page[3] });
}

export const datalab: HostedOcr = {
  provider: "datalab",
  reportsCost: true,
  maxPdfBytes: LIMITS.documentBytes,
  async convert(job) {
    const { chunks, markdown } = await runJob(job);
    if (!chunks) throw new CaseFailure("unparsable", "Datalab finished the job with no blocks.");
    const texts = splitPages(markdown ?? "", PAGE_MARKER);
    return (index) => {
      const page = chunks.page_info?.[index]?.bbox;
      const lines = chunks.blocks
        .filter(({ id }) => id.startsWith(`/page/${index}/`))
        .flatMap(({ html, bbox }) => placeLines(htmlToLines(html ?? ""), boxOn(page, bbox)));
      return { lines, markdown: texts.get(index)?.trim() ?? linesToMarkdown(lines) };
    };
  },
};
