import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { resolveComparator } from "../src/core/comparator.ts";
import type { BenchmarkEvalDefinition, EvalScoring } from "../src/core/eval.ts";
import { fhirEval } from "../src/evals/fhir/definition.ts";
import { buildBundle } from "../src/evals/fhir/strategies/build-bundle.ts";
import { validateResource } from "../src/evals/fhir/validation/validate-resource.ts";
import { loincEval } from "../src/evals/loinc/definition.ts";
import { mapByCatalogue } from "../src/evals/loinc/strategies/map-by-catalogue.ts";
import { normalizationEval } from "../src/evals/normalization/definition.ts";
import { normalize } from "../src/evals/normalization/strategies/normalize.ts";
import { rangeEval } from "../src/evals/range/definition.ts";
import { detectRange } from "../src/evals/range/strategies/detect-range.ts";
import { readJsonFile, readTextFile } from "../src/store/text-file.ts";

type Row = Readonly<Partial<Record<string, string>>>;

interface Case {
  readonly input: unknown;
  readonly expectedOutput: unknown;
}

const GENERATED_CASES = 1200;

function readRows(folder: string, name: string): Row[] {
  return parse(readTextFile(join(folder, name)), { columns: true });
}

/** Scores the `local` strategy's rules through the eval's own schemas and scoring. */
function measure<Input, Output, Truth>(
  title: string,
  scoring: EvalScoring<Input, Output, Truth>,
  answer: (input: Input) => Output,
  cases: readonly Case[],
): void {
  const comparator = resolveComparator(scoring.comparators);
  const totals: Record<string, number> = {};
  for (const { input: given, expectedOutput } of cases) {
    const input = scoring.inputSchema.parse(given);
    const truth = scoring.truthSchema.parse(expectedOutput);
    const { metrics } = scoring.evaluate(answer(input), truth, { ...comparator, input });
    for (const [name, count] of Object.entries(metrics)) totals[name] = (totals[name] ?? 0) + count;
  }
  const figures = Object.entries(scoring.metricsToScores(totals, comparator)).map(
    ([name, share]) => `${name} ${(share * 100).toFixed(1)}% (${totals[name]})`,
  );
  console.log(`${title}, ${cases.length} cases\n  ${figures.join(", ")}`);
}

function measureUnits(folder: string): void {
  const usable = readRows(folder, "unit-cases.csv").filter(({ status }) => status === "ok");
  for (const source of ["MIRACUM", "NLM"]) {
    const cases = usable
      .filter((row) => row.source === source)
      .map(({ text, ucum }) => ({ input: { unit: text }, expectedOutput: { unit: ucum } }));
    measure(`Units, ${source} (a development score)`, normalizationEval, normalize, cases);
  }
}

function loincCase({ label, unit, fluid, category, loinc, tier }: Row): Case {
  return {
    input: { name: label, unit: unit?.split("|")[0], specimen: fluid, category },
    expectedOutput: { code: tier === "not-a-test" ? null : loinc },
  };
}

function measureLoinc(folder: string, withHoldout: boolean): void {
  const rows = readRows(folder, "loinc-cases.csv");
  const main = rows.filter(({ tier }) => tier === "main");
  const sets = {
    "MIMIC rows in the common table (target: top1 ≥ 85%)": main.filter(
      (row) => row.in_common === "1",
    ),
    "all main MIMIC rows": main,
    "MIMIC rows that are no test": rows.filter(({ tier }) => tier === "not-a-test"),
    ...(withHoldout && { "NLM holdout": readRows(folder, "loinc-cases-holdout.csv") }),
  };
  for (const [title, set] of Object.entries(sets))
    measure(`LOINC, ${title}`, loincEval, mapByCatalogue, set.map(loincCase));
}

function measureRanges(folder: string): void {
  const cases = readRows(folder, "range-cases.csv")
    .filter((row) => row.label_consistent === "1")
    .map(({ text, unit, low, high }) => ({
      input: { range: text, unit, language: "en" },
      expectedOutput: { low, high },
    }));
  measure("Ranges, NLM (target: bounds ≥ 99%)", rangeEval, detectRange, cases);
}

const fhirIndexSchema = z.array(
  z.object({ file: z.string(), valid: z.boolean(), needs: z.string() }),
);

function isAccepted(path: string): boolean {
  const text = readTextFile(path);
  try {
    return validateResource(JSON.parse(text)).faults.length === 0;
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

function measureFhir(folder: string): void {
  const cases = fhirIndexSchema.parse(readJsonFile(join(folder, "fhir-cases", "index.json")));
  const isBeyondStructure = (needs: string): boolean =>
    needs === "terminology" || needs === "profile";
  const sets = {
    "valid cases accepted (target: all)": cases.filter(({ valid }) => valid),
    "structurally invalid cases caught (target: all)": cases.filter(
      ({ valid, needs }) => !valid && !isBeyondStructure(needs),
    ),
    "cases caught that need terminology or a profile": cases.filter(
      ({ valid, needs }) => !valid && isBeyondStructure(needs),
    ),
  };
  for (const [title, set] of Object.entries(sets)) {
    const misjudged = set.filter(
      ({ file, valid }) => isAccepted(join(folder, "fhir-cases", file)) !== valid,
    );
    console.log(`FHIR, ${title}: ${set.length - misjudged.length} of ${set.length}`);
    for (const { file } of misjudged) console.log(`  not ${file}`);
  }
}

async function measureGenerated<Input, Output, Truth>(
  definition: BenchmarkEvalDefinition<Input, Output, Truth>,
  answer: (input: Input) => Output,
): Promise<void> {
  const cases: Case[] = [];
  for await (const generated of definition.generate?.({
    count: GENERATED_CASES,
    seed: 1,
    languages: [],
    options: {},
  }) ?? []) {
    if ("input" in generated) cases.push(generated);
  }
  measure(`Generated ${definition.evalId}`, definition, answer, cases);
}

/** `FOLDER [--holdout]`. The holdout is asked for by name, so that it stays unseen while rules change. */
export async function run(args: string[]): Promise<void> {
  const folder = args.find((argument) => !argument.startsWith("--"));
  if (folder) {
    measureUnits(folder);
    measureLoinc(folder, args.includes("--holdout"));
    measureRanges(folder);
    measureFhir(folder);
  } else
    console.log(
      "Public cases are not measured. Give their folder: npm run bench -- clinical FOLDER",
    );
  await measureGenerated(normalizationEval, normalize);
  await measureGenerated(loincEval, mapByCatalogue);
  await measureGenerated(rangeEval, detectRange);
  await measureGenerated(fhirEval, buildBundle);
}
