import { type Rearrange, tableBlocks } from "../body.ts";
import { spans } from "../cell.ts";
import type { Column } from "../columns.ts";
import { bodyInk, type ColumnKind, type Family, GREY } from "../design.ts";

const stackColumns: Rearrange = (columns, { design, random }) => {
  // Small type means that the page is crowded, and has no room for second lines.
  if (design.fontSize < 6.5) return columns;
  const find = (wanted: ColumnKind): Column | undefined =>
    columns.find(({ kind }) => kind === wanted);
  const caption = spans(`${find("range")?.heading}:`, bodyInk(design, 1, { colour: GREY }));
  const below = random("stacking").pick<Partial<Record<ColumnKind, ColumnKind>>>([
    { name: "range", value: "unit" },
    { value: "range" },
    { name: "range" },
  ]);
  return columns
    .filter(({ kind }) => !Object.values(below).includes(kind))
    .map((column) => {
      const kind = below[column.kind];
      const lower = kind && find(kind);
      if (!lower) return column;
      return {
        ...column,
        cell: (test, width) => [
          ...column.cell(test, width),
          ...lower
            .cell(test, width)
            .filter((line) => line.length > 0)
            .map((line) => (column.kind === "name" ? [...caption, ...line] : line)),
        ],
      };
    });
};

/** Each result takes two lines, with its range below its name or its value. */
export const stacked: Family = (random) => ({
  columns: [["name", "value", "unit", "range", "flag"]],
  nameShare: 0.55,
  valueLevel: "first",
  headerRow: random.pick(["page", "none"]),
  padding: random.between(0.3, 0.45),
  body: (part, width, setting) => tableBlocks(part, width, setting, stackColumns),
});
