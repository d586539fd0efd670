import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { readSample } from "../support/read-sample.ts";
import { startEveryStandIn } from "../support/stand-ins/every-stand-in.ts";
import { readSampleReport, SAMPLE_BOX, sampleRows } from "../support/stand-ins/sample-report.ts";

/** Sent as text, so the answer may leave out what a strict schema would demand. */
const answering = (answer: unknown) => startEveryStandIn(() => JSON.stringify(answer));

describe.each([
  "vision",
  "vision-native-bbox",
  "vision-percent-bbox",
  "unified",
  "fact-extraction-bbox",
])("%s", (shape) => {
  test.each(["openai/gpt-4o-mini", "google/gemini-3.8-flash", "anthropic/claude-sonnet-5-5"])(
    "reads three pages in two batches with %s",
    async (model) => {
      const services = await startEveryStandIn();
      const { output, stages } = await readSample(
        `${shape}:model=${model},pagesPerBatch=2,dpi=72`,
        { ...services, pages: 3 },
      );
      expect(services.rejections()).toEqual([]);
      expect(output.parameters).toMatchObject([1, 2, 3].flatMap(sampleRows));
      expect(output.parameters[0].bbox).toEqual(shape.endsWith("bbox") ? SAMPLE_BOX : undefined);
      expect(stages.flatMap(({ notes }) => notes?.imageSizes)).toEqual(Array(3).fill("420x595"));
    },
  );
});

describe("batches", () => {
  test("pages that a model counts from 1 become true pages", async () => {
    const services = await answering({
      parameters: [
        { name: "a", value: 1, page: 2 },
        { name: "b", value: "2" },
      ],
    });
    const { output } = await readSample("vision:pagesPerBatch=2,dpi=50", { ...services, pages: 4 });
    expect(output.parameters.map(({ page }: any) => page)).toEqual([2, 1, 4, 3]);
  });

  test("run together, as far as the provider's limit allows", async () => {
    let release = () => {};
    const secondArrived = new Promise<void>((resolve) => {
      release = resolve;
    });
    const services = await startEveryStandIn(async (request) => {
      if (services.openai.open === 2) setTimeout(release, 200);
      await secondArrived;
      return readSampleReport(request);
    });
    const settings = { providers: { openai: { concurrency: 2 } } };
    await readSample("vision:pagesPerBatch=1,dpi=50", { ...services, settings, pages: 6 });
    expect(services.openai.mostAtOnce).toBe(2);
  });

  test("one that is cut off fails the case, and the cost of all is kept", async () => {
    const services = await startEveryStandIn();
    services.openai.faults.push("truncated");
    const { error, stages } = await readSample("vision:pagesPerBatch=1,dpi=50", {
      ...services,
      pages: 3,
    });
    expect(error?.kind).toBe("truncated");
    expect(stages.filter(({ costUsd }) => costUsd)).toHaveLength(3);
  });
});

test("an upright image is sent as it is", async () => {
  const services = await startEveryStandIn();
  const image = await sharp({ create: { width: 90, height: 60, channels: 3, background: "white" } })
    .png()
    .toBuffer();
  await readSample("vision", { ...services, files: { "a.jpg": image }, document: "a.jpg" });
  expect(services.openai.requests[0]?.images).toEqual([image]);
});

test("a model that reads no images is refused before the run", async () => {
  await expect(readSample("vision:model=cerebras/gpt-oss-120b", {})).rejects.toThrow(
    "reads no images",
  );
});

test("a box that makes no sense costs only the box", async () => {
  const services = await answering({ parameters: [{ name: "a", value: "1", box_2d: [1, 2] }] });
  expect((await readSample("p4", services)).output.parameters).toEqual([
    { name: "a", value: "1", page: 1 },
  ]);
});

describe("ocr-ids", () => {
  test("drops and counts unknown ids, so that a model cannot invent a value", async () => {
    const parameters = [
      { name: ["c2"], value: ["c3.1"], unit: ["c3.2", "c3.9"], range: ["c4"] },
      { name: ["c5"], value: ["99.9"] },
      { name: ["c400"], value: ["c6.1"] },
    ];
    const { output, warnings } = await readSample("p2", await answering({ parameters }));
    expect(output.parameters).toEqual([{ ...sampleRows(1)[0], bbox: SAMPLE_BOX }]);
    expect(output.unknownIdCount).toBe(3);
    expect(warnings?.[0]).toContain("c3.9, 99.9, c400");
  });

  test("over local OCR, each row has the box of its own words", async () => {
    const { output } = await readSample("ocr-ids:ocr=local", await startEveryStandIn());
    const { x, y, height } = output.parameters[1].bbox;
    expect([x, y, height]).toEqual(
      [30 / 420, 148 / 595, 11 / 595].map((share) => expect.closeTo(share, 2)),
    );
  });

  test.each([
    ["02.03.2024 08:15", "day-first", "2024-03-02"],
    ["02-03-24", "month-first", "2024-02-03"],
    ["2024-03-02T08:15:00", "month-first", "2024-03-02"],
    ["2 März 2024", "day-first", "2024-03-02"],
    ["yesterday", "day-first", undefined],
  ])("the date %s, %s, is copied as %s", async (printed, dateOrder, date) => {
    const parameters = [{ name: ["c1"], value: ["c2"], date: ["c3"] }];
    const services = await answering({ dateOrder, parameters });
    services.mistral.faults.push({
      body: { pages: [{ index: 0, markdown: `K | 4 | ${printed}` }] },
    });
    const { output } = await readSample("ocr-ids:ocr=mistral", services);
    expect(output.parameters).toEqual([{ name: "K", value: "4", page: 1, date }]);
  });
});

