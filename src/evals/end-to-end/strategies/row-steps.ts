import type { ReplyTarget } from "../../../core/reply-fault.ts";
import type { DecimalMark } from "../../../lab/read-number.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { datasetHooks as loincHooks } from "../../loinc/dataset-hooks.ts";
import { loincAnswerSchema, loincTruthSchema } from "../../loinc/schema.ts";
import { datasetHooks as normalizationHooks } from "../../normalization/dataset-hooks.ts";
import { normalizationTruthSchema, normalizedSchema } from "../../normalization/schema.ts";
import { datasetHooks as rangeHooks } from "../../range/dataset-hooks.ts";
import { interpretedSchema, rangeTruthSchema } from "../../range/schema.ts";
import type { ChainRow } from "../schema.ts";

export interface RowStep {
  readonly target: ReplyTarget;
  toInput(row: ResultRow, decimalMark: DecimalMark | undefined): unknown;
  /** Throws a `ZodError` for an answer that is not of the step's shape. */
  toFields(answer: unknown): Partial<ChainRow> & { readonly reason?: string | null | undefined };
}

/** Each step sees the row as printed, as it does in its own eval. */
export const ROW_STEPS = {
  normalization: {
    target: {
      ...normalizationHooks,
      outputSchema: normalizedSchema,
      truthSchema: normalizationTruthSchema,
    },
    toInput: ({ name, value, unit, range, specimen }, decimalMark) => ({
      name,
      value,
      unit,
      range,
      specimen,
      decimalMark,
    }),
    toFields(answer) {
      const parsed = normalizedSchema.parse(answer);
      const value = parsed.value ?? null;
      const isNumber = typeof value === "number";
      return {
        analyte: parsed.analyte ?? null,
        number: isNumber ? value : null,
        finding: isNumber ? null : value,
        comparator: parsed.comparator ?? null,
        ucum: parsed.unit ?? null,
        reason: parsed.reason,
      };
    },
  },
  loinc: {
    target: { ...loincHooks, outputSchema: loincAnswerSchema, truthSchema: loincTruthSchema },
    toInput: ({ name, unit, specimen }) => ({ name, unit, specimen }),
    toFields(answer) {
      const { code = null, reason } = loincAnswerSchema.parse(answer);
      return { loinc: code, reason };
    },
  },
  range: {
    target: { ...rangeHooks, outputSchema: interpretedSchema, truthSchema: rangeTruthSchema },
    toInput: ({ range = null, value, unit }, decimalMark) => ({ range, value, unit, decimalMark }),
    toFields(answer) {
      const parsed = interpretedSchema.parse(answer);
      return {
        low: parsed.low ?? null,
        high: parsed.high ?? null,
        lowInclusive: parsed.lowInclusive,
        highInclusive: parsed.highInclusive,
        interpretation: parsed.interpretation ?? "unknown",
        reason: parsed.reason,
      };
    },
  },
} as const satisfies Record<string, RowStep>;
