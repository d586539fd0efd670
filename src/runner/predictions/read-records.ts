import { readdirSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { isRecord } from "../../core/canonical-json.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError, messageOf } from "../../core/input-error.ts";
import { LIMITS } from "../../core/limits.ts";
import { holdsRows, looksLikeRow } from "../../datasets/sources/find-rows.ts";
import { parseJsonOrLines } from "../../datasets/sources/json-text.ts";
import { stemOf } from "../../datasets/sources/read-source.ts";
import {
  isAnswerKey,
  mayHoldTruth,
  RESULTS_FILE,
  refuseMarkedTruth,
  roleOfKey,
} from "../../datasets/sources/record-keys.ts";
import { isDirectory, isHidden } from "../../store/document-files.ts";
import { onFile } from "../../store/file-error.ts";
import { readJsonFile, readTextFile } from "../../store/text-file.ts";
import { TRUTH_SUFFIX } from "../../store/truth-file.ts";
import type { CaseNaming } from "./case-naming.ts";

/** What another system stored of one case: its answer, or an object that holds the answer. */
export interface StoredRecord {
  /** What the source calls its case. */
  readonly name: string;
  /** Undefined if the dataset has no such case. */
  readonly caseId: string | undefined;
  /** For messages. */
  readonly source: string;
  readonly data: unknown;
  /** Why its file cannot be read. */
  readonly problem?: string;
}

/** JSON that describes the whole run. */
export interface RunFile {
  readonly name: string;
  readonly data: unknown;
}

export interface StoredRecords {
  /** The folder of a stored run, or else what the user named. */
  readonly path: string;
  readonly isFilePerCase: boolean;
  readonly records: readonly StoredRecord[];
  readonly runFiles: readonly RunFile[];
}

export const TIMINGS_FILE = "timings.json";
const RUN_FILES = ["metadata.json", TIMINGS_FILE];

function namesIn(directory: string): string[] {
  return onFile("read", directory, () => readdirSync(directory)).filter((name) => !isHidden(name));
}

function readRunFiles(directory: string, names: readonly string[]): RunFile[] {
  return RUN_FILES.filter((name) => names.includes(name)).map((name) => ({
    name,
    data: readJsonFile(join(directory, name)),
  }));
}

function readFilePerCase(directory: string, names: string[], naming: CaseNaming): StoredRecords {
  const files = names
    .filter((name) => /\.json$/i.test(name) && !name.endsWith(TRUTH_SUFFIX))
    .map((name) => ({ name, caseId: naming.exactly(name.slice(0, -".json".length)) }));
  const describing = files.filter(({ name, caseId }) => !caseId && RUN_FILES.includes(name));
  const records = files
    .filter((file) => !describing.includes(file))
    .map(({ name, caseId }): StoredRecord => {
      const record = { name, caseId, source: join(directory, name), data: undefined };
      try {
        return caseId ? { ...record, data: readJsonFile(record.source) } : record;
      } catch (error) {
        return { ...record, problem: messageOf(error) };
      }
    });
  const runFiles = readRunFiles(
    directory,
    describing.map(({ name }) => name),
  );
  return { path: directory, isFilePerCase: true, records, runFiles };
}

/** From a list of records, or from an object with a case's name for each key. */
export function recordsIn(data: unknown, file: string, naming: CaseNaming): StoredRecord[] {
  if (Array.isArray(data)) {
    return data.map((record, index) => {
      const name = `record ${index + 1}`;
      return { name, ...naming.ofRecord(record), source: `${file}, ${name}`, data: record };
    });
  }
  return Object.entries(isRecord(data) ? data : {}).map(([name, record]) => ({
    name,
    caseId: naming.loosely(name),
    source: `${file}, at ${name}`,
    data: record,
  }));
}

export function namesSomeCase(records: readonly StoredRecord[]): boolean {
  return records.some(({ caseId }) => caseId !== undefined);
}

/** A flat table has a line for each result, and says on each which document it is from. */
function joinFlatRows(records: readonly StoredRecord[]): readonly StoredRecord[] {
  const isRow = ({ data }: StoredRecord): boolean =>
    isRecord(data) && looksLikeRow(data, {}) && !holdsRows(data);
  if (!records.some(isRow)) return records;
  return [...groupBy(records, ({ caseId, name }) => caseId ?? name).values()].map((rows) => ({
    ...rows[0],
    data: rows.map(({ data }) => data),
  }));
}

function findRecords(
  data: unknown,
  file: string,
  naming: CaseNaming,
): { records: readonly StoredRecord[]; around?: unknown } {
  const own = isRecord(data) ? recordsIn([data], file, naming) : [];
  if (namesSomeCase(own)) return { records: own };
  const direct = recordsIn(data, file, naming);
  if (namesSomeCase(direct)) return { records: direct };

  const lists = Object.entries(isRecord(data) ? data : {})
    .filter(([key]) => !mayHoldTruth(key))
    .map(([key, child]) => ({ key, records: recordsIn(child, `${file}, ${key}`, naming) }))
    .filter(({ records }) => namesSomeCase(records));
  const answered = lists.length > 1 ? lists.filter(({ key }) => isAnswerKey(key)) : lists;
  const [list, rival] = answered.length === 1 ? answered : lists;
  if (list && rival) {
    throw new InputError(
      `${file} lists cases under both "${list.key}" and "${rival.key}". Save the one to score as a file of its own.`,
    );
  }
  if (list) return { records: list.records, around: data };
  const caseId = naming.loosely(stemOf(file));
  if (caseId) return { records: [{ name: basename(file), caseId, source: file, data }] };
  return { records: Array.isArray(data) ? direct : own };
}

/** Takes a JSON or JSON Lines file, a stored run's folder, or a folder with one `ID.json` a case. */
export function readRecords(path: string, naming: CaseNaming, takesRows: boolean): StoredRecords {
  const inFolder = isDirectory(path) ? namesIn(path) : undefined;
  const results = inFolder?.find((name) => RESULTS_FILE.test(name));
  if (inFolder && !results) return readFilePerCase(path, inFolder, naming);
  const file = results ? join(path, results) : path;
  if (stemOf(file) !== parse(file).name || roleOfKey(stemOf(file)) === "truth")
    throw new InputError(`${file} is a label, not a prediction. Give the pipeline's output.`);
  // It holds a whole run, so the limit on one case's JSON would be too low.
  const data = parseJsonOrLines(readTextFile(file, LIMITS.documentBytes), file);
  const { records, around } = findRecords(data, file, naming);
  for (const ofCase of groupBy(records, ({ caseId, name }) => caseId ?? name).values()) {
    refuseMarkedTruth(
      ofCase.map((record) => record.data),
      file,
    );
  }
  const folder = RESULTS_FILE.test(basename(file)) ? dirname(file) : undefined;
  return {
    path: folder ?? file,
    isFilePerCase: false,
    records: takesRows ? joinFlatRows(records) : records,
    runFiles: [
      ...(around ? [{ name: basename(file), data: around }] : []),
      ...(folder ? readRunFiles(folder, namesIn(folder)) : []),
    ],
  };
}
