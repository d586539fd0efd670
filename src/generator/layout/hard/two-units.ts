import { type Rearrange, tableBlocks } from "../body.ts";
import type { Column } from "../columns.ts";
import type { Family } from "../design.ts";

function showing(index: number, column: Column): Column {
  return {
    ...column,
    cell(test, width) {
      const result = test.results[index];
      return result ? column.cell({ ...test, results: [result] }, width) : [];
    },
  };
}

const secondUnitBeside: Rearrange = (columns, { random }) => {
  const own = columns.map((column) => (column.kind === "name" ? column : showing(0, column)));
  const second = columns
    .filter(({ kind }) => kind === "value" || kind === "unit")
    .map((column) => showing(1, column));
  return own.toSpliced(random("second unit").pick([own.length, own.length - 1]), 0, ...second);
};

/** The result in a second unit has columns of its own, before or after the first one's range. */
export const twoUnits: Family = (random) => ({
  columns: [["name", "value", "unit", "range"]],
  fontSize: random.pick([8, 8.5]),
  headerRow: "page",
  firstPanel: random.pick(["kidney", "lipids", "electrolytes"] as const),
  extraResults: "second-unit",
  body: (part, width, setting) => tableBlocks(part, width, setting, secondUnitBeside),
});
