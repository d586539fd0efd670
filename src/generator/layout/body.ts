import { type Part, testsOf } from "../content/report.ts";
import type { TableSetting } from "./cells.ts";
import { type Column, createColumns } from "./columns.ts";
import { drawDecoy } from "./decoys.ts";
import { type Block, type Body, bodyInk, type Setting } from "./design.ts";
import { fitted, Sheet } from "./sheet.ts";
import { createTable, type Table } from "./table.ts";

/** Changes the columns that the design asks for. */
export type Rearrange = (columns: Column[], setting: TableSetting) => Column[];

export function sectionTitle(title: string, width: number, { design, random }: Setting): Sheet {
  const sheet = new Sheet();
  const { fontSize, sectionTitles, accent } = design;
  const text = random("capitals").chance(0.4) ? title.toUpperCase() : title;
  const ink = fitted(text, bodyInk(design, 1.05, { bold: true, colour: accent }), width - fontSize);
  const joinsGrid = design.rules === "grid" && design.headerRow === "page";
  const top = joinsGrid ? 0 : fontSize * design.padding * 2.2;
  sheet.height = top + fontSize * 1.7;
  if (sectionTitles === "band")
    sheet.rectangle(0, top + 0.3, width, fontSize * 1.7 - 0.6, { fill: design.tint });
  if (sectionTitles === "underlined") sheet.line(0, sheet.height - 1, width, 0, accent, 0.7);
  if (sectionTitles === "centred") sheet.text(`--- ${text} ---`, width / 2, top, ink, "centre");
  else sheet.text(text, fontSize * 0.5, top + fontSize * 0.2, ink);
  return sheet;
}

/** Undefined when the tables are too wide at this size of type. */
export function tableBlocks(
  part: Part,
  width: number,
  setting: Setting,
  rearrange: Rearrange = (columns) => columns,
): Block[] | undefined {
  const { design } = setting;
  const tests = testsOf([part]);
  const tables: Table[] = [];
  for (const kinds of design.columns) {
    const ofTable = { ...setting, kinds };
    const columns = rearrange(createColumns(tests, ofTable), ofTable);
    const table = createTable(columns, tests, width, design);
    if (!table) return undefined;
    tables.push(table);
  }
  return part.sections.flatMap((section, index) => {
    const table = tables[index % tables.length];
    if (!table) return [];
    const header = table.header();
    const ownHeader = design.headerRow === "section";
    const [first = new Sheet(), ...rest] = section.tests.map((test, position) =>
      table.row(test, position),
    );
    const title = {
      sheet: sectionTitle(section.title, width, setting),
      header: ownHeader ? undefined : header,
    };
    const opening = ownHeader
      ? { sheet: new Sheet().append(header).append(first) }
      : { sheet: first, header };
    const start = design.strandsTitles
      ? [title, opening]
      : [{ ...title, sheet: title.sheet.append(opening.sheet) }];
    const decoy = drawDecoy(section, width, setting);
    return [
      ...start,
      ...rest.map((sheet) => ({ sheet, header })),
      ...(decoy ? [{ sheet: decoy }] : []),
    ];
  });
}

export function stack(blocks: readonly Block[]): Sheet {
  const sheet = new Sheet().append(blocks[0]?.header ?? new Sheet());
  for (const block of blocks) sheet.append(block.sheet);
  return sheet;
}

const GUTTER = 14;

function twoUp(part: Part, width: number, setting: Setting): Block[] | undefined {
  const half = (width - GUTTER) / 2;
  const blocks = tableBlocks(part, half, {
    ...setting,
    design: { ...setting.design, strandsTitles: false },
  });
  if (!blocks) return undefined;
  const middle = Math.ceil(blocks.length / 2);
  const sheet = stack(blocks.slice(0, middle));
  const right = stack(blocks.slice(middle));
  sheet.place(right, half + GUTTER, 0);
  sheet.height = Math.max(sheet.height, right.height);
  return [{ sheet }];
}

/** Joins the blocks of several tables, unless one of them does not fit. */
export function joinBlocks(tables: readonly (Block[] | undefined)[]): Block[] | undefined {
  return tables.every((blocks) => blocks !== undefined) ? tables.flat() : undefined;
}

export const bodyBlocks: Body = (part, width, setting) => {
  const { body, arrangement } = setting.design;
  return (body ?? (arrangement === "two-up" ? twoUp : tableBlocks))(part, width, setting);
};
