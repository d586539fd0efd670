import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { outputAsDraft } from "../../src/datasets/output-as-draft.ts";
import { recognitionScoring } from "../../src/evals/recognition/scoring/recognition-scoring.ts";
import { openPage } from "../support/browser.ts";
import { runCli, runCliJson } from "../support/cli.ts";
import { readSample } from "../support/read-sample.ts";
import { serveWorkspace } from "../support/server.ts";
import { startLlmStandIn } from "../support/stand-ins/llm-stand-in.ts";
import { samplePdf } from "../support/stand-ins/sample-report.ts";

const ROW = { label: "row", name: "Hemoglobin", value: "13.1", box_2d: [200, 50, 240, 850] };
const ROW_BOX = { x: 0.05, y: 0.2, width: 0.8, height: 0.04 };
const TABLE = { label: "table", box_2d: [150, 40, 350, 840] };
const SPEC = "vision-segmentation:dpi=50";

/** Likely on its left half, and just short of likely on its right. */
const chances = Buffer.from(Array.from({ length: 64 * 64 }, (_, at) => (at % 64 < 32 ? 135 : 120)));
const picture = await sharp(chances, { raw: { width: 64, height: 64, channels: 1 } })
  .png()
  .toBuffer();
const MAP = `data:image/png;base64,${picture.toString("base64")}`;

const answering = (answer: unknown) => startLlmStandIn("google", () => JSON.stringify(answer));

function extentOf({ rings }) {
  const [xs, ys] = [0, 1].map((axis) => rings.flat().map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

test.each([
  ["a map of its box", MAP, [0.05, 0.2, 0.45, 0.24]],
  [
    "a polygon on the page",
    [
      [60, 200],
      [850, 205],
      [400, 238],
    ],
    [0.06, 0.2, 0.85, 0.238],
  ],
  [
    "a polygon in its box",
    [
      [0, 0],
      [500, 0],
      [500, 500],
    ],
    [0.05, 0.2, 0.45, 0.22],
  ],
])("a mask that is %s becomes an outline, and the row keeps its box", async (_, mask, extent) => {
  const google = await answering([
    { ...TABLE, mask: MAP },
    { ...ROW, mask },
  ]);
  const { output, warnings } = await readSample(SPEC, google);
  expect(output.parameters).toEqual([
    { name: "Hemoglobin", value: "13.1", page: 1, bbox: ROW_BOX },
  ]);
  expect(output.outlines.map(({ label }) => label)).toEqual(["table", "Hemoglobin"]);
  expect(extentOf(output.outlines[1])).toEqual(extent.map((edge) => expect.closeTo(edge, 2)));
  expect(warnings ?? []).toEqual([]);
  expect(Object.keys(outputAsDraft(recognitionScoring, output))).not.toContain("outlines");
});

test("an unreadable mask costs no row, and Gemini 2.5 Flash is asked not to think", async () => {
  const google = await answering({ masks: [{ ...ROW, mask: "<start_of_mask>" }] });
  const { output, warnings } = await readSample(`${SPEC},model=google/gemini-2.5-flash`, google);
  expect(output).toMatchObject({ parameters: [{ bbox: ROW_BOX }], outlines: [{ rings: [] }] });
  expect(warnings.join()).toContain("masks are missing or unreadable");
  expect(google.requests[0].body.generationConfig.thinkingConfig).toEqual({ thinkingBudget: 0 });
});

test("outlines are drawn on the Run page, in Review and in the HTML report, and boxes are scored", async () => {
  const polygon = [
    [50, 200],
    [850, 205],
    [850, 240],
    [50, 232],
  ];
  const { environment: env } = await answering([
    { ...TABLE, mask: MAP },
    { ...ROW, mask: polygon },
  ]);
  const { url, directory: cwd } = await serveWorkspace({
    "datasets/d/a.pdf": await samplePdf(),
    "datasets/d/a.truth.json": {
      parameters: [{ name: "Hemoglobin", value: "13.7", bbox: ROW_BOX }],
    },
  });
  const { runs } = await runCliJson(["run", "--dataset", "d", "--strategy", SPEC], { cwd, env });
  expect(runs[0].diagnostics.box_iou.value).toBeCloseTo(1);
  await runCli(["report", "latest", "--out", "report.html"], { cwd });
  for (const address of [
    `${url}/review`,
    `${url}/run/${runs[0].id}/a`,
    `file://${join(cwd, "report.html")}`,
  ]) {
    const page = await openPage(address);
    if (address.startsWith("file:")) await page.getByRole("link", { name: "Cases" }).click();
    const paper = await page.getByAltText("Page 1").boundingBox();
    const outline = await page.getByLabel("Outlines").getByLabel("Hemoglobin").boundingBox();
    expect((outline.y - paper.y) / paper.height, address).toBeCloseTo(0.2, 1);
    expect(outline.width / paper.width, address).toBeCloseTo(0.8, 1);
  }
});
