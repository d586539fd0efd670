import { once } from "node:events";
import { statSync } from "node:fs";
import { InputError } from "../../core/input-error.ts";
import { formatMegabytes } from "../../core/limits.ts";
import { noEffect } from "../../core/no-effect.ts";
import {
  type ExportFormat,
  exportDataset,
  formatOfPath,
  writeExport,
} from "../../datasets/export-dataset.ts";
import { contactSheetPath } from "../../datasets/mask/contact-sheet.ts";
import { chooseCases, openCases } from "../../datasets/open-cases.ts";
import { LARGEST_IMPORT_BYTES } from "../../datasets/read-imports.ts";
import { count, listSome } from "../../report/wording.ts";
import { statusOfCase } from "../../store/case-status.ts";
import type { Dataset } from "../../store/dataset.ts";
import { removePath } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import { readFilter } from "../read-flags.ts";
import type { ExportFlags } from "./export-flags.ts";

function formatOf({ format, out, json }: ExportFlags): ExportFormat {
  return format ?? formatOfPath(out ?? "") ?? (json && !out ? "json" : "jsonl");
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

function unmaskedWarning({ inputKind }: Dataset, format: ExportFormat): string {
  if (inputKind === "json")
    return "This export holds each case's id, input, label and metadata as they are. Any of them may identify a person.";
  const held = format === "csv" ? "file names" : "whole documents, their names";
  return `This export is not masked: it holds ${held}, labels and metadata, which may identify a person. To share cases, add --mask.`;
}

export const exportTo: Action<ExportFlags> = async (session, flags, [name = ""]) => {
  if (flags.mask)
    return (await import("./dataset-export-masked.ts")).exportMaskedTo(session, flags, [name]);
  if (flags.keep)
    throw new InputError(
      "Without --mask, every page is exported whole. Add --mask, or leave out --keep.",
    );
  const whole = chooseCases(openCases(await session.workspace(), name), readFilter(flags));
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
  session.warn(unmaskedWarning(dataset, format));
  if (!out) {
    for await (const piece of pieces)
      if (!process.stdout.write(piece)) await once(process.stdout, "drain");
    return EXIT.done;
  }
  await writeExport(out, pieces, { force });
  // It would vouch for a masked export that this one has replaced.
  removePath(contactSheetPath(out));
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
