import type { PrintedCheck, PrintedRequest } from "../../../core/eval.ts";
import { resultListSchema } from "../../../lab/result-row.ts";
import { readKeptWords } from "../../../ocr/kept-words.ts";
import { checkRows } from "../locate/check-rows.ts";

export async function checkPrinted({
  output,
  ...request
}: PrintedRequest): Promise<PrintedCheck[]> {
  const rows = resultListSchema.parse(output).parameters;
  return rows.length === 0 ? [] : checkRows(rows, await readKeptWords(request));
}
