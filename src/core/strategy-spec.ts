import { InputError } from "./input-error.ts";

export interface StrategySpec {
  readonly id: string;
  readonly options: Readonly<Record<string, string>>;
}

function refusal(spec: string, reason: string): InputError {
  return new InputError(
    `The strategy "${spec}" ${reason}. Write ID or ID:option=value,option=value, with double quotes around a value that holds a comma.`,
  );
}

/** Quotes around a whole value are dropped, and a doubled one inside stands for itself. */
function unquote(value: string): string {
  const isQuoted = value.length >= 2 && value.startsWith('"') && value.endsWith('"');
  const inner = value.slice(1, -1);
  const isOneQuotation = isQuoted && !inner.replaceAll('""', "").includes('"');
  return isOneQuotation ? inner.replaceAll('""', '"') : value;
}

function isOpenJson(part: string): boolean {
  const bare = part.replace(/"[^"]*"/g, '""');
  return (
    /^[^=]*=\s*[[{]\s*["[{]/.test(bare) && bare.split(/[[{]/).length > bare.split(/[\]}]/).length
  );
}

/** The commas inside a value that is JSON need no quotes around them. */
function splitAtCommas(text: string, spec: string): string[] {
  const quotationMarks = text.split('"').length - 1;
  if (quotationMarks % 2 === 1) throw refusal(spec, "has a quotation mark that is never closed");
  const parts: string[] = [];
  for (const piece of text.match(/(?:"[^"]*"|[^",]+)+/g) ?? []) {
    parts.push(isOpenJson(parts.at(-1) ?? "") ? `${parts.pop()},${piece}` : piece);
  }
  return parts.filter((part) => part.trim() !== "");
}

/** Reads `vision:model=openai/gpt-6-luna,pagesPerBatch=4`. */
export function parseStrategySpec(spec: string): StrategySpec {
  const colon = spec.includes(":") ? spec.indexOf(":") : spec.length;
  const id = spec.slice(0, colon).trim();
  if (id === "") throw refusal(spec, "has no id");
  const options = new Map<string, string>();
  for (const part of splitAtCommas(spec.slice(colon + 1), spec)) {
    const equals = part.indexOf("=");
    const name = part.slice(0, Math.max(equals, 0)).trim();
    if (name === "") throw refusal(spec, `has "${part}" where option=value belongs`);
    if (options.has(name)) throw refusal(spec, `gives "${name}" twice`);
    options.set(name, unquote(part.slice(equals + 1).trim()));
  }
  return { id, options: Object.fromEntries(options) };
}

export function formatStrategySpec({ id, options }: StrategySpec): string {
  const parts = Object.entries(options).map(([name, value]) => {
    const needsQuotes = /[,"]/.test(value) || value !== value.trim();
    return `${name}=${needsQuotes ? `"${value.replaceAll('"', '""')}"` : value}`;
  });
  return parts.length > 0 ? `${id}:${parts.join(",")}` : id;
}
