import { basename } from "node:path";
import { isSameJson } from "../../core/canonical-json.ts";
import { type CaseMetadata, caseMetadataSchema } from "../../core/case-metadata.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { fieldOfHeading } from "../../lab/headings.ts";
import { childOf, parsePath } from "../../providers/json-path.ts";
import { listSome } from "../../report/wording.ts";
import { cellText, isNested, toPlainJson } from "./cell.ts";
import { type Found, findAllRows, flatten } from "./find-rows.ts";
import {
  isGroundTruthKey,
  mayHoldPrediction,
  mayHoldTruth,
  RESULTS_FILE,
  refuseMarkedTruth,
  roleOfKey,
} from "./record-keys.ts";
import type { ColumnChoice, SourceTable } from "./source-table.ts";
import {
  formatSteps,
  type RowFacts,
  type RowList,
  refuseTwoReadings,
  type Steps,
} from "./two-readings.ts";

type List = readonly [Found, ...Found[]];

/** The steps of a mapping's `rows` beside those of a list. A path may leave out the list of documents. */
function alignPath(path: readonly string[], steps: Steps): readonly string[] | undefined {
  const candidates = [path, path.at(-1) === "*" ? path.slice(0, -1) : path];
  const wanted = candidates
    .flatMap((each) => (typeof steps[0] === "number" ? [each, ["", ...each]] : [each]))
    .filter((each) => each.length === steps.length && each.length > 0);
  return wanted.find((each) =>
    each.every((step, at) => step === "*" || step === "" || step === String(steps[at])),
  );
}

function factsOf({ row, around }: Found, choice: ColumnChoice): RowFacts[] {
  if (!row) return [];
  const cells = flatten(row, choice).flatMap(([key, cell]) => {
    const chosen = Object.entries(choice).find(([, heading]) => heading === key)?.[0];
    const field = chosen ?? fieldOfHeading(key);
    return field && !isNested(cell) && cellText(cell) ? [[field, cellText(cell)]] : [];
  });
  return [{ ...around.part, ...Object.fromEntries(cells.toReversed()) }];
}

function toRowList(list: List, choice: ColumnChoice): RowList {
  return { steps: list[0].steps, rows: () => list.flatMap((each) => factsOf(each, choice)) };
}

function isGroundTruth({ steps }: Found): boolean {
  return steps.some((step) => typeof step === "string" && isGroundTruthKey(step));
}

function isPrediction({ steps }: Found): boolean {
  return steps.some((step) => roleOfKey(String(step)) === "prediction");
}

/** A run that repeats a case repeats its truth. */
function withoutRepeatedTruth(lists: readonly List[]): readonly List[] {
  if (lists.length < 2 || !lists.every(([first]) => isGroundTruth(first))) return lists;
  const byContent = groupBy(lists, (list) => {
    const { steps, around } = list[0];
    const within = steps.slice(steps.findIndex((step) => isGroundTruthKey(String(step))));
    return JSON.stringify([within, around.part, list.map(({ row }) => row)]);
  });
  return [...byContent.values()].map(([first]) => first);
}

/** Of the user's own keys, only those on which all parts of the document agree. */
function metadataOf(lists: readonly List[]): CaseMetadata {
  const all = lists.map(([{ around }]) => around.metadata);
  const agreed = Object.entries(all[0] ?? {}).filter(
    ([key, value]) =>
      key in caseMetadataSchema.shape || all.every((other) => isSameJson(other[key], value)),
  );
  return toPlainJson(Object.fromEntries(agreed));
}

function toTable(
  lists: readonly List[],
  source: string,
  name: string,
  choice: ColumnChoice,
): SourceTable {
  const columns = new Map<string, number>();
  const rows = lists.flat().flatMap(({ row, steps, index }) => {
    if (!row) return [];
    const cells: Record<number, unknown> = {};
    for (const [key, cell] of flatten(row, choice)) {
      const column = columns.get(key) ?? columns.size;
      columns.set(key, column);
      cells[column] = cell;
    }
    const place = (column: number): string =>
      `${source}, at ${formatSteps([...steps, index])}.${headings[column]}`;
    return [{ cells, place }];
  });
  const headings: string[] = [...columns.keys()];
  const metadata = metadataOf(lists);
  return { origin: "json", source, documentNames: [name], headings, rows, metadata };
}

function hasGroundTruthKey(data: unknown): boolean {
  return (
    isNested(data) &&
    Object.entries(data).some(([key, child]) =>
      isGroundTruthKey(key) ? child === null || isNested(child) : hasGroundTruthKey(child),
    )
  );
}

