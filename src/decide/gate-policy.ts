import { z } from "zod";

export const DEFAULT_MAX_DROP = 0.01;

const exceptionSchema = z.strictObject({
  case: z.string().min(1),
  /** The row's name, as the gate prints it. */
  row: z.string().min(1),
  /** Accepts the row only while this is among its error kinds, such as `power-of-ten`. */
  kind: z.string().optional(),
  reason: z.string("give the reason").trim().min(1, "give the reason"),
});

/** A limit such as `2x`, which is twice the baseline's figure. */
export function isMultiple(limit: number | string): boolean {
  return /^\d+(\.\d+)?x$/.test(String(limit));
}

const CEILING = 'expected a number, or a multiple of the baseline such as "2x"';
const ceilingSchema = z.union([z.number().min(0), z.string().refine(isMultiple, CEILING)], CEILING);

/** Strict, since a misspelt limit would otherwise let everything through. */
export const gatePolicySchema = z.strictObject({
  maxDrop: z.number().min(0).max(1).optional(),
  /** How many new critical errors may pass. */
  maxNewCritical: z.number().int().min(0).optional(),
  /** Of a score, its worst acceptable mean, which is a ceiling where lower is better. */
  min: z.record(z.string(), z.number().min(0)).optional(),
  /** Of `cost`, `latency`, `latency_p50`, `critical` or a diagnostic. */
  max: z.record(z.string(), ceilingSchema).optional(),
  accept: z.array(exceptionSchema).optional(),
});

const configuredPolicySchema = gatePolicySchema.extend({
  /** These two say which runs the policy is for. Without them it is for all. */
  eval: z.string().optional(),
  dataset: z.string().optional(),
  comparator: z.string().optional(),
});

/** The config's `gate` is one of these, or a list in which a later one overrules. */
export const configuredPoliciesSchema = z.preprocess(
  (setting) => [setting ?? []].flat(),
  z.array(configuredPolicySchema),
);

export type GatePolicy = z.infer<typeof gatePolicySchema>;
export type ConfiguredGatePolicy = z.infer<typeof configuredPolicySchema>;
export type GateException = z.infer<typeof exceptionSchema>;

export function mergePolicies(first: GatePolicy, second: GatePolicy): GatePolicy {
  return {
    maxDrop: second.maxDrop ?? first.maxDrop,
    maxNewCritical: second.maxNewCritical ?? first.maxNewCritical,
    min: { ...first.min, ...second.min },
    max: { ...first.max, ...second.max },
    accept: [...(first.accept ?? []), ...(second.accept ?? [])],
  };
}

/** Whether it has a limit that holds without a baseline. */
export function hasLimits({ min, max }: GatePolicy): boolean {
  return Object.values({ ...max, ...min }).some((limit) => !isMultiple(limit));
}
