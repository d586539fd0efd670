import { InputError } from "../../core/input-error.ts";
import type { ReplyTarget } from "../../core/reply-fault.ts";
import { validate } from "../../core/validation.ts";
import type { FieldMapping } from "../../providers/custom/field-mapping.ts";
import { listSome } from "../../report/wording.ts";
import type { Dataset } from "../../store/dataset.ts";
import type { CaseError } from "../../store/run-format.ts";
import { caseNaming } from "./case-naming.ts";
import { filesOfRecords, findCosts, findLatencies } from "./case-spending.ts";
import { groupRepeats } from "./group-repeats.ts";
import { answerReader } from "./read-answer.ts";
import { namesSomeCase, readRecords, type StoredRecord } from "./read-records.ts";
import { resultRowShape } from "./read-rows.ts";
import {
  type FactChoice,
  findRunFacts,
  PATHS_REMEDY,
  pathsSchema,
  type RunFacts,
  type Taken,
} from "./run-facts.ts";

export interface Prediction {
  readonly output: unknown;
  readonly error?: CaseError | undefined;
  readonly costUsd: number | null;
  readonly latencyMs: number | null;
}

export interface Predictions {
  readonly path: string;
  readonly isFilePerCase: boolean;
  /** Each case's repeats. */
  readonly byCase: ReadonlyMap<string | undefined, readonly Prediction[]>;
  readonly facts: RunFacts;
  /** What the source calls the records that name no case of the dataset. */
  readonly unused: readonly string[];
  /** What was taken from where, in sentences. */
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

function describeAmounts(
  label: string,
  { value, from }: Taken<(number | null)[]>,
): [string, string | undefined] {
  const lacking = value.filter((amount) => amount === null).length;
  return [
    label,
    from && (lacking > 0 ? `${from}; unknown for ${lacking} of ${value.length} records` : from),
  ];
}

function describeTaken(facts: readonly (readonly [string, string | undefined])[]): string[] {
  const unknown = facts.filter(([, text]) => !text).map(([label]) => label.toLowerCase());
  // Bare answers are the usual case, and need no remark.
  if (unknown.length === facts.length) return [];
  return [
    ...facts.flatMap(([label, text]) => (text ? `${label}: ${text}` : [])),
    ...(unknown.length > 0
      ? [`Not known: ${unknown.join(", ")}. To add them, see "recbench score --help".`]
      : []),
  ];
}

/** Reads another system's answers and what they cost. It writes nothing. */
export function readPredictions(
  path: string,
  target: ReplyTarget,
  dataset: Dataset,
  choice: FactChoice & { readonly mapping?: FieldMapping | undefined },
): Predictions {
  const paths = validate(pathsSchema, choice.paths ?? {}, "--paths", PATHS_REMEDY);
  const naming = caseNaming(dataset, paths.id);
  const stored = readRecords(path, naming, resultRowShape(target) !== undefined);
  const { records, runFiles, isFilePerCase } = stored;
  const unused = records.filter(({ caseId }) => !caseId).map(({ name }) => name);
  if (!isFilePerCase && !namesSomeCase(records)) {
    throw new InputError(
      `${path} names no case of the dataset "${dataset.name}"; it has ${listSome(unused, 3) || "no records"}. Check --dataset, or say where a record names its case with --paths id=PATH.`,
    );
  }
  const readAnswer = answerReader(target, records, {
    mapping: choice.mapping,
    outputPath: paths.output,
    isFilePerCase,
  });
  const inputs = new Map(
    dataset.cases.map((one) => [one.id, one.kind === "json" ? one.line.input : undefined]),
  );
  const repeats = groupRepeats(records);
  const answers = new Map(
    records.flatMap((record) =>
      record.caseId ? [[record, readAnswer(record, inputs.get(record.caseId))] as const] : [],
    ),
  );
  const read = [...answers.values()];
  const unread = read.find(({ isUnread }) => isUnread);
  if (!isFilePerCase && unread && read.every(({ error }) => error)) {
    throw new InputError(
      `No prediction could be read, so no run was stored. ${unread.error?.message} To say where a record has it, give --paths output=PATH.`,
    );
  }

  const files = filesOfRecords(stored, naming);
  const costs = findCosts(files, runFiles, choice);
  const latencies = findLatencies(files, choice);
  const facts = findRunFacts(runFiles, files.flat(), choice);
  const places = new Map(records.map((record, place) => [record, place]));
  const toPrediction = (record: StoredRecord): Prediction => {
    const answer = answers.get(record);
    const place = places.get(record) ?? -1;
    return {
      output: answer?.output,
      error: answer?.error,
      costUsd: costs.value[place] ?? null,
      latencyMs: latencies.value[place] ?? null,
    };
  };
  const keys = listSome(read.flatMap(({ key }) => key ?? []));
  const { models, family, date } = facts;
  return {
    path: stored.path,
    isFilePerCase,
    byCase: new Map([...repeats].map(([caseId, ofCase]) => [caseId, ofCase.map(toPrediction)])),
    facts,
    unused,
    notes: describeTaken([
      ...(keys ? [["Predictions", `from ${keys} in the records`] as const] : []),
      describeAmounts("Cost", costs),
      describeAmounts("Latency", latencies),
      ["Model", models.from && `${models.value.join(", ")}, ${models.from}`],
      ["Family", family.from && `${family.value}, ${family.from}`],
      ["Date", date.from && `${date.value}, ${date.from}`],
    ]),
    warnings: [costs, latencies, models, family, date].flatMap(({ warnings = [] }) => warnings),
  };
}
