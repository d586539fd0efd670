import { formOf, type Received } from "./loopback.ts";
import { countPages, sampleHtmlTable, samplePipeTable } from "./sample-report.ts";
import { startStandIn } from "./stand-in.ts";
import { bearerOf, checkContent, demand, type ErrorKind, onlyKeys, splitDataUri } from "./wire.ts";

const STATUSES = {
  "bad-key": 401,
  "rate-limit": 429,
  quota: 402,
  "server-error": 500,
  invalid: 400,
};

/** The fields of a multipart submission, and the indexes from 0 of its file's pages. */
async function readSubmission(request: Received, allowed: string) {
  const { file, ...fields } = Object.fromEntries(await formOf(request)) as any;
  onlyKeys(fields, allowed);
  demand(file?.name?.includes("."), "The file needs a name");
  const bytes = checkContent(file.type, Buffer.from(await file.arrayBuffer()));
  return { fields, bytes, indexes: [...Array(countPages(bytes)).keys()] };
}

type Submission = Awaited<ReturnType<typeof readSubmission>>;

const DATALAB_FIELDS =
  "output_format mode page_range max_pages skip_cache disable_image_extraction disable_image_captions additional_config paginate";

function datalabResult({ fields, indexes }: Submission) {
  const formats = fields.output_format.split(",");
  const marker = (index: number) =>
    /^true$/i.test(fields.paginate) ? `\n\n{${index}}${"-".repeat(48)}` : "";
  // Each page has a size of its own, which is not that of the upload.
  const scaled = (index: number, corners: number[]) =>
    corners.map((corner) => corner * (index + 1));
  const blocks = indexes.flatMap((index) => [
    {
      id: `/page/${index}/SectionHeader/0`,
      block_type: "SectionHeader",
      html: "<h1>Report</h1>",
      bbox: scaled(index, [0, 0, 500, 90]),
    },
    {
      id: `/page/${index}/Table/1`,
      block_type: "Table",
      html: sampleHtmlTable(index + 1),
      bbox: scaled(index, [160, 500, 1440, 1500]),
    },
  ]);
  const pageInfo = indexes.map((index) => [index, { bbox: scaled(index, [0, 0, 1600, 2000]) }]);
  const markdown = indexes
    .map((index) => `${marker(index)}\n\n${samplePipeTable(index + 1)}`)
    .join("");
  return {
    status: "complete",
    success: true,
    markdown: formats.includes("markdown") ? markdown : null,
    chunks: formats.includes("chunks") ? { blocks, page_info: Object.fromEntries(pageInfo) } : null,
    page_count: indexes.length,
    cost_breakdown: { final_cost_cents: indexes.length },
  };
}

export async function startDatalabStandIn() {
  const jobs: (Submission & { polls: number })[] = [];
  const standIn = await startStandIn<never>(
    {
      environment: (url, key) => ({ DATALAB_HOST: url, DATALAB_API_KEY: key }),
      keyOf: ({ headers }) => headers["x-api-key"] as string,
      error(kind: ErrorKind, detail) {
        if (kind === "quota") return { status: 403, body: { detail: "Your free credit is spent" } };
        // Datalab is not known to send a hint. Without one, each such test would wait a minute.
        const headers = kind === "rate-limit" ? { "retry-after": "0" } : undefined;
        return { status: STATUSES[kind], headers, body: { detail } };
      },
    },
    async (request) => {
      if (request.method === "POST") {
        demand(request.path === "/api/v1/convert", `Unknown path ${request.path}`);
        const submission = await readSubmission(request, DATALAB_FIELDS);
        demand(/^(fast|balanced|accurate)$/.test(submission.fields.mode), "Unknown mode");
        const id = jobs.push({ ...submission, polls: 0 }) - 1;
        return {
          body: { success: true, error: null, request_id: `${id}`, request_check_url: "unused" },
        };
      }
      const job = jobs[Number(/^\/api\/v1\/convert\/(\d+)$/.exec(request.path)?.[1])];
      if (!job) return { status: 404, body: { detail: "Not found" } };
      return {
        body: job.polls++ === 0 ? { status: "processing", success: null } : datalabResult(job),
      };
    },
  );
  return Object.assign(standIn, { jobs, resultOf: datalabResult });
}

