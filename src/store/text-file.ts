import { readFileSync, statSync } from "node:fs";
import { InputError, messageOf } from "../core/input-error.ts";
import { isTooDeep, TOO_DEEP } from "../core/json-depth.ts";
import { formatMegabytes, LIMITS } from "../core/limits.ts";
import { onFile } from "./file-error.ts";
import { decodeText } from "./text-encoding.ts";

export { decodeText };

export function readBytes(path: string, maxBytes: number = LIMITS.jsonBytes): Buffer {
  return onFile("read", path, () => {
    const { size } = statSync(path);
    if (size <= maxBytes) return readFileSync(path);
    throw new InputError(
      `${path} is ${formatMegabytes(size)}, over the limit of ${formatMegabytes(maxBytes)}. Split it.`,
    );
  });
}

export function readTextFile(path: string, maxBytes?: number): string {
  return decodeText(readBytes(path, maxBytes));
}

export function parseJson(text: string, source: string): unknown {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    if (text.trim() === "") throw new InputError(`${source} is empty. Fill it in or delete it.`);
    const reason = messageOf(error).replace(/ in JSON at position (\d+).*/, (_, position) => {
      const lines = text.slice(0, Number(position)).split("\n");
      return ` at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    });
    throw new InputError(`${source} is not valid JSON: ${reason}. Correct it and try again.`);
  }
  if (isTooDeep(data)) throw new InputError(`${source} ${TOO_DEEP}. Flatten it.`);
  return data;
}

export function readJsonFile(path: string, maxBytes?: number): unknown {
  return parseJson(readTextFile(path, maxBytes), path);
}
