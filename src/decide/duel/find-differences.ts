import { canonicalJson, isRecord, isSameJson } from "../../core/canonical-json.ts";
import type { Fault } from "../../core/fault.ts";
import type { Options, Reading } from "../../core/ruling.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import type { CaseFacts } from "../../report/score-case.ts";
import type { Referee } from "./referee.ts";

/** One for each of the runs A and B. */
export type Pair<Item> = readonly [a: Item, b: Item];

export interface Contestant extends Pick<CaseFacts, "status" | "error"> {
  /** None, if it failed. */
  readonly rows: readonly unknown[];
}

/** A case as two runs answered it. */
export interface Entry extends Pick<CaseFacts, "caseId" | "metadata" | "side"> {
  readonly hash: string;
  readonly input?: unknown;
  readonly sides: Pair<Contestant>;
}

export interface Question {
  /** Of the document and the readings, and so the same in any duel that has them. */
  readonly id: string;
  /** In an order that has nothing to do with the runs. */
  readonly options: Options;
  /** Which option is A's, and which B's. */
  readonly optionOf: Pair<0 | 1>;
  /** Where the row is among A's rows and among B's. */
  readonly indexes: Pair<number | undefined>;
  /** Those in which two readings differ by meaning. */
  readonly fields: readonly string[];
  /** How many more times the side that has the row gives it, which makes this one a repetition. */
  readonly copy: number;
}

export interface DuelDocument extends Entry {
  /** Those that either side has, a pair counting once. */
  readonly rows: number;
  readonly questions: readonly Question[];
  /** What would be wrong with B's rows, were A's right. */
  readonly faults: readonly Fault[];
}

export type Hasher = (text: string) => string;

const ID_LENGTH = 16;

function statesMore(reading: unknown, other: unknown): boolean {
  if (!isRecord(reading) || !isRecord(other)) return false;
  for (const key in other) if (other[key] === null && (reading[key] ?? null) !== null) return true;
  return false;
}

/** A truth is not held to a field that it lacks, so what only B states shows when B is the truth. */
function judgeBothWays(referee: Referee, { sides: [a, b], input }: Entry): readonly Verdict[] {
  const ofA = a.rows.map(referee.readingOf);
  const verdicts = referee.judge(b.rows, ofA, input);
  const isOneWay = (verdict: Verdict): boolean =>
    !isError(verdict) &&
    (!referee.hasRows ||
      statesMore(b.rows[verdict.actual?.index ?? -1], ofA[verdict.expected?.index ?? -1]));
  if (!verdicts.some(isOneWay)) return verdicts;
  const objections = new Map(
    referee
      .judge(a.rows, b.rows.map(referee.readingOf), input)
      .filter(isError)
      .map((verdict) => [`${verdict.actual?.index} ${verdict.expected?.index}`, verdict]),
  );
  if (objections.size === 0) return verdicts;
  return verdicts.map((verdict) => {
    const objection = objections.get(`${verdict.expected?.index} ${verdict.actual?.index}`);
    if (!objection || isError(verdict)) return verdict;
    const fields = Object.entries(objection.fields).map(([name, { expected, actual, agrees }]) => [
      name,
      { expected: actual, actual: expected, agrees },
    ]);
    return { ...verdict, outcome: "wrong", fields: Object.fromEntries(fields) };
  });
}

function hasSameValues(first: unknown, second: unknown): boolean {
  if (!isRecord(first) || !isRecord(second)) return false;
  for (const key in first) if (first[key] !== second[key]) return false;
  return true;
}

/** A field that the verdict calls the same is left out, however it is spelt. */
function differingFields([first, second]: Options, { fields, outcome }: Verdict): string[] {
  if (!isRecord(first) || !isRecord(second)) return [];
  const respelt = Object.keys({ ...first, ...second }).filter(
    (key) => !isSameJson(first[key], second[key]),
  );
  const judged = respelt.filter((key) => outcome === "missed" || fields[key]?.agrees !== true);
  return judged.length > 0 ? judged : respelt;
}