test("unified dates rows by their panel and keeps a repeated result once", async () => {
  const services = await answering({
    panels: [
      { id: "a", page: 1, date: "2024-03-01" },
      { id: "b", page: 2, date: "2024-03-01" },
      { id: "c", page: 2, date: "2023-01-01" },
    ],
    parameters: [
      { name: "Hb", value: "13", page: 1 },
      { name: "HB", value: "13", range: "12-16", page: 2, panel: "b" },
      { name: "Hb", value: "13", page: 2, panel: "c" },
      { name: "K", value: "4", page: 2 },
      { name: "K", value: "4", page: 2 },
    ],
  });
  expect((await readSample("unified:dpi=50", { ...services, pages: 2 })).output.parameters).toEqual(
    [
      { name: "HB", value: "13", range: "12-16", page: 2, date: "2024-03-01" },
      { name: "Hb", value: "13", page: 2, date: "2023-01-01" },
      { name: "K", value: "4", page: 2 },
      { name: "K", value: "4", page: 2 },
    ],
  );
});

test("facts are kept, and results take the date and specimen before them", async () => {
  const facts = [
    { kind: "date", name: "collected", date: "2024-03-01", text: "Collected 1.3.2024" },
    { kind: "date", name: "birth", date: "1980-01-01", text: "Born 1.1.1980" },
    { kind: "specimen", specimen: "urine", text: "Urin" },
    { kind: "result", name: "pH", value: "6", text: "pH 6", context: "Urinstatus" },
  ];
  const { output } = await readSample("fact-extraction-bbox:dpi=50", {
    ...(await answering({ facts })),
    pages: 2,
  });
  expect(output.facts).toEqual([1, 2].flatMap((page) => facts.map((fact) => ({ ...fact, page }))));
  expect(output.parameters[1]).toEqual({
    name: "pH",
    value: "6",
    page: 2,
    date: "2024-03-01",
    specimen: "urine",
    fact: 7,
  });
});

describe("a prompt of the user's own", () => {
  const OWN = `---
schema:
  type: object
  required: [tests]
  properties:
    lab: { type: string }
    tests:
      type: array
      items: { type: object, required: [label, result], properties: { label: { type: string }, result: { type: number } } }
mapping: { rows: tests, name: label, value: result }
---
Read all {{pageCount}} pages.`;

  test("brings its schema and mapping, and its answer is kept", async () => {
    const services = await startEveryStandIn(() => ({
      lab: null,
      tests: [{ label: "K", result: 4.1 }],
    }));
    const { output } = await readSample("vision:prompt=file:own.md,pagesPerBatch=1,dpi=50", {
      ...services,
      pages: 2,
      files: { "own.md": OWN },
    });
    expect(services.rejections()).toEqual([]);
    expect(services.openai.requests[0]?.system).toMatch(/^Read all 2 pages/);
    expect(output.parameters).toEqual([1, 2].map((page) => ({ name: "K", value: "4.1", page })));
    expect(output.promptOutput).toEqual({ tests: Array(2).fill({ label: "K", result: 4.1 }) });
  });

  test("whose schema cannot give rows is refused before the run", async () => {
    const files = { "own.md": OWN.replace(/^mapping.*\n/m, "") };
    await expect(readSample("vision:prompt=file:own.md", { files })).rejects.toThrow(
      "Add a mapping",
    );
  });

  test("overrides a built-in one by its name", async () => {
    const services = await startEveryStandIn();
    await readSample("vision:dpi=50", {
      ...services,
      files: { "prompts/reading-rules.md": "House rules." },
    });
    expect(services.openai.requests[0]?.system).toContain("House rules.");
  });

  test("with a variable that has no value is refused before the run", async () => {
    await expect(readSample("vision:promptText=Read {{langauge}}", {})).rejects.toThrow(
      "{{langauge}}",
    );
  });
});

test("unified asks for a reasoning field only when the prompt names one", async () => {
  const services = await startEveryStandIn();
  const files = { "prompts/mine.md": "Think in `reasoning`, then list the rows." };
  for (const prompt of ["unified", "mine"]) {
    const { output } = await readSample(`unified:dpi=50,prompt=${prompt}`, { ...services, files });
    expect(output.parameters).toHaveLength(3);
  }
  expect(services.google.requests.map(({ schema }) => schema.required)).toEqual([
    ["layout", "dates", "panels", "parameters"],
    ["reasoning", "panels", "parameters"],
  ]);
});
