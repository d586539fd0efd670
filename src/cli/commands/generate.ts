import type { CommandDefinition } from "../action.ts";
import { wholeNumberFrom } from "../flags.ts";

export const generateCommand: CommandDefinition = (program, bind) => {
  const generate = program
    .command("generate")
    .description("make a synthetic dataset with exact ground truth")
    .argument("<name>", "the new dataset's name under datasets/")
    .option("--eval <id>", "the job to make cases for (default: recognition)")
    .option(
      "--count <n>",
      "how many cases (default: 20), or how many of each variant (default: 1)",
      wholeNumberFrom(1, 1_000_000),
    )
    .option("--seed <n>", "the same seed gives the same cases", wholeNumberFrom(0), 1)
    .option("--language <list>", "of en, de, hu, ru, fr, es (default: all)", joined)
    .option("--force", "replace a dataset of that name")
    .optionsGroup("Options for documents:")
    .option("--kind <list>", "of digital, scan, photo (default: digital)", joined)
    .option(
      "--severity <list>",
      "of light, medium, heavy, fax, for scans and photos (default: all but fax)",
      joined,
    )
    .option(
      "--layout <list>",
      "layout families, such as grid,two-up (default: the usual ones)",
      joined,
    )
    .option("--max-results <n>", "the most results in a report (default: 35)")
    .option("--pages <list>", "variants with exactly these numbers of pages", joined)
    .option(
      "--params-per-page <list>",
      "variants with exactly these numbers of results a page",
      joined,
    )
    .option("--same-report", "render each report in every kind");
  bind(generate, async () => (await import("../actions/generate.ts")).generate);
};

/** A list flag that is given twice means both. */
function joined(list: string, earlier?: string): string {
  return earlier ? `${earlier},${list}` : list;
}
