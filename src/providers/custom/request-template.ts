import { resolve } from "node:path";
import { z } from "zod";
import { isRecord } from "../../core/canonical-json.ts";
import { InputError } from "../../core/input-error.ts";
import { readJsonFile } from "../../store/text-file.ts";
import { parsePath } from "../json-path.ts";
import { tryParseJson } from "../reply-text.ts";

/** `file:PATH`, JSON, pairs such as `query.text={name}+limit=5`, or the template itself. */
export const templateOptionSchema = z.union([
  z.string().trim().min(1),
  z.record(z.string(), z.unknown()),
  z.array(z.unknown()),
]);

type TemplateOption = z.infer<typeof templateOptionSchema>;
type Pair = readonly [name: string, value: string];

const PATHS = String.raw`[\p{L}_][\p{L}\d_.|[\]-]*`;

/** `{name}`, or `{{name}}` as in a prompt. Other braces, as in GraphQL's `{ code }`, are text. */
export const PLACEHOLDER = new RegExp(String.raw`\{\{ *(?:${PATHS}) *\}\}|\{(?:${PATHS})\}`, "gu");

/** A separator counts only before the next name, so that a value may hold one. */
const BETWEEN_PAIRS = /[+,;](?=\s*[\p{L}\d_$@.[\]-]+\s*=)/u;
const SECRET_NAME =
  /^(key|auth|authorization)$|(api|access|subscription).?key|token$|secret|passw/i;

export function textsIn(template: unknown): string[] {
  if (typeof template === "string") return [template];
  const isNested = typeof template === "object" && template !== null;
  return isNested ? Object.values(template).flatMap(textsIn) : [];
}

export function placeholdersIn(template: unknown): string[] {
  return textsIn(template).flatMap((text) => text.match(PLACEHOLDER) ?? []);
}

/** `{a|b}` takes the first of its paths that has a value. */
export function pathsOf(placeholder: string): string[][] {
  return placeholder.replace(/[{} ]/g, "").split("|").map(parsePath);
}

function splitPairs(text: string, source: string): Pair[] {
  return text.split(BETWEEN_PAIRS).map((pair) => {
    const [, name, value = ""] = /^([^={}]+)=(.*)$/s.exec(pair) ?? [];
    if (name?.trim()) return [name.trim(), value.trim()];
    throw new InputError(
      `${source} is not a template. Give pairs such as text={name}+limit=5, JSON, or file:PATH.`,
    );
  });
}

/** `5` and `true` are what they look like, and `2.80` stays text. */
function literalOf(text: string): unknown {
  const value = tryParseJson(text);
  return typeof value !== "object" && String(value) === text ? value : text;
}

function nestPairs(pairs: readonly Pair[], source: string): unknown {
  function put(into: unknown, [step, ...rest]: string[], [name, value]: Pair): unknown {
    if (step === undefined && into === undefined) return literalOf(value);
    const isItem = step === "*" || /^\d+$/.test(step ?? "");
    const holder = into ?? (isItem ? [] : {});
    if (isItem && Array.isArray(holder) && (Number(step) || 0) <= holder.length) {
      const index = Number(step) || 0;
      return Object.assign([...holder], { [index]: put(holder[index], rest, [name, value]) });
    }
    if (step !== undefined && !isItem && isRecord(holder)) {
      const held = Object.hasOwn(holder, step) ? holder[step] : undefined;
      return { ...holder, [step]: put(held, rest, [name, value]) };
    }
    throw new InputError(`${source}: "${name}" does not fit the pairs before it. Give it once.`);
  }
  return pairs.reduce<unknown>((into, pair) => put(into, parsePath(pair[0]), pair), undefined);
}

function refuseSecrets(template: unknown, source: string): void {
  if (typeof template !== "object" || template === null) return;
  for (const [name, value] of Object.entries(template)) {
    const isWritten = typeof value === "string" && value && placeholdersIn(value).length === 0;
    if (isWritten && SECRET_NAME.test(name)) {
      throw new InputError(
        `${source} holds "${name}", and a run stores its options. Put the value in an environment variable, and write {env.NAME}.`,
      );
    }
    refuseSecrets(value, source);
  }
}

/** The names of a form's pairs are taken as they are, and those of a body's are paths. */
export function readTemplate(
  option: "body" | "fields",
  given: TemplateOption,
  workspaceDirectory: string,
): unknown {
  const source = `The option "${option}" of http`;
  function read(text: string): unknown {
    if (text.startsWith("file:")) {
      return readJsonFile(resolve(workspaceDirectory, text.slice("file:".length)));
    }
    if (!/^(\{|\[(?!\d*\][.=]))/.test(text)) {
      const pairs = splitPairs(text, source);
      return option === "body" ? nestPairs(pairs, source) : Object.fromEntries(pairs);
    }
    const json = tryParseJson(text);
    if (json !== undefined) return json;
    throw new InputError(
      `${source} is not JSON. Put double quotes around each name and placeholder, as in {"text": "{name}"}, and single quotes around the whole strategy.`,
    );
  }
  const template = typeof given === "string" ? read(given) : given;
  if (option === "fields" && !isRecord(template)) {
    throw new InputError(`${source} has no names. Give pairs such as language=de+mode=fast.`);
  }
  refuseSecrets(template, source);
  return template;
}
