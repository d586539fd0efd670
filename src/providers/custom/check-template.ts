import { InputError } from "../../core/input-error.ts";
import type { Shape } from "../../core/shape.ts";
import { PLACEHOLDER, pathsOf, placeholdersIn, textsIn } from "./request-template.ts";

/** As `{name`, `name}` or `{ name }`, which would be sent as they stand. */
const HALF_PLACEHOLDER = /(?:^|[=/])(?:\{[\w.[\] ]+\}?|[\w.[\]]+\})(?:$|[&/?])/;

/** `{env.NAME}` is a variable, and `{input.NAME}` a key of the input that its schema need not name. */
export function rootOf([first]: readonly string[], { fields }: Shape): "env" | "input" | "field" {
  return (first === "env" || first === "input") && !fields.has(first) ? first : "field";
}

/** Whether the schema vouches for a path, cannot tell, or speaks against it and why. */
export function lookUpPath(
  shape: Shape | undefined,
  [field, ...rest]: readonly string[],
): "declared" | "undeclared" | { readonly fault: string } {
  if (field === undefined) return "declared";
  if (!shape || shape.fields.size === 0) return "undeclared";
  if (!shape.fields.has(field)) {
    return { fault: `there is no "${field}". Choose from ${[...shape.fields].join(", ")}` };
  }
  const [next] = rest;
  const takesItems = next === "*" || /^-?\d+$/.test(next ?? "");
  if (next !== undefined && !takesItems && shape.rowLists.some(([list]) => list === field)) {
    return { fault: `"${field}" is a list. Write ${field}[].${next}` };
  }
  return lookUpPath(shape.nested.get(field), takesItems ? rest.slice(1) : rest);
}

export interface TemplateUse {
  readonly variables: readonly string[];
  /** The paths into the input. */
  readonly paths: readonly (readonly string[])[];
}

/** Refuses a placeholder that no case can fill. `hasOtherKeys`: a case may have more than `shape`. */
export function checkTemplate(
  option: string,
  template: unknown,
  shape: Shape,
  hasOtherKeys: boolean,
): TemplateUse {
  if (textsIn(template).some((text) => HALF_PLACEHOLDER.test(text.replace(PLACEHOLDER, "_")))) {
    throw new InputError(
      `The option "${option}" of http has a brace that is no placeholder. Write one as {name}.`,
    );
  }
  const variables: string[] = [];
  const paths: string[][] = [];
  for (const placeholder of placeholdersIn(template)) {
    const refusal = (fault: string): InputError =>
      new InputError(`The option "${option}" of http uses ${placeholder}, but ${fault}.`);
    for (const path of pathsOf(placeholder)) {
      const root = rootOf(path, shape);
      const steps = root === "field" ? path : path.slice(1);
      if (root === "env") {
        const variable = steps.join(".");
        if (!/^[A-Z_][A-Z\d_]*$/.test(variable)) {
          throw refusal("a variable's name is in capitals, as in {env.MY_KEY}");
        }
        variables.push(variable);
        continue;
      }
      if (path.length === 0) throw refusal('nothing stands on one side of its "|"');
      const found = lookUpPath(shape, steps);
      if (typeof found === "object" && !(root === "input" && hasOtherKeys)) {
        const other = hasOtherKeys
          ? ". For a key that only your cases have, write {input.KEY}"
          : "";
        throw refusal(found.fault + other);
      }
      paths.push(steps);
    }
  }
  return { variables, paths };
}
