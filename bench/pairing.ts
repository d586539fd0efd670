import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../src/core/limits.ts";
import { createRandom, type Random } from "../src/core/random.ts";
import type { ResultRow } from "../src/lab/result-row.ts";
import { packageFile } from "../src/store/package-files.ts";
import { BIN, inTemporaryDirectory, measureNode, printFigure } from "./measure.ts";

const RESCORE = packageFile("bench/rescore.mjs");
const TARGET = { seconds: 10, mebibytes: 500 };
const DAY_MS = 86_400_000;

type Shape = (index: number, isTruth: boolean, random: Random) => Partial<ResultRow>;

const dateOf = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);
const lettersOf = (index: number): string =>
  [...String(index).padStart(4, "0")].map((digit) => "bdfghklmnp"[Number(digit)]).join("");

const SHAPES: Readonly<Record<string, Shape>> = {
  "equal rows": () => ({}),
  "all values differ": (index, isTruth) => ({ value: String(isTruth ? index : index + 2500) }),
  "all dates differ": (index, isTruth) => ({ date: dateOf(isTruth ? index : index + 2500) }),
  "all pages differ": (index) => ({ page: index + 1 }),
  "every field at random": (_, __, random) => ({
    value: String(random.integer(1, 300)),
    unit: random.pick(["mg/dl", "mg/dL", "g/l", "mmol/l"]),
    range: `${random.integer(1, 8)}-${random.integer(90, 99)}`,
    page: random.integer(1, 50),
    date: random.chance(0.5) ? dateOf(random.integer(1, 20)) : null,
  }),
  "numbered names, all misread": (index, isTruth) => ({
    name: `${isTruth ? "Glucose" : "Glucoze"} tolerance ${index}`,
    value: String(index),
  }),
  "lettered names, all misread": (index, isTruth) => ({
    name: `Glucosetolerance${lettersOf(index)}${isTruth ? "a" : "o"}`,
    value: String(index),
  }),
};

function writeSample(directory: string, shape: Shape): void {
  for (const [path, isTruth] of [
    ["datasets/d/a.truth.json", true],
    ["p/a.json", false],
  ] as const) {
    const random = createRandom("pairing", path);
    const rows = Array.from({ length: LIMITS.rowsPerCase }, (_, index) => ({
      ...{ name: "Glucose", value: "95", unit: "mg/dl", range: "70-99" },
      ...shape(index, isTruth, random),
    }));
    mkdirSync(join(directory, path, ".."), { recursive: true });
    writeFileSync(join(directory, path), JSON.stringify({ parameters: random.shuffle(rows) }));
  }
}

/** `[WORD]` keeps the shapes whose titles have it. */
export async function run([word = ""]: string[]): Promise<void> {
  for (const [title, shape] of Object.entries(SHAPES).filter(([name]) => name.includes(word))) {
    await inTemporaryDirectory(async (directory) => {
      writeSample(directory, shape);
      const score = [BIN, "score", "--dataset", "d", "--predictions", "p"];
      for (const [what, args] of Object.entries({
        "recbench score": score,
        "standard alone": [RESCORE, "standard"],
        "clinical alone": [RESCORE, "clinical"],
      })) {
        const { seconds, peakMebibytes } = await measureNode(directory, args);
        printFigure(`${LIMITS.rowsPerCase} rows, ${title}, ${what}`, seconds, " s", TARGET.seconds);
        printFigure("  Peak memory", peakMebibytes, " MiB", TARGET.mebibytes);
      }
    });
  }
}
