import type { z } from "zod";
import { InputError } from "./input-error.ts";

const MOST_ISSUES_SHOWN = 3;

/** `["parameters", 2, "name"]` reads as `parameters, row 3, field "name"`. */
function describePath(path: readonly PropertyKey[]): string {
  return path
    .map((part, index) => {
      if (typeof part === "number") return `row ${part + 1}`;
      return index === path.length - 1 ? `field "${String(part)}"` : String(part);
    })
    .join(", ");
}

/** Numbers are what people type into fields, so what is wrong with one is said in plain words. */
function describeReason(issue: z.core.$ZodIssue): string {
  const { message } = issue;
  if (issue.code === "too_small" && message.startsWith("Too small: expected number")) {
    return issue.inclusive ? `give ${issue.minimum} or more` : `give more than ${issue.minimum}`;
  }
  if (issue.code === "too_big" && message.startsWith("Too big: expected number")) {
    return issue.inclusive ? `give ${issue.maximum} or less` : `give less than ${issue.maximum}`;
  }
  return message
    .replace(/^Invalid input: /, "")
    .replace("expected number, received NaN", "give a number, written as in 0.5")
    .replace("expected int, received number", "give a whole number")
    .replace("undefined", "nothing");
}

export function describeIssues(error: z.ZodError): string {
  const shown = error.issues.slice(0, MOST_ISSUES_SHOWN).map((issue) => {
    const { path } = issue;
    const reason = describeReason(issue);
    return path.length > 0 ? `${describePath(path)}: ${reason}` : reason;
  });
  const hidden = error.issues.length - shown.length;
  return shown.join("; ") + (hidden > 0 ? `; and ${hidden} more` : "");
}

/** Parses what a user supplied, or throws an error that names `source`, the place and `remedy`. */
export function validate<Value>(
  schema: z.ZodType<Value>,
  data: unknown,
  source: string,
  remedy = "Correct it and try again.",
): Value {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new InputError(`${source}: ${describeIssues(parsed.error)}. ${remedy}`);
}
