import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { findModels, modelFor } from "../../src/ocr/model-files.ts";
import { runModel } from "../../src/ocr/paddle/onnx-model.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const slip = join(import.meta.dirname, "chinese-slip.png");

/** Only bundled files are rewritten, so this one gets an empty `doc_string` at its end. */
function asUsersOwn({ path }: any) {
  const bytes = Buffer.concat([readFileSync(path), Buffer.from([0x32, 0])]);
  return {
    path: join(temporaryDirectory({ "own.onnx": bytes }), "own.onnx"),
    sha256: createHash("sha256").update(bytes).digest("hex"),
  };
}

async function scoresOf(model: any, picture: any) {
  const { data: greys, info } = await picture.toBuffer({ resolveWithObject: true });
  const data = Float32Array.from([...greys, ...greys, ...greys], (grey) => grey / 127.5 - 1);
  const dims = [1, 3, info.height, info.width];
  return runModel(model, { data, dims }, (output) => [...output.data]);
}

test.each([
  ["detection", 192],
  ["recognition", 48],
])("the rewritten %s model gives the scores of the published one", async (role, height) => {
  const picture = sharp(slip).resize(384, height, { position: "top" }).toColourspace("b-w").raw();
  const model = modelFor(findModels(), role);
  const rewritten = await scoresOf(model, picture);
  const published = await scoresOf(asUsersOwn(model), picture);

  expect(rewritten).toHaveLength(published.length);
  expect(published.some((score) => score > 0.9)).toBe(true);
  const largestGap = published.reduce(
    (largest, score, index) => Math.max(largest, Math.abs(score - rewritten[index]!)),
    0,
  );
  // Sums in another order round differently, so no gap at all would mean no rewriting.
  expect(largestGap).toBeGreaterThan(0);
  expect(largestGap).toBeLessThan(0.001);
});
