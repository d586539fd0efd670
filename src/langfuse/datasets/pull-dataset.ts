import { existsSync } from "node:fs";
import type { EvalScoring, GeneratedCase } from "../../core/eval.ts";
import { InputError, messageOf } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { validate } from "../../core/validation.ts";
import { holdsDocument, itemToCase } from "../../datasets/langfuse-items.ts";
import type { FieldMapping } from "../../providers/custom/field-mapping.ts";
import { listSome } from "../../report/wording.ts";
import { itemPromptReference, withPromptsResolvedOnce } from "../../runner/item-prompts.ts";
import { openDataset } from "../../store/dataset.ts";
import { isSafeName, writeDataset } from "../../store/dataset-writer.ts";
import { hashJson, sha256 } from "../../store/hash.ts";
import { resolvePrompt } from "../../store/prompt-store.ts";
import { datasetsDirectory, type Workspace } from "../../store/workspace.ts";
import { Connection, type ConnectionOptions } from "../connection.ts";
import { downloadMedia } from "../media.ts";
import { fingerprint, readLink, unpushedCases, writeLink } from "./dataset-link.ts";
import { formatOf, fromFormat, type OutputFormat } from "./output-format.ts";
import { fieldsOf, findDataset, listItems, type RemoteItem, stampOf } from "./remote-items.ts";

export interface PullOptions extends ConnectionOptions {
  /** The local name. By default, the one in Langfuse. */
  readonly as?: string | undefined;
  /** By default, the eval that the dataset was pushed for. */
  readonly evalId?: string | undefined;
  /** The prompt in whose schema the expected outputs are. By default, each item's own. */
  readonly prompt?: string | undefined;
  /** Stands in where an item names no prompt that says how to read it. */
  readonly promptUnderTest?: string | undefined;
  readonly mapping?: FieldMapping | undefined;
  readonly force?: boolean | undefined;
}

export interface PulledDataset {
  readonly name: string;
  readonly directory: string;
  readonly evalId: string;
  readonly cases: number;
}

const REMEDY =
  'If it is in a prompt\'s schema, give that prompt a "mapping" under langfuse.prompts in the config, or pull with --prompt or --field-mapping.';

/** Names in Langfuse may hold anything, and these become file names. */
export function toFileName(name: string): string {
  if (isSafeName(name)) return name.normalize("NFC");
  const letters = name.replace(/[^\p{L}\d_-]+/gu, "-").slice(0, 40);
  return `${letters}-${sha256(name).slice(0, 6)}`;
}

function requireReplaceable(directory: string, name: string): void {
  if (!existsSync(directory)) return;
  const link = readLink(directory);
  if (link?.name !== name) {
    throw new InputError(
      `${directory} already exists. Give another name with --as, or add --force.`,
    );
  }
  const edited = unpushedCases(directory, link);
  if (edited.length === 0) return;
  throw new InputError(
    `${directory} has changes that Langfuse lacks, in ${listSome(edited)}. Send them with "recbench langfuse push --dataset", or drop them with "recbench langfuse pull --force".`,
  );
}

/** An item that recbench pushed says how it is to be read, or needs no reading. */
function explainsItself({ truthSchema }: EvalScoring, item: RemoteItem): boolean {
  const stamp = stampOf(item);
  if (!stamp) return false;
  return (
    !!stamp.format || !item.expectedOutput || truthSchema.safeParse(item.expectedOutput).success
  );
}

async function formatOfItem(
  workspace: Workspace,
  scoring: EvalScoring,
  item: RemoteItem,
  { prompt, promptUnderTest, mapping }: PullOptions,
): Promise<OutputFormat | undefined> {
  if (explainsItself(scoring, item)) return stampOf(item)?.format;
  const formatNamed = async (reference: string): Promise<OutputFormat | undefined> =>
    formatOf(await resolvePrompt(workspace, { prompt: reference }));
  const { promptName } = fieldsOf(item.input);
  let format = prompt ? await formatNamed(prompt) : undefined;
  if (!prompt && typeof promptName === "string") {
    // An item may name a prompt that is kept elsewhere, and still be readable.
    format = await formatNamed(itemPromptReference(promptName)).catch((error: unknown) => {
      if (error instanceof InputError) return undefined;
      throw error;
    });
  }
  if (!format && promptUnderTest) format = await formatNamed(promptUnderTest);
  return mapping ? { ...format, mapping } : format;
}

