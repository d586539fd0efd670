import { isRecord } from "./canonical-json.ts";
import type { EvalScoring, Finding, KeyHooks } from "./eval.ts";
import { findMisnamedKeys, foldKey, type MisnamedKey, REASON } from "./misnamed-keys.ts";
import { isBlank, shapeOf } from "./shape.ts";

type Labelled = Pick<EvalScoring, "truthSchema" | "inputSchema"> & KeyHooks;

export const EXPECTS_NOTHING =
  "No label has a value, so a pipeline that answers nothing is right throughout.";

export function describeMisnamed({ key, meant }: MisnamedKey): string {
  return `The key "${key}" is not scored. If it means "${meant}", rename it.`;
}

function findEmptiness(
  definition: Labelled,
  truth: unknown,
): Omit<Finding, "severity"> | undefined {
  const shape = shapeOf(definition.truthSchema);
  if (!isRecord(truth) || shape.fields.size === 0) return undefined;
  const stated = [...shape.fields].filter((field) => truth[field] !== undefined);
  if (stated.length === 0) {
    const message = `The label has none of ${[...shape.fields].join(", ")}, so nothing in it is scored.`;
    return { rule: "unscored", message };
  }
  const hasRows = shape.rowLists.some(([list]) => stated.includes(list));
  return hasRows && stated.every((field) => isBlank(truth[field]))
    ? { rule: "no-rows", message: "The label has no rows, which says that there are no results." }
    : undefined;
}

/** A field of the rows that is given once, above them. */
function findMisplaced({ truthSchema, unscoredFields = [] }: Labelled, truth: unknown): string[] {
  if (!isRecord(truth)) return [];
  const shape = shapeOf(truthSchema);
  const others = Object.keys(truth).filter((key) => !shape.fields.has(key) && !isBlank(truth[key]));
  return others.flatMap((key) =>
    shape.rowLists.flatMap(([list, { fields }]) => {
      const field = [...fields].find((one) => foldKey(one) === foldKey(key));
      const rows = [truth[list]].flat().filter(isRecord);
      if (!field || unscoredFields.includes(field) || rows.length === 0) return [];
      return rows.some((row) => !isBlank(row[field]))
        ? []
        : `The key "${key}" is not scored outside the rows. If it means their "${field}", put it in each.`;
    }),
  );
}

/** Where a label, as it is written, holds a pipeline to less than its author will have meant. */
export function labelWarnings(definition: Labelled, truth: unknown, input?: unknown): Finding[] {
  const { truthSchema, inputSchema, isHeldToInput } = definition;
  const misnamed = findMisnamedKeys(shapeOf(truthSchema), truth, definition);
  const isSilent =
    isRecord(truth) && ![...shapeOf(truthSchema).fields].some((field) => field in truth);
  const usesInput = isHeldToInput && isSilent && input !== undefined;
  if (usesInput) misnamed.push(...findMisnamedKeys(shapeOf(inputSchema), input, definition));
  const emptiness = findEmptiness(definition, usesInput ? input : truth);
  const unscored = definition.findUnscored?.(truth);
  return [
    ...[...misnamed.map(describeMisnamed), ...findMisplaced(definition, truth)].map((message) => ({
      rule: "misnamed-key",
      message,
    })),
    ...(emptiness ? [emptiness] : []),
    ...(unscored ? [{ rule: "unscored", message: unscored }] : []),
  ].map((finding) => ({ severity: "warning", ...finding }));
}

/** Its one answer is to abstain. That is right for some cases, and tests nothing if it is for all. */
export function expectsNothing({ truthSchema, isHeldToInput }: Labelled, truth: unknown): boolean {
  const shape = shapeOf(truthSchema);
  if (isHeldToInput || !isRecord(truth) || shape.rowLists.length > 0) return false;
  const stated = [...shape.fields].filter((field) => field !== REASON && field in truth);
  return stated.length > 0 && stated.every((field) => isBlank(truth[field]));
}
