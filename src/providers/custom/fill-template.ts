import { isRecord } from "../../core/canonical-json.ts";
import { CaseFailure } from "../../core/failure.ts";
import type { Shape } from "../../core/shape.ts";
import { childOf } from "../json-path.ts";
import { lookUpPath, rootOf } from "./check-template.ts";
import { PLACEHOLDER, pathsOf, placeholdersIn } from "./request-template.ts";

/** What fills the placeholders of one request. */
export interface TemplateValues {
  readonly input: unknown;
  readonly shape: Shape;
  readonly variables: Readonly<Record<string, string>>;
  /** Inside a repeated item: the index that `[]` stands for, by the path of its list. */
  readonly indexes?: ReadonlyMap<string, number>;
}

function inputSteps(path: readonly string[], { shape }: TemplateValues): readonly string[] {
  return rootOf(path, shape) === "input" ? path.slice(1) : path;
}

function follow(steps: readonly string[], { input, indexes }: TemplateValues): unknown {
  function from(value: unknown, depth: number): unknown {
    const step = steps[depth];
    if (step === undefined || value === null) return value;
    if (step !== "*") return from(childOf(value, step), depth + 1);
    if (!Array.isArray(value)) return undefined;
    const index = indexes?.get(steps.slice(0, depth).join("."));
    if (index !== undefined) return from(value[index], depth + 1);
    return value.map((item) => from(item, depth + 1) ?? null);
  }
  return from(input, 0);
}

function valueFor(placeholder: string, values: TemplateValues): unknown {
  const { shape, variables } = values;
  const paths = pathsOf(placeholder);
  const found = paths.map((path) =>
    rootOf(path, shape) === "env"
      ? variables[path[1] ?? ""]
      : follow(inputSteps(path, values), values),
  );
  const value = found.find((one) => (one ?? "") !== "") ?? found.find((one) => one !== undefined);
  const isOptional = (path: string[]): boolean =>
    lookUpPath(shape, inputSteps(path, values)) === "declared";
  if (value !== undefined || paths.some(isOptional)) return value;
  throw new CaseFailure(
    "input",
    `The request uses ${placeholder}, which this case lacks, or the eval's inputSchema drops. Correct it, or give the case null there.`,
  );
}

export function asText(value: unknown): string {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}

function isOnePlaceholder(text: string): boolean {
  return placeholdersIn(text)[0] === text;
}

/** An item that mentions `list[]` stands for one item for each of that list's. */
function fillItem(item: unknown, values: TemplateValues): unknown[] {
  const ownPlaceholders = (part: unknown): string[] => {
    if (isRecord(part)) return Object.values(part).flatMap(ownPlaceholders);
    return Array.isArray(part) ? [] : placeholdersIn(part);
  };
  const list = ownPlaceholders(item)
    .flatMap(pathsOf)
    .map((path) => inputSteps(path, values))
    .flatMap((steps) =>
      steps.flatMap((step, depth) => (step === "*" ? [steps.slice(0, depth)] : [])),
    )
    .find((steps) => !values.indexes?.has(steps.join(".")));
  if (!list) return [fillJson(item, values) ?? null];
  const items = follow(list, values);
  if (!Array.isArray(items)) {
    // It fails the case unless the list is an optional one.
    fillJson(item, values);
    return [];
  }
  return items.flatMap((_, index) => {
    const indexes = new Map(values.indexes).set(list.join("."), index);
    return fillItem(item, { ...values, indexes });
  });
}

/** A lone placeholder keeps its value's type. The template is parsed, so no value can break out. */
export function fillJson(template: unknown, values: TemplateValues): unknown {
  if (Array.isArray(template)) return template.flatMap((item) => fillItem(item, values));
  if (isRecord(template)) {
    return Object.fromEntries(
      Object.entries(template).map(([name, inner]) => [name, fillJson(inner, values)]),
    );
  }
  if (typeof template !== "string") return template;
  if (isOnePlaceholder(template)) return valueFor(template, values);
  return template.replace(PLACEHOLDER, (placeholder) => asText(valueFor(placeholder, values)));
}

/** A parameter of the query that has no value is left out. */
export function fillUrl(template: string, values: TemplateValues): string {
  const fill = (text: string): string =>
    text.replace(PLACEHOLDER, (placeholder) =>
      // The trip through UTF-8 mends half a surrogate pair, which cannot be encoded.
      encodeURIComponent(Buffer.from(asText(valueFor(placeholder, values))).toString()),
    );
  function fillSegment(segment: string): string {
    const filled = fill(segment);
    if (filled === segment || !/^\.{0,2}$/.test(filled)) return filled;
    throw new CaseFailure(
      "input",
      `This case gives "${filled}" for ${segment}, which would ask another address. Put it in the query.`,
    );
  }
  function hasValue(parameter: string): boolean {
    const value = parameter.slice(parameter.indexOf("=") + 1);
    return !isOnePlaceholder(value) || (valueFor(value, values) ?? null) !== null;
  }
  const [path = "", ...rest] = template.split("?");
  const query = rest.join("?").split("&").filter(hasValue).map(fill).join("&");
  return path.split("/").map(fillSegment).join("/") + (query && `?${query}`);
}