function isTruthKey(step: Steps[number]): boolean {
  return roleOfKey(String(step)) === "truth";
}

/** A flag such as `"gold": true` holds no truth, but a path or null stands in the place of one. */
function hasTruthOnTheWay(data: unknown, [step, ...rest]: Steps): boolean {
  if (step === undefined || !isNested(data)) return false;
  const entries = Array.isArray(data) ? [] : Object.entries(data);
  return (
    entries.some(([key, child]) => isTruthKey(key) && typeof child !== "boolean") ||
    hasTruthOnTheWay(childOf(data, String(step)), rest)
  );
}

/** Where a file has a place for the truth, what stands elsewhere does not fill in for it. */
function refusePredictions(data: unknown, all: readonly Found[], source: string): void {
  const lists = [...new Set(all.map(({ steps }) => steps))];
  const others = lists.filter((steps) => !steps.some(isTruthKey));
  const isRun = others.length < lists.length || RESULTS_FILE.test(basename(source));
  const refused = hasGroundTruthKey(data)
    ? others[0]
    : others.find(
        (steps) =>
          steps.map(String).some(mayHoldPrediction) && (isRun || hasTruthOnTheWay(data, steps)),
      );
  if (!refused) return;
  throw new InputError(
    `${source}: the rows at ${formatSteps(refused) || "its top"} are not under its ground truth, and predictions are no labels. If it has labels, say where with --field-mapping rows=PATH.`,
  );
}

function describeLeftOut(
  all: readonly Found[],
  taken: readonly Found[],
  nameOf: (found: Found) => string,
): string[] {
  if (taken.length === all.length) {
    return all.some(isPrediction)
      ? [
          "its rows stand under a key that names a prediction. Unless a person has checked them, add --draft.",
        ]
      : [];
  }
  const names = new Set(taken.map(nameOf));
  const without = [...new Set(all.map(nameOf))].filter((name) => !names.has(name));
  return without.length > 0 ? [`left out ${listSome(without)}, with no labels to take.`] : [];
}

/**
 * Finds the lists of results in JSON of any shape, and gives a table for each document. Of a stored
 * run it takes the ground truth alone. `rows` is a path that chooses among the lists.
 */
export function jsonToTables(
  data: unknown,
  source: string,
  fileStem: string,
  choice: ColumnChoice,
  rows = "",
): SourceTable[] {
  const path = parsePath(rows.replace(/^\$(?!\w)/, ""));
  const isChosen = (steps: Steps): boolean => rows !== "" && alignPath(path, steps) !== undefined;
  // A wildcard also fits a list of records or panels, which must still be looked into.
  const isNamed = (steps: Steps): boolean => isChosen(steps) && path.includes(String(steps.at(-1)));
  const all = findAllRows(data, { choice, isChosen: isNamed });
  const truth = all.filter(isGroundTruth);
  const unasked = truth.length > 0 ? truth : all;
  const found = rows ? all.filter(({ steps }) => isChosen(steps)) : unasked;
  const nameOf = ({ around }: Found): string => around.document ?? around.label ?? fileStem;
  const warnings = describeLeftOut(all, found, nameOf).map((text) => `${source}: ${text}`);
  const tables = [...groupBy(found, nameOf)].map(([name, entries], index) => {
    refuseMarkedTruth(
      entries.map(({ row }) => row),
      source,
    );
    const lists = withoutRepeatedTruth([...groupBy(entries, ({ steps }) => steps).values()]);
    refuseTwoReadings(
      lists.map((list) => toRowList(list, choice)),
      { source, name: `"${name}"` },
      (steps, fork) => rows !== "" && alignPath(path, steps)?.[fork] === "*",
    );
    return { ...toTable(lists, source, name, choice), warnings: index === 0 ? warnings : [] };
  });
  if (!rows && truth.length === 0) refusePredictions(data, all, source);
  return tables;
}

/** The rows of one document's prediction. Whatever may be its truth or its input is passed over. */
export function findPredictedRows(answer: unknown, source: string, choice: ColumnChoice): Found[] {
  const found = findAllRows(answer, { choice, isChosen: () => false }).filter(
    ({ steps }) => !steps.some((step) => step === "input" || mayHoldTruth(String(step))),
  );
  const lists = [...groupBy(found, ({ steps }) => steps).values()];
  const rowLists = lists.map((list) => toRowList(list, choice));
  refuseTwoReadings(rowLists, { source, name: "the document" }, () => false);
  return found;
}
