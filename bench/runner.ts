import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { sum } from "../src/stats/summary.ts";
import { packageFile } from "../src/store/package-files.ts";
import { ANSWER, VISION, withInstantProvider } from "./instant-provider.ts";
import {
  inTemporaryDirectory,
  measureNode,
  measureRun,
  printFigure,
  type Usage,
} from "./measure.ts";

const CONCURRENCY = "16";
const JPEG_BYTES = 100_000;

/** Each file is one small photo, made distinct and brought up to size by bytes after its end. */
async function writeDataset(folder: string, cases: number): Promise<void> {
  const create = { width: 1000, height: 1400, channels: 3, background: "#eee" } as const;
  const photo = await sharp({ create }).jpeg().toBuffer();
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < cases; index++) {
    const padding = Buffer.alloc(JPEG_BYTES - photo.length, `${index} `);
    writeFileSync(join(folder, `${index}.jpg`), Buffer.concat([photo, padding]));
    writeFileSync(join(folder, `${index}.truth.json`), JSON.stringify(ANSWER));
  }
}

function mebibytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return sum(files.map((file) => statSync(join(folder, file)).size)) / 2 ** 20;
}

async function measureCases(directory: string, baseUrl: string, cases: number): Promise<Usage> {
  await writeDataset(join(directory, "datasets", "d"), cases);
  const flags = `--dataset d --strategy ${VISION} --concurrency ${CONCURRENCY}`;
  const variables = { OPENAI_COMPATIBLE_BASE_URL: baseUrl };
  const usage = await measureRun(directory, flags, { variables });
  const { seconds, cpuSeconds, peakMebibytes } = usage;
  console.log(
    `${cases} cases: ${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${peakMebibytes.toFixed(0)} MiB`,
  );
  return usage;
}

/** With the argument `small`, the 20,000 cases, which take 2 GB of disk, are left out. */
export function run(args: string[]): Promise<void> {
  return withInstantProvider(async (baseUrl) => {
    const small = await inTemporaryDirectory(async (directory) => {
      const ours = await measureCases(directory, baseUrl, 2_000);
      const bare = await measureNode(directory, [
        packageFile("bench/bare-client.mjs"),
        join("datasets", "d"),
        baseUrl,
        CONCURRENCY,
      ]);
      printFigure(
        `CPU against ${bare.cpuSeconds.toFixed(1)} s for a bare script`,
        ours.cpuSeconds / bare.cpuSeconds,
        "×",
        2,
      );
      printFigure("Peak memory", ours.peakMebibytes, " MiB", 300);
      printFigure("Results", mebibytesIn(join(directory, "results")), " MiB", 25);
      return ours;
    });
    if (args.includes("small")) return;
    const large = await inTemporaryDirectory((directory) =>
      measureCases(directory, baseUrl, 20_000),
    );
    printFigure("Time at ten times the cases", large.seconds / small.seconds, "×", 11);
    printFigure("Peak memory at ten times the cases", large.peakMebibytes, " MiB", 350);
  });
}