function readTruth(
  scoring: EvalScoring,
  item: RemoteItem,
  format: OutputFormat | undefined,
): unknown {
  const { expectedOutput } = item;
  const kept = stampOf(item)?.truth;
  if (kept?.expectedHash === hashJson(expectedOutput)) return kept.data;
  const source = `The item "${item.id}", expectedOutput`;
  let truth = expectedOutput;
  try {
    truth = format ? fromFormat(expectedOutput, format) : expectedOutput;
  } catch (error) {
    const isNative = scoring.truthSchema.safeParse(expectedOutput).success;
    if (!isNative) throw new InputError(`${source}: ${messageOf(error)}`);
  }
  validate(scoring.truthSchema, truth, source, REMEDY);
  return truth;
}

/** Writes a dataset of Langfuse as local files, whole or not at all. */
export async function pullDataset(
  given: Workspace,
  name: string,
  options: PullOptions = {},
): Promise<PulledDataset> {
  const workspace = withPromptsResolvedOnce(given);
  const connection = new Connection(workspace, options);
  const localName = options.as ?? toFileName(name);
  if (!options.force) requireReplaceable(datasetsDirectory(workspace, localName), name);
  const remote = await findDataset(connection, name);
  if (!remote) throw new InputError(`Langfuse has no dataset "${name}". Check the name.`);
  const evalId = options.evalId ?? String(fieldsOf(remote.metadata).recbenchEval ?? DEFAULT_EVAL);
  const scoring = await workspace.registry.getEval(evalId);
  const origins = new Map<string, { itemId: string; format: OutputFormat | undefined }>();
  const takenNames = new Set<string>();
  let needsFormat = false;

  async function* readCases(): AsyncIterable<GeneratedCase> {
    for await (const item of listItems(connection, name)) {
      if (scoring.inputKind === "document" && stampOf(item) && !holdsDocument(item.input)) {
        throw new InputError(
          `The item "${item.id}" was made for a run, without its document. Upload the documents with "recbench langfuse push --dataset".`,
        );
      }
      needsFormat ||= !explainsItself(scoring, item);
      const format = await formatOfItem(workspace, scoring, item, options);
      const read = await itemToCase(item, {
        datasetName: name,
        inputKind: scoring.inputKind,
        readReference: (text) => downloadMedia(connection, text, `The item "${item.id}"`),
        toTruth: () => readTruth(scoring, item, format),
      });
      const stem = toFileName(read.id);
      // Some file systems ignore case, and an item copied in Langfuse keeps its case's id.
      const isTaken = takenNames.has(stem.toLowerCase());
      const id = isTaken ? `${stem}-${sha256(item.id).slice(0, 6)}` : stem;
      takenNames.add(id.toLowerCase());
      origins.set(id, { itemId: item.id, format });
      yield { ...read, id };
    }
    if (origins.size === 0) throw new InputError(`The dataset "${name}" in Langfuse has no items.`);
  }

  const { directory, count } = await writeDataset(workspace, localName, readCases(), {
    evalId,
    force: true,
  });
  const reading = { "--prompt": options.prompt, "--field-mapping": options.mapping };
  const reason = "recbench pushed these items, and each says how it is read";
  for (const warning of noEffect(needsFormat ? {} : reading, reason))
    connection.note(`Warning: ${warning}`);
  const formats = new Map(
    [...origins.values()].flatMap(({ format }) => (format ? [[hashJson(format), format]] : [])),
  );
  const hashes = [...formats.keys()];
  const items = openDataset(directory).cases.map((source) => {
    const { itemId = source.id, format } = origins.get(source.id) ?? {};
    const index = format && hashes.indexOf(hashJson(format));
    return { caseId: source.id, itemId, fingerprint: fingerprint(source), format: index };
  });
  writeLink(directory, { name, formats: [...formats.values()], items });
  return { name: localName, directory, evalId, cases: count };
}
