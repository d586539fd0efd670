import { z } from "zod";
import { LIMITS } from "../core/limits.ts";
import { rowBoxSchema } from "../core/place.ts";

/** Unlike `String`, this never gives an exponent. */
function decimalText(number: number): string {
  const text = String(number);
  if (!text.includes("e")) return text;
  return number.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 17 });
}

/** Text as printed. People and models often write a JSON number instead. */
export const printedTextSchema = z.preprocess(
  (value) => (typeof value === "number" ? decimalText(value) : value),
  z.string(),
);

const pageSchema = z.preprocess(
  (page) => (typeof page === "string" && /^\s*\d*\s*$/.test(page) ? Number(page) || null : page),
  z.number().int().min(1, "pages count from 1").nullish(),
);

export const ROW_FIELDS = ["value", "unit", "range", "page", "flag", "date"] as const;

export type RowField = (typeof ROW_FIELDS)[number];

/** One result as a report prints it, in a prediction or in the truth. Unknown keys are kept. */
export const resultRowSchema = z.looseObject({
  name: printedTextSchema,
  value: printedTextSchema.nullable(),
  unit: printedTextSchema.nullish(),
  range: printedTextSchema.nullish(),
  flag: printedTextSchema.nullish(),
  page: pageSchema.optional(),
  /** As `YYYY-MM-DD`. */
  date: printedTextSchema.nullish(),
  bbox: rowBoxSchema.nullish(),
  /** Such as `blood` or `urine`, where the report says. */
  specimen: z.string().nullish(),
  /** In the truth: fields whose print is unclear, which agree with anything. */
  unscored: z.array(z.enum(ROW_FIELDS)).nullish(),
  /** In the truth: the range came as two numbers, so its printed form is unknown. */
  rangeFromBounds: z.boolean().nullish(),
});

export type ResultRow = z.infer<typeof resultRowSchema>;

const resultRowsSchema = z
  .array(resultRowSchema)
  .max(LIMITS.rowsPerCase, `more than the limit of ${LIMITS.rowsPerCase} rows a case`);

export const resultListSchema = z.looseObject({ parameters: resultRowsSchema });

export type ResultList = z.infer<typeof resultListSchema>;

/** Undefined for a truth that is no list of results, as a user's own eval may have. */
export function rowsOf(expectedOutput: unknown): ResultRow[] | undefined {
  return resultListSchema.safeParse(expectedOutput).data?.parameters;
}