function toQuestions(
  referee: Referee,
  { hash, sides }: Entry,
  errors: readonly Verdict[],
  hashOf: Hasher,
): Question[] {
  const renamed = new Set(errors.map(({ counterpart }) => counterpart));
  const differences = errors
    .filter(({ expected, actual }) => expected || !renamed.has(actual?.index))
    .map((verdict) => {
      const { expected, actual, counterpart } = verdict;
      return { verdict, indexes: [expected?.index, actual?.index ?? counterpart] as const };
    });
  const readingAt = (side: 0 | 1, index: number | undefined): Reading | null =>
    index === undefined ? null : referee.readingOf(sides[side].rows[index]);

  function copiesBefore(side: 0 | 1, index: number): number {
    const isLaterAndAlone = (other: number): boolean =>
      other >= index &&
      differences.some(({ indexes }) => indexes[side] === other && indexes[1 - side] === undefined);
    const reading = readingAt(side, index);
    return sides[side].rows.filter(
      (_, other) => hasSameValues(reading, readingAt(side, other)) && !isLaterAndAlone(other),
    ).length;
  }

  return differences.map(({ verdict, indexes }): Question => {
    const [inA, inB] = indexes;
    const readings = [readingAt(0, inA), readingAt(1, inB)] as const;
    const isPair = inA !== undefined && inB !== undefined;
    const copy = isPair ? 0 : copiesBefore(inA === undefined ? 1 : 0, inA ?? inB ?? 0);
    const [textOfA = "", textOfB = ""] = readings.map(canonicalJson);
    const digest = hashOf([hash, copy, ...[textOfA, textOfB].sort()].join("\n"));
    const isTossedUp = Number.parseInt(digest.slice(-1), 16) % 2 === 1;
    const isAFirst = textOfA < textOfB === isTossedUp;
    return {
      id: digest.slice(0, ID_LENGTH),
      options: isAFirst ? readings : [readings[1], readings[0]],
      optionOf: isAFirst ? [0, 1] : [1, 0],
      indexes,
      fields: differingFields(readings, verdict),
      copy,
    };
  });
}

export function pageOf(row: unknown): number | undefined {
  return isRecord(row) && typeof row.page === "number" ? row.page : undefined;
}

/** Readings have no page, and it takes one to tell that a whole page was skipped. */
function onPages(verdicts: readonly Verdict[], rows: readonly unknown[]): readonly Verdict[] {
  return verdicts.map((verdict) => {
    const { expected } = verdict;
    const page = pageOf(rows[expected?.index ?? -1]) ?? 1;
    return expected && page > 1 ? { ...verdict, expected: { ...expected, page } } : verdict;
  });
}

/** Pairs the rows of two answers by meaning, and makes a question of each that is not agreed. */
export function findDifferences(referee: Referee, entry: Entry, hashOf: Hasher): DuelDocument {
  const [a, b] = entry.sides;
  const isSameAnswer = !referee.hasRows && isSameJson(a.rows, b.rows);
  if (isSameAnswer) return { ...entry, rows: 1, questions: [], faults: [] };
  const verdicts = judgeBothWays(referee, entry);
  const errors = verdicts.filter(isError);
  if (errors.length === 0) return { ...entry, rows: verdicts.length, questions: [], faults: [] };
  const questions = toQuestions(referee, entry, errors, hashOf);
  const rows = verdicts.length - errors.length + questions.length;
  const faults = hasFailure(entry) ? [] : referee.faultsIn(onPages(verdicts, a.rows));
  // A row under another name is missed and invented, and is one difference.
  const isAsked = ({ verdict: { expected, actual } }: Fault): boolean =>
    expected !== undefined || !errors.some(({ counterpart }) => counterpart === actual?.index);
  return { ...entry, rows, questions, faults: faults.filter(isAsked) };
}

export function hasFailure({ sides }: Entry): boolean {
  return sides.some(({ status }) => status !== "ok");
}
