import { isRecord } from "../../core/canonical-json.ts";
import { InputError } from "../../core/input-error.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { REUSE_WORDING, reuseOf } from "../../core/stage-reuse.ts";
import { validate } from "../../core/validation.ts";
import { renderPlainTables } from "../../report/formats/plain-text.ts";
import { tableOf, textColumn } from "../../report/formats/table.ts";
import { formatCost, formatDuration } from "../../report/wording.ts";
import { extract } from "../../runner/extract.ts";
import { resolveStrategy } from "../../runner/resolve-strategy.ts";
import { referToDocument } from "../../store/document-reference.ts";
import { readJsonFile } from "../../store/text-file.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { CallFlags } from "../flags.ts";
import { readSettings } from "../read-flags.ts";
import { watchWaits } from "../watch-waits.ts";

interface ExtractFlags extends CallFlags {
  readonly strategy: string;
  readonly eval?: string;
}

/** An output that begins with a list of rows reads best as a table, whatever the eval. */
function toText(output: unknown): string {
  const rows = isRecord(output) ? Object.values(output)[0] : undefined;
  if (!Array.isArray(rows) || !rows.every(isRecord)) return JSON.stringify(output, null, 2);
  if (rows.length === 0) return "Nothing was found.";
  const columns = [...new Set(rows.flatMap(Object.keys))].map((key) =>
    textColumn<Record<string, unknown>>(key, (row) =>
      typeof row[key] === "object" ? "" : String(row[key] ?? ""),
    ),
  );
  return renderPlainTables([tableOf("", rows, columns)]);
}

export const extractOne: Action<ExtractFlags> = async (session, flags, [file = ""]) => {
  const workspace = await session.workspace();
  const definition = await workspace.registry.getEval(flags.eval ?? DEFAULT_EVAL);
  const strategy = await resolveStrategy(workspace, definition.evalId, flags.strategy);
  const input =
    definition.inputKind === "document"
      ? referToDocument(file)
      : validate(definition.inputSchema, readJsonFile(file), file);
  session.announce(strategy.profile);
  const { onActivity, stop } = watchWaits((text) => session.note(text));
  const options = { ...readSettings(flags), signal: session.interruption(), onActivity };
  const { output, metadata } = await extract(
    workspace,
    definition,
    strategy,
    input,
    options,
  ).finally(stop);
  session.warn(...(metadata.warnings ?? []));
  if (metadata.error?.kind === "input") throw new InputError(metadata.error.message);
  if (metadata.status !== "ok") {
    session.note(`Error: ${file}: ${metadata.error?.message ?? "It was cancelled."}`);
    return EXIT.incomplete;
  }
  session.result(output, () => toText(output));
  const reuse = reuseOf(metadata.stages);
  const cached = reuse && reuse !== "shared" ? ` (${REUSE_WORDING[reuse].label})` : "";
  session.note(
    `Took ${formatDuration(metadata.latencyMs)}${cached}, cost ${formatCost(metadata.costUsd)}.`,
  );
  return EXIT.done;
};
