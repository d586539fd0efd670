import { parse } from "lossless-json";
import { parseJson } from "../../store/text-file.ts";
import { Numeral } from "./cell.ts";

/** `5.10` becomes a `Numeral` that keeps its zero. The text must have passed `parseJson`. */
export function parseExactJson(text: string): unknown {
  return parse(text, null, {
    parseNumber: (digits) => (/\.\d*0$/.test(digits) ? new Numeral(digits) : Number(digits)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** JSON Lines are told by content, since they are often called `.json`. They give a list. */
export function parseJsonOrLines(text: string, source: string, parseOne = parseJson): unknown {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const [first = "", second = ""] = lines.filter(Boolean);
  if (!/^\{.*\}$|^\[.*\]$/s.test(first) || !/^[{[]/.test(second))
    return parseOne(text.trim(), source);
  return lines.flatMap((line, index) =>
    line ? [parseOne(line, `${source}, line ${index + 1}`)] : [],
  );
}
