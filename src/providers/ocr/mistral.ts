import { z } from "zod";
import { boxFromEdges } from "../../core/box.ts";
import { CaseFailure } from "../../core/failure.ts";
import { type HostedOcr, pageCharge, placeLines, readOcrReply } from "./hosted-ocr.ts";
import { markdownToLines } from "./markdown-lines.ts";
import type { OcrPage } from "./ocr-engine.ts";

const blockSchema = z.object({
  type: z.string().nullish(),
  content: z.string().nullish(),
  table_id: z.string().nullish(),
  top_left_x: z.number(),
  top_left_y: z.number(),
  bottom_right_x: z.number(),
  bottom_right_y: z.number(),
});

const pageSchema = z.object({
  index: z.number(),
  markdown: z.string(),
  tables: z.array(z.object({ id: z.string(), content: z.string() })).nullish(),
  dimensions: z
    .object({ width: z.number().positive(), height: z.number().positive() })
    .nullish()
    .catch(null),
  blocks: z.array(blockSchema).nullish(),
});

const replySchema = z.object({
  model: z.string().nullish(),
  pages: z.array(pageSchema),
  usage_info: z.object({ pages_processed: z.number() }).nullish(),
});

function readPage({
  markdown,
  tables,
  dimensions,
  blocks,
}: z.infer<typeof pageSchema>): Omit<OcrPage, "page"> {
  const contents = new Map(tables?.map(({ id, content }) => [id, content]));
  // HTML tables keep their merged cells, but leave only a link behind in the text.
  const withTables = (text: string): string =>
    text.replace(/\[([^[\]]+)\]\(\1\)/g, (link, id: string) => contents.get(id) ?? link);
  const whole = withTables(markdown);
  if (!blocks?.length) return { markdown: whole, lines: placeLines(markdownToLines(whole)) };
  const lines = blocks
    .filter(({ type }) => type !== "image")
    .flatMap((block) => {
      const text = contents.get(block.table_id ?? "") ?? withTables(block.content ?? "");
      const {
        top_left_x: left,
        top_left_y: top,
        bottom_right_x: right,
        bottom_right_y: bottom,
      } = block;
      const box = dimensions ? boxFromEdges({ left, top, right, bottom }, dimensions) : undefined;
      return placeLines(markdownToLines(text), box);
    });
  return { markdown: whole, lines };
}

export const mistral: HostedOcr = {
  provider: "mistral",
  // Its limit of 50 MB, less what base64 adds.
  maxPdfBytes: 37_000_000,
  async convert(job) {
    const { connection, entry, stage } = job;
    const { mediaType, bytes } = job.upload;
    const type = mediaType === "application/pdf" ? "document_url" : "image_url";
    const { text } = await connection.send({
      url: `${connection.baseUrl}/ocr`,
      headers: { authorization: `Bearer ${connection.key}`, "content-type": "application/json" },
      body: JSON.stringify({
        model: job.variant,
        document: {
          type,
          [type]: `data:${mediaType};base64,${Buffer.from(bytes).toString("base64")}`,
        },
        table_format: "html",
        include_blocks: entry?.blocks === false ? undefined : true,
      }),
      signal: stage.signal,
    });
    const { model, pages, usage_info: usage } = readOcrReply(replySchema, text, job);
    stage.record(pageCharge(job, usage?.pages_processed ?? undefined));
    stage.record({ notes: { ocrModel: model } });
    return (index) => {
      const page = pages.find((candidate) => candidate.index === index);
      if (page) return readPage(page);
      throw new CaseFailure("truncated", `Mistral left page ${index + 1} out of its answer.`);
    };
  },
};
