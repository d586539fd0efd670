import type { ResultList, ResultRow } from "../../../../lab/result-row.ts";
import { sum } from "../../../../stats/summary.ts";
import {
  type AlignedRow,
  alignRows,
  CHECKED_NAMES,
  fieldAgrees,
  inPageOrder,
  presentIn,
  withAgreement,
} from "./align-rows.ts";
import type { Reading } from "./members.ts";

/** The earliest wins a tie, so the order of the members says whom to trust. */
function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

/** From 0 to 1, like an F1 in which a pair counts by the share of its fields that agree. */
function likeness(table: readonly AlignedRow[], first: number, second: number): number {
  let rows = 0;
  let agreed = 0;
  for (const { [first]: one, [second]: other } of table) {
    rows += presentIn([one, other]).length;
    if (!one || !other) continue;
    const fields = CHECKED_NAMES.filter((field) => fieldAgrees(field, one, other));
    agreed += (1 + fields.length) / (1 + CHECKED_NAMES.length);
  }
  return rows === 0 ? 1 : (2 * agreed) / rows;
}

/** The whole output of the member that agrees most with the others. */
export function voteOnOutput(readings: readonly Reading[], memberCount: number): ResultList {
  const table = alignRows(readings);
  const columns = [...readings.keys()];
  const support = (column: number): number =>
    sum(columns.map((other) => (other === column ? 0 : likeness(table, column, other))));
  const column = best(columns, support) ?? 0;
  const { member, results } = readings[column] ?? { results: { parameters: [] } };
  const alignedWith = new Map(table.map((aligned) => [aligned[column], aligned]));
  const parameters = results.parameters.map((row) =>
    withAgreement(row, alignedWith.get(row) ?? [], memberCount),
  );
  return { ...results, parameters, chosenMember: member };
}

function commonest<Value>(values: readonly Value[]): Value | undefined {
  return best(values, (value) => values.filter((other) => other === value).length);
}

function voteOnRow(rows: readonly ResultRow[]): ResultRow {
  const [value, unit, range] = CHECKED_NAMES.map((field) => {
    const backers = (row: ResultRow): ResultRow[] =>
      rows.filter((other) => fieldAgrees(field, row, other));
    const winners = best(rows.map(backers), ({ length }) => length) ?? [];
    return commonest(winners.map((row) => row[field] || undefined));
  });
  // Some members never give these, which is no vote against them.
  const stated = <Field extends "page" | "date" | "specimen">(
    field: Field,
  ): ResultRow[Field] | undefined => commonest(rows.map((row) => row[field]).filter(Boolean));
  const page = stated("page");
  return {
    name: commonest(rows.map(({ name }) => name)) ?? "",
    value: value ?? null,
    unit,
    range,
    flag: commonest(rows.map(({ flag }) => flag || undefined)),
    page,
    date: stated("date"),
    specimen: stated("specimen"),
    bbox: rows.find((row) => row.bbox && row.page === page)?.bbox,
  };
}

/** Every result that at least half of the readings have, with the commonest form of each field. */
export function voteOnFields(readings: readonly Reading[], memberCount: number): ResultList {
  const parameters = alignRows(readings)
    .filter((aligned) => presentIn(aligned).length * 2 >= readings.length)
    .map((aligned) => withAgreement(voteOnRow(presentIn(aligned)), aligned, memberCount));
  return { parameters: inPageOrder(parameters) };
}
