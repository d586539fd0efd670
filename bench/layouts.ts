import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import {
  HARD_LAYOUTS,
  HELD_OUT_LAYOUTS,
  USUAL_LAYOUTS,
} from "../src/generator/layout/layout-names.ts";
import { sum } from "../src/stats/summary.ts";
import { BIN, inTemporaryDirectory, measureNode } from "./measure.ts";

const GROUPS = { usual: USUAL_LAYOUTS, hard: HARD_LAYOUTS, "held-out": HELD_OUT_LAYOUTS };

/** OCR takes seconds a page, so its samples are small, short, and in languages that it has. */
const SAMPLES = {
  digital: { each: 12, flags: "--kind digital" },
  captured: {
    each: 2,
    flags: "--kind scan,photo --severity light,medium --language en,de,hu --max-results 20",
  },
  fax: { each: 1, flags: "--kind scan --severity fax --language en,de,hu --max-results 20" },
};

function namesOf<Name extends string>(table: Record<Name, unknown>): z.ZodType<Name[], string> {
  return z
    .string()
    .transform((list) => list.split(","))
    .pipe(z.array(z.enum(Object.keys(table) as Name[])));
}

const optionsSchema = z.object({
  groups: namesOf(GROUPS).prefault("usual,hard,held-out"),
  samples: namesOf(SAMPLES).prefault("digital"),
  /** Reports of each layout. */
  each: z.coerce.number().int().min(1).optional(),
  /** Not the seed of the tests' floors, which a reader is developed against. */
  seed: z.string().default("2"),
  /** Other builds' `bin.js`, which read the files that this build generates. */
  against: z.array(z.string()).default([]),
});

const reportSchema = z.object({
  slices: z.array(
    z.object({ value: z.string(), runs: z.record(z.string(), z.object({ mean: z.number() })) }),
  ),
});

function readOptions(args: string[]): z.infer<typeof optionsSchema> {
  const text = { type: "string" } as const;
  const options = {
    groups: text,
    samples: text,
    each: text,
    seed: text,
    against: { ...text, multiple: true },
  } as const;
  return optionsSchema.parse(parseArgs({ args, options }).values);
}

/** `local`'s mean composite on each layout. A failed case counts as 0. */
async function scoreLayouts(
  directory: string,
  bin: string,
  dataset: string,
  layouts: readonly string[],
): Promise<number[]> {
  const flags = `--dataset ${dataset} --strategy local --no-cache --json`;
  const ran = await measureNode(directory, [bin, "run", ...flags.split(" ")]);
  const { id } = z.object({ id: z.string() }).parse(JSON.parse(ran.stdout).runs[0]);
  const { stdout } = await measureNode(directory, [BIN, "report", id, "--format", "json"]);
  const { slices } = reportSchema.parse(JSON.parse(stdout));
  return layouts.map((layout) => {
    const score = slices.find(({ value }) => value === `layout:${layout}`)?.runs[id];
    if (!score) throw new Error(`The report has no slice for the layout ${layout}.`);
    return score.mean;
  });
}

function printLine(label: string, cells: readonly string[]): void {
  console.log(label.padEnd(32) + cells.map((cell) => cell.padStart(12)).join(""));
}

/** Prints scores only, and keeps no file, so that held-out layouts stay unseen. */
export function run(args: string[]): Promise<void> {
  const { groups, samples, each, seed, against } = readOptions(args);
  const bins = [BIN, ...against.map((path) => resolve(path))];
  return inTemporaryDirectory(async (directory) => {
    for (const sample of samples) {
      for (const group of groups) {
        const layouts = GROUPS[group];
        const count = each ?? SAMPLES[sample].each;
        const dataset = `${group}-${sample}`;
        const flags = `${SAMPLES[sample].flags} --layout ${layouts.join()} --count ${count * layouts.length} --seed ${seed}`;
        await measureNode(directory, [BIN, "generate", dataset, ...flags.split(" ")]);
        const scores: number[][] = [];
        for (const bin of bins) scores.push(await scoreLayouts(directory, bin, dataset, layouts));

        printLine(`${group}, ${sample}, ${count} of each`, [
          "this build",
          ...against.map((_, index) => `against ${index + 1}`),
        ]);
        for (const [index, layout] of layouts.entries())
          printLine(
            `  ${layout}`,
            scores.map((own) => own[index]?.toFixed(3) ?? ""),
          );
        printLine(
          "  mean",
          scores.map((own) => (sum(own) / own.length).toFixed(3)),
        );
      }
    }
  });
}
