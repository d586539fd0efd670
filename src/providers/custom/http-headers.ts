import { z } from "zod";
import type { Environment } from "../../core/strategy.ts";
import { headerValue } from "../http/service.ts";

/** Options are stored with a run, so they may name a secret but never hold one. */
const variableSchema = z
  .string()
  .regex(
    /^[A-Z_][A-Z\d_]*$/,
    "give the name of an environment variable in capitals, not its value",
  );

function splitPairs(given: unknown): unknown {
  if (typeof given !== "string") return given;
  const pairs = given.split("+").map((pair) => /^([^=:]*)[=:]?(.*)$/s.exec(pair) ?? []);
  return Object.fromEntries(pairs.map(([, name = "", from = ""]) => [name.trim(), from.trim()]));
}

export const headerOptionsShape = {
  /** `X-Api-Key=MY_KEY+X-Tenant=MY_TENANT`: each header with the variable that holds its value. */
  headers: z
    .preprocess(splitPairs, z.record(z.string().regex(/^[\w-]+$/), variableSchema))
    .optional(),
  /** The variable that holds a token for `Authorization: Bearer`. */
  bearer: variableSchema.optional(),
};

interface ResolvedHeaders {
  readonly headers: Record<string, string>;
  readonly variables: string[];
  readonly secrets: string[];
}

export function resolveHeaders(
  { headers = {}, bearer }: z.infer<z.ZodObject<typeof headerOptionsShape>>,
  environment: Environment,
): ResolvedHeaders {
  const sources = Object.entries({ ...headers, ...(bearer && { authorization: bearer }) });
  const resolved = sources.map(([name, variable]) => ({
    name,
    variable,
    prefix: name === "authorization" && bearer ? "Bearer " : "",
    value: headerValue(environment[variable], variable) ?? "",
  }));
  return {
    headers: Object.fromEntries(resolved.map(({ name, prefix, value }) => [name, prefix + value])),
    variables: resolved.map(({ variable }) => variable),
    secrets: resolved.map(({ value }) => value.replace(/^(Bearer|Basic|Token) +/i, "")),
  };
}
