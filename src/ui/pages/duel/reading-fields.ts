import { isRecord } from "../../../core/canonical-json.ts";
import type { Options, Reading } from "../../../core/ruling.ts";

/** The name under which an answer that is no object is shown. */
const WHOLE = "answer";
const ALWAYS_SHOWN = ["name", "value", "unit", "range"];

export function fieldsOf(reading: Reading | null): Readonly<Record<string, unknown>> {
  if (reading === null) return {};
  return isRecord(reading) ? reading : { [WHOLE]: reading };
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : value === null ? "" : (JSON.stringify(value) ?? "");
}

/** One of the spellings of a field that is not in dispute, chosen by nothing that tells its side. */
export function agreedText(options: Options, field: string): string {
  const texts = options.flatMap((option) =>
    option === null ? [] : textOf(fieldsOf(option)[field]),
  );
  return texts.sort().at(-1) ?? "";
}

/** A field that is not in dispute, and that only one side fills, would give the side away. */
export function shownFields(options: Options, disputed: readonly string[]): string[] {
  const given = options.filter((option) => option !== null).map(fieldsOf);
  return Object.keys(Object.assign({}, ...given)).filter(
    (field) =>
      ALWAYS_SHOWN.includes(field) ||
      disputed.includes(field) ||
      given.every((fields) => textOf(fields[field]) !== ""),
  );
}

/** What is typed is text, unless the options have a number or the like there. */
function readTyped(text: string, examples: readonly unknown[]): unknown {
  if (text.trim() === "") return null;
  if (examples.every((example) => typeof (example ?? "") === "string")) return text.trim();
  try {
    return JSON.parse(text);
  } catch {
    return text.trim();
  }
}

export function toReading(options: Options, typed: Readonly<Record<string, string>>): unknown {
  const entries = Object.entries(typed).map(([field, text]) => [
    field,
    readTyped(
      text,
      options.map((option) => fieldsOf(option)[field]),
    ),
  ]);
  const fields = Object.fromEntries(entries);
  return options.some(isRecord) ? fields : fields[WHOLE];
}
