import { once } from "node:events";
import { statSync } from "node:fs";
import { extname } from "node:path";
import { formatMegabytes } from "../../core/limits.ts";
import { noEffect } from "../../core/no-effect.ts";
import { type ExportFormat, exportDataset, writeExport } from "../../datasets/export-dataset.ts";
import { openCases } from "../../datasets/open-cases.ts";
import { LARGEST_IMPORT_BYTES } from "../../datasets/read-imports.ts";
import { count, listSome } from "../../report/wording.ts";
import { statusOfCase } from "../../store/case-status.ts";
import type { Dataset } from "../../store/dataset.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { GlobalOptions } from "../session.ts";

interface ExportFlags extends GlobalOptions {
  readonly format?: ExportFormat;
  readonly out?: string;
  readonly promptName?: string;
  readonly force?: boolean;
}

function formatOf({ format, out, json }: ExportFlags): ExportFormat {
  const extension = extname(out ?? "")
    .slice(1)
    .toLowerCase();
  if (format || extension === "csv" || extension === "json")
    return format ?? (extension as ExportFormat);
  return json && !out ? "json" : "jsonl";
}

function unusedFlags(flags: ExportFlags, format: ExportFormat, { inputKind }: Dataset): string[] {
  const hasNoPrompt = format === "csv" || inputKind === "json";
  return [
    ...noEffect(
      { "--prompt-name": hasNoPrompt && flags.promptName },
      "only an item with a document names a prompt",
    ),
    ...noEffect({ "--force": !flags.out && flags.force }, "without --out, no file is written"),
    ...noEffect(
      { "--json": !flags.out && format !== "json" && flags.json },
      `without --out, stdout holds the ${format} that --format asks for`,
    ),
  ];
}

export const exportTo: Action<ExportFlags> = async (session, flags, [name = ""]) => {
  const whole = openCases(await session.workspace(), name);
  const format = formatOf(flags);
  session.warn(...unusedFlags(flags, format, whole));
  const leftOut = new Set(
    whole.cases.filter(
      (source) =>
        source.kind === "document" &&
        (format === "csv" ? statusOfCase(source).status === "unlabelled" : !source.documentPath),
    ),
  );
  if (leftOut.size > 0) {
    const ids = listSome([...leftOut].map(({ id }) => id));
    session.warn(
      `Left out ${count(leftOut.size, "case")} with no ${format === "csv" ? "labels" : "document"}: ${ids}.`,
    );
  }
  const dataset = { ...whole, cases: whole.cases.filter((source) => !leftOut.has(source)) };
  const pieces = exportDataset(dataset, { format, promptName: flags.promptName });
  const { out, force } = flags;
  if (!out) {
    for await (const piece of pieces)
      if (!process.stdout.write(piece)) await once(process.stdout, "drain");
    return EXIT.done;
  }
  await writeExport(out, pieces, { force });
  if (statSync(out).size > LARGEST_IMPORT_BYTES) {
    session.warn(
      `An import reads files of up to ${formatMegabytes(LARGEST_IMPORT_BYTES)}, so split ${out} by lines first.`,
    );
  }
  const cases = dataset.cases.length;
  session.result(
    { id: dataset.name, path: out, format, cases },
    () => `Wrote ${count(cases, "case")} to ${out}`,
  );
  return EXIT.done;
};