function nanonetsResult({ fields, indexes }: Submission, id: number) {
  const pages = indexes.map((index) => index + 1);
  const elements = pages.map((page) => ({
    content: samplePipeTable(page),
    bounding_box: {
      page,
      x: 0.1,
      y: 0.25,
      width: 0.8,
      height: 0.5,
      confidence: 0.9,
      type: "table",
    },
  }));
  const markdown = {
    content: pages.map((page) => `## Page ${page}\n\n${sampleHtmlTable(page)}`).join("\n\n"),
    metadata: fields.include_metadata?.includes("bounding_boxes")
      ? { bounding_boxes: { elements } }
      : null,
  };
  return {
    success: true,
    message: "ok",
    record_id: `${id}`,
    status: "completed",
    result: { markdown },
  };
}

export async function startNanonetsStandIn() {
  const jobs: Submission[] = [];
  const standIn = await startStandIn<never>(
    {
      environment: (url, key) => ({ NANONETS_BASE_URL: url, NANONETS_API_KEY: key }),
      keyOf: bearerOf,
      error(kind, detail) {
        if (kind === "quota") return { status: 429, body: { detail: "Monthly limit reached" } };
        return { status: STATUSES[kind], headers: { "retry-after": "0" }, body: { detail } };
      },
    },
    async (request) => {
      const [, mode, id] =
        /^\/api\/v1\/extract\/(sync|async|results\/(\d+))$/.exec(request.path) ?? [];
      demand(mode, `Unknown path ${request.path}`);
      if (id) return { body: nanonetsResult(jobs[Number(id)]!, Number(id)) };
      const job = await readSubmission(request, "output_format include_metadata");
      demand(job.fields.output_format === "markdown", "output_format is required");
      demand(mode === "async" || job.indexes.length <= 5, "Pages exceeding the maximum limit");
      const result = nanonetsResult(job, jobs.push(job) - 1);
      return { body: mode === "sync" ? result : { ...result, status: "processing", result: null } };
    },
  );
  return Object.assign(standIn, { jobs });
}

function mistralPage(index: number, body: any) {
  const id = `tbl-${index}.html`;
  const isMoved = body.table_format === "html";
  const content = isMoved ? `[${id}](${id})` : samplePipeTable(index + 1);
  const corners = { top_left_x: 100, top_left_y: 500, bottom_right_x: 900, bottom_right_y: 1500 };
  return {
    index,
    markdown: `# Report\n\n${content}`,
    images: [],
    tables: isMoved ? [{ id, content: sampleHtmlTable(index + 1), format: "html" }] : [],
    dimensions: { dpi: 200, width: 1000, height: 2000 },
    blocks: body.include_blocks ? [{ type: "table", content, table_id: id, ...corners }] : null,
  };
}

export async function startMistralStandIn() {
  const jobs: { bytes: Buffer }[] = [];
  const standIn = await startStandIn<never>(
    {
      environment: (url, key) => ({ MISTRAL_BASE_URL: url, MISTRAL_API_KEY: key }),
      keyOf: bearerOf,
      error: (kind, message) => ({
        status: STATUSES[kind],
        headers: { "retry-after": "0" },
        body: { object: "error", message, type: kind, param: null, code: null },
      }),
    },
    async ({ path, bytes: sent }) => {
      demand(path === "/v1/ocr", `Unknown path ${path}`);
      const body = JSON.parse(sent.toString());
      onlyKeys(body, "model document pages table_format include_blocks");
      demand(!body.include_blocks || /ocr-(4|latest)/.test(body.model), "Blocks need OCR 4");
      const [mediaType, data] = splitDataUri(body.document[body.document.type]);
      demand(
        (mediaType === "application/pdf") === (body.document.type === "document_url"),
        "Wrong type",
      );
      const bytes = checkContent(mediaType, Buffer.from(data, "base64"));
      jobs.push({ bytes });
      const pages = Array.from({ length: countPages(bytes) }, (_, index) =>
        mistralPage(index, body),
      );
      return { body: { model: body.model, pages, usage_info: { pages_processed: pages.length } } };
    },
  );
  return Object.assign(standIn, { jobs });
}
