import { isRecord } from "../../core/canonical-json.ts";
import { FAMILY_LABELS, type StrategyFamily } from "../../core/strategy.ts";
import { FACT_KEYS } from "../../datasets/sources/record-keys.ts";
import { foldHeading } from "../../lab/headings.ts";
import { readDate } from "../../lab/read-date.ts";
import { childOf, parsePath, textAt, valueAt } from "../../providers/json-path.ts";
import type { RunFile } from "./read-records.ts";

export type TimeUnit = "ms" | "s";

/** A value that some JSON states, and where. */
export interface Stated {
  readonly place: string;
  readonly steps: readonly string[];
  readonly value: unknown;
  /** The object that holds it, which may name its currency or unit. */
  readonly owner: unknown;
  /** As the nearest object around it names it. */
  readonly currency: string | undefined;
}

/** Only these are looked into, since a time or cost deeper down may be that of one step. */
const BLOCK =
  /^(meta|metadata|run|config|settings|options|strategy|pipeline|summary|totals|stats|metrics|performance|usage|costs?|timings?|latency|duration)$/i;
/** These say nothing without the key of their block, as in `cost.total` and `model.name`. */
const VAGUE = /^(total|name|id)$/i;
const NUMBER = /^\$?\s*(\d+(?:\.\d+)?(?:e-\d+)?)\s*([a-z]*)$/i;
/** As seconds since 1970 it would be in the year 5138, and as milliseconds it is in 1973. */
const LEAST_EPOCH_MS = 1e11;
const LEAST_EPOCH_SECONDS = 1e9;

function toStated(
  { name, data }: RunFile,
  steps: readonly string[],
  value: unknown,
  owner: unknown,
): Stated {
  const currency = steps
    .map((_, depth) => textAt(steps.slice(0, depth).reduce<unknown>(childOf, data), "currency"))
    .findLast(Boolean);
  return { place: `${steps.join(".")} in ${name}`, steps, value, owner, currency };
}

function statedIn(file: RunFile, owner: unknown, steps: readonly string[]): Stated[] {
  const entries = Object.entries(isRecord(owner) ? owner : {});
  const isBlock = ([key, value]: [string, unknown]): boolean =>
    isRecord(value) && (BLOCK.test(key) || key === "model");
  return [
    ...entries
      .filter(([, value]) => value !== null && !isRecord(value))
      .map(([key, value]) => toStated(file, [...steps, key], value, owner)),
    ...entries.filter(isBlock).flatMap(([key, value]) => statedIn(file, value, [...steps, key])),
  ];
}

/** What the files state of a fact: at the user's path, or else under its usual keys, totals first. */
export function findStated(
  files: readonly RunFile[],
  fact: keyof typeof FACT_KEYS,
  path?: string,
): Stated[] {
  if (path) {
    const steps = parsePath(path);
    return files.flatMap((file) => {
      const value = valueAt(file.data, path) ?? undefined;
      const owner = steps.slice(0, -1).reduce<unknown>(childOf, file.data);
      return value === undefined ? [] : toStated(file, steps, value, owner);
    });
  }
  const keyOf = ({ steps }: Stated): string =>
    foldHeading(steps.slice(VAGUE.test(steps.at(-1) ?? "") ? -2 : -1).join(""));
  const found = files
    .flatMap((file) => statedIn(file, file.data, []))
    .filter((stated) => FACT_KEYS[fact].test(keyOf(stated)));
  const isTotal = (stated: Stated): number => Number(keyOf(stated).includes("total"));
  return found.toSorted((first, second) => isTotal(second) - isTotal(first));
}

/** A number that is not negative, with the word that follows it in a text such as "1.2 s". */
export function readAmount(value: unknown): { amount: number; word: string } | undefined {
  const [, digits, word = ""] = NUMBER.exec(Array.isArray(value) ? "" : String(value).trim()) ?? [];
  return digits === undefined ? undefined : { amount: Number(digits), word };
}

/** `ofRun` is the currency that the run's own files name. */
export function readUsd(stated: Stated, ofRun: string | undefined): number | undefined {
  const read = readAmount(stated.value);
  const ofKey = /usd/i.test(stated.steps.join()) && "usd";
  const currency = read?.word || ofKey || stated.currency || ofRun || "usd";
  return /^(usd|\$)$/i.test(currency) ? read?.amount : undefined;
}

export function unitOfWord(word: string | undefined): TimeUnit | undefined {
  if (/^(ms|millis|milliseconds?)$/i.test(word ?? "")) return "ms";
  return /^(s|secs?|seconds?)$/i.test(word ?? "") ? "s" : undefined;
}

/** Only a whole word counts, so that `durations` is not in seconds. A size never tells a unit. */
export function statedUnit({ steps, value, owner }: Stated): TimeUnit | undefined {
  const lastWords = steps.map((key) =>
    key.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).findLast(Boolean),
  );
  const words = [readAmount(value)?.word, ...lastWords.toReversed(), textAt(owner, "unit")];
  return words.map(unitOfWord).find(Boolean);
}

export function toMilliseconds(amount: number, unit: TimeUnit): number {
  return unit === "s" ? Math.round(amount * 1e6) / 1e3 : amount;
}

/** As `YYYY-MM-DD`. Undefined for a date whose day and month could be swapped. */
export function readDay(value: unknown): string | undefined {
  if (typeof value === "number") {
    const time = new Date(value < LEAST_EPOCH_MS ? value * 1000 : value);
    return value >= LEAST_EPOCH_SECONDS ? time.toJSON()?.match(/^\d{4}-\d\d-\d\d/)?.[0] : undefined;
  }
  const reading = readDate(String(value).replace(/(?<=\d)[T_ ]\d\d[:-]\d\d.*/, ""));
  return "date" in reading ? reading.date : undefined;
}

/** By its id, or by its title in a table or the start of that. */
export function readFamily(value: unknown): StrategyFamily | undefined {
  const folded = foldHeading(String(value));
  const families = Object.keys(FAMILY_LABELS) as StrategyFamily[];
  return families.find(
    (family) =>
      folded === foldHeading(family) ||
      (folded.length >= "twostage".length && foldHeading(FAMILY_LABELS[family]).startsWith(folded)),
  );
}

export function readModels(value: unknown): string[] | undefined {
  const names = [value].flat().filter((name) => typeof name === "string" && name.trim() !== "");
  return names.length > 0 ? names.map(String) : undefined;
}
