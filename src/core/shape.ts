import { z } from "zod";
import { isRecord } from "./canonical-json.ts";

/** The keys that a schema names. It names none where it takes any object, or cannot be described. */
export interface Shape {
  readonly fields: ReadonlySet<string>;
  /** The fields that hold an object or a list of objects, with the shape of those. */
  readonly nested: ReadonlyMap<string, Shape>;
  /** Those of them that hold a list. */
  readonly rowLists: readonly (readonly [field: string, row: Shape])[];
  /** It refuses other keys. */
  readonly isClosed: boolean;
}

type Described = Record<string, unknown>;

function alternativesOf(described: unknown): Described[] {
  if (!isRecord(described)) return [];
  const branches = [described.anyOf, described.oneOf, described.allOf].flat();
  return [described, ...branches.flatMap(alternativesOf)];
}

/** Keys with a schema in common, as in a record, are data and no names of fields. */
function takesAnyKey({ additionalProperties: others }: Described): boolean {
  return isRecord(others) && Object.keys(others).length > 0;
}

function toShape(described: readonly unknown[]): Shape {
  const objects = described
    .flatMap(alternativesOf)
    .flatMap((one) => [one, ...alternativesOf(one.items)]);
  const properties = objects.some(takesAnyKey)
    ? []
    : objects.flatMap(({ properties }) => (isRecord(properties) ? Object.entries(properties) : []));
  const nested = properties
    .map(([field, inner]) => [field, toShape([inner])] as const)
    .filter(([, shape]) => shape.fields.size > 0);
  const lists = properties.filter(([, inner]) =>
    alternativesOf(inner).some(({ type }) => type === "array"),
  );
  return {
    fields: new Set(properties.map(([field]) => field)),
    nested: new Map(nested),
    rowLists: nested.filter(([field]) => lists.some(([list]) => list === field)),
    isClosed: objects.some(({ additionalProperties }) => additionalProperties === false),
  };
}

function describe(schema: z.ZodType): unknown {
  try {
    return z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  } catch {
    // A user's schema may be of another library, or another version of zod.
    return undefined;
  }
}

const shapes = new WeakMap<z.ZodType, Shape>();

export function shapeOf(schema: z.ZodType): Shape {
  const shape = shapes.get(schema) ?? toShape([describe(schema)]);
  shapes.set(schema, shape);
  return shape;
}

export function isBlank(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === undefined || value === null || value === "";
}
