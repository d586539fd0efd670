import { z } from "zod";
import type { DocumentReference } from "../../../core/document.ts";
import { CaseFailure } from "../../../core/failure.ts";
import { unusedBecause } from "../../../core/no-effect.ts";
import { REMEDIES } from "../../../core/remedies.ts";
import { refuseFaultyReply } from "../../../core/reply-fault.ts";
import type { StrategyContext } from "../../../core/stage.ts";
import {
  definePreset,
  type ResolvedStrategy,
  type StrategyDefinition,
  type StrategySetup,
} from "../../../core/strategy.ts";
import { parseStrategySpec } from "../../../core/strategy-spec.ts";
import { describeIssues } from "../../../core/validation.ts";
import { inferDecimalMark } from "../../../lab/decimal-mark.ts";
import { resultListSchema } from "../../../lab/result-row.ts";
import { datasetHooks as fhirHooks } from "../../fhir/dataset-hooks.ts";
import { bundleSchema } from "../../fhir/schema.ts";
import {
  type ChainOutput,
  type ChainRow,
  STEPS,
  type Step,
  stepsUpTo,
  toCodedResult,
} from "../schema.ts";
import { ROW_STEPS } from "./row-steps.ts";

/** A step may be a program, and a long report must not start one for each of its rows at once. */
const ROWS_AT_ONCE = 4;

/** Rows that a document is taken to have, for an estimate of cost. */
const TYPICAL_ROWS = 20;
const TYPICAL_ROW = { name: "Hemoglobin", value: "13.5", unit: "g/dL", range: "12 - 17" };

const spec = z.string().default("local");

const optionsSchema = z.strictObject({
  recognition: spec,
  normalization: spec,
  loinc: spec,
  range: spec,
  fhir: spec,
  stopAfter: z.enum(STEPS).default("fhir"),
  /** For each step that is plain `llm` or `vision`. */
  model: z.string().optional(),
});

type Options = z.infer<typeof optionsSchema>;
type Member = readonly [Step, ResolvedStrategy];

function takesModel(stepSpec: string): boolean {
  const { id, options } = parseStrategySpec(stepSpec);
  return (id === "llm" || id === "vision") && !options.model;
}

function unusedOptions(options: Options): Record<string, string> {
  const steps = stepsUpTo(options.stopAfter);
  const isModelUsed = steps.some((step) => takesModel(options[step]));
  return {
    ...unusedBecause(`the chain stops after ${options.stopAfter}`, STEPS.slice(steps.length)),
    ...unusedBecause("no step is a plain llm or vision", isModelUsed ? [] : ["model"]),
  };
}

async function resolveStep(step: Step, options: Options, setup: StrategySetup): Promise<Member> {
  return [
    step,
    await setup.resolveMember(options[step], {
      evalId: step,
      options: options.model && takesModel(options[step]) ? { model: options.model } : {},
    }),
  ];
}

/** A step from the config is not held to a schema by anything else. */
function readAnswer<Answer>(step: Step, read: () => Answer): Answer {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    throw new CaseFailure("unparsable", `The ${step} step's answer: ${describeIssues(error)}.`);
  }
}

async function runRowStep(
  step: keyof typeof ROW_STEPS,
  strategy: ResolvedStrategy,
  rows: readonly ChainRow[],
  context: StrategyContext,
): Promise<ChainRow[]> {
  const { target, toInput, toFields } = ROW_STEPS[step];
  const decimalMark = inferDecimalMark(rows.flatMap(({ value, range }) => [value, range]));
  const runRow = async (row: ChainRow): Promise<ChainRow> => {
    const input = toInput(row, decimalMark);
    const answer = await strategy.run(input, context);
    refuseFaultyReply(target, answer, `The ${step} step`, input);
    const { reason, ...fields } = readAnswer(step, () => toFields(answer));
    return { ...row, ...fields, ...(reason && { reasons: { ...row.reasons, [step]: reason } }) };
  };
  const done: ChainRow[] = [];
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    context.signal.throwIfAborted();
    const batch = rows.slice(start, start + ROWS_AT_ONCE).map(runRow);
    // Calls under way are paid for, so they finish and are recorded before one's failure is thrown.
    await Promise.allSettled(batch);
    done.push(...(await Promise.all(batch)));
  }
  return done;
}

async function runChain(
  members: readonly Member[],
  document: DocumentReference,
  context: StrategyContext,
): Promise<ChainOutput> {
  let output: ChainOutput = { parameters: [] };
  for (const [step, strategy] of members) {
    const own = context.member(step);
    if (step === "recognition") {
      const answer = await strategy.run(document, own);
      refuseFaultyReply({ outputSchema: resultListSchema }, answer, "The recognition step");
      output = { parameters: readAnswer(step, () => resultListSchema.parse(answer)).parameters };
    } else if (step === "fhir") {
      const answer = await strategy.run({ results: output.parameters.map(toCodedResult) }, own);
      refuseFaultyReply({ ...fhirHooks, outputSchema: bundleSchema }, answer, "The fhir step");
      output = { ...output, bundle: readAnswer(step, () => bundleSchema.parse(answer)) };
    } else {
      output = { parameters: await runRowStep(step, strategy, output.parameters, own) };
    }
    output.stoppedAfter = step;
  }
  // Stored with the case, so that every later report and gate says it too.
  if (output.stoppedAfter !== "fhir") {
    const last = output.stoppedAfter;
    context.warn(
      `The chain stops after ${last}, so any later step that is scored loses every row. ${REMEDIES.scoreLastStep}${last} scores none of them.`,
    );
  }
  return output;
}

function typicalInputs(step: Step, document: DocumentReference): unknown[] {
  if (step === "recognition") return [document];
  // The hash keeps one document's calls from being counted as shared with another's.
  const rows = Array.from({ length: TYPICAL_ROWS }, (_, index) => ({
    ...TYPICAL_ROW,
    value: `${document.hash.slice(0, 8)}${index}`,
    name: `${document.hash.slice(0, 8)} ${index}`,
  }));
  return step === "fhir"
    ? [{ results: rows.map(toCodedResult) }]
    : rows.map((row) => ROW_STEPS[step].toInput(row, undefined));
}

const chain: StrategyDefinition<DocumentReference, ChainOutput, Options> = {
  id: "chain",
  description: "A strategy of your choice for each step",
  family: "hybrid",
  version: "1",
  optionsSchema,
  requestOptions: [...STEPS, "stopAfter", "model"],
  async prepare(options, setup) {
    const { stopAfter } = options;
    const members = await Promise.all(
      stepsUpTo(stopAfter).map((step) => resolveStep(step, options, setup)),
    );
    return {
      unusedOptions: unusedOptions(options),
      run: (document, context) => runChain(members, document, context),
      async estimate(document) {
        const calls = members.flatMap(([step, strategy]) =>
          typicalInputs(step, document).map((input) => strategy.estimate(input)),
        );
        return (await Promise.all(calls)).flat();
      },
    };
  },
};

export const chainStrategies = [
  definePreset(chain, {
    id: "local",
    description: "The local strategy of every step",
    family: "local",
    options: {},
  }),
  definePreset(chain, {
    id: "llm",
    description: "A vision model, then a language model with each step's prompt",
    family: "vision",
    options: {
      recognition: "vision",
      normalization: "llm",
      loinc: "llm",
      range: "llm",
      fhir: "llm",
    },
  }),
  chain,
];
