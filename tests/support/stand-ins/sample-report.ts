import PDFDocument from "pdfkit";
import type { ModelRequest } from "./wire.ts";

/** What the stand-ins "read" on a page. The same three rows, with values that tell pages apart. */
export function sampleRows(page: number) {
  return [
    { name: "Hemoglobin", value: `13.${page}`, unit: "g/dL", range: "12.0 - 15.5", page },
    { name: "CRP", value: `<0,${page}`, unit: "mg/l", range: "< 5", page },
    { name: "LDL Cholesterol", value: `10${page}`, unit: "mg/dL", range: "< 116", page },
  ];
}

/** Where every OCR stand-in finds the table, and every vision stand-in each row. */
export const SAMPLE_BOX = { x: 0.1, y: 0.25, width: 0.8, height: 0.5 };

/** Value and unit share a cell, and `<` is left bare, as OCR services leave it. */
export function sampleCells(page: number) {
  return sampleRows(page).map(({ name, value, unit, range }) => [name, `${value} ${unit}`, range]);
}

export function sampleHtmlTable(page: number) {
  const rows = sampleCells(page).map((cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`);
  return `<table>${rows.join("")}</table>`;
}

export function samplePipeTable(page: number) {
  const rows = [["Test", "Result", "Range"], ["---", "---", "---"], ...sampleCells(page)];
  return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A real PDF that prints the sample rows. Its `title` makes it a document of its own. */
export async function samplePdf(pageCount = 1, title = "Laboratory report") {
  const pdf = new PDFDocument({ autoFirstPage: false, size: "A5" });
  for (let page = 1; page <= pageCount; page++) {
    pdf.addPage().fontSize(11).text(title, 30, 40);
    [["Test", "Result", "Range"], ...sampleCells(page)].forEach((cells, row) => {
      for (const [column, text] of cells.entries())
        pdf.text(text, 30 + column * 130, 100 + row * 24, { lineBreak: false });
    });
  }
  pdf.end();
  return Buffer.concat(await (pdf as any).toArray());
}

export function countPages(bytes: Buffer) {
  return bytes.toString("latin1").match(/\/Type \/Page\b/g)?.length ?? 1;
}

function answerWithIds(listing: string) {
  const parameters = listing.split("\n").flatMap((line) => {
    const cells = line
      .split(" | ")
      .map((cell) => [...cell.matchAll(/\[(c[\d.]+)\]/g)].map(([, id]) => id!));
    const [name = [], [value, ...unit] = [], range = []] = cells;
    if (cells.length !== 3 || unit.length === 0) return [];
    return [{ name: [name[0]!.split(".")[0]], value: [value], unit, range, flag: [], date: [] }];
  });
  return { dateOrder: "day-first", parameters };
}

/** A model that reads the sample report without fault, in whichever shape it is asked for. */
export function readSampleReport({ schema, system, text }: ModelRequest): any {
  if (system.includes("segmentation mask")) {
    const mask = [
      [100, 250],
      [900, 250],
      [900, 750],
    ];
    return sampleRows(1).map((row) => ({
      ...row,
      label: "row",
      box_2d: [250, 100, 750, 900],
      mask,
    }));
  }
  if (!schema) return `${sampleHtmlTable(1)}\n<page_number>9/22</page_number>`;
  if (schema.properties.dateOrder) return answerWithIds(text);
  const asked = (schema.properties.facts ?? schema.properties.parameters).items.properties;
  const pages = [...text.matchAll(/^(?:=== )?Page (\d+)/gm)].map(([, page]) => Number(page));
  const items = pages.flatMap(sampleRows).map((row) => {
    const known: any = {
      ...row,
      kind: "result",
      text: `${row.name} ${row.value}`,
      box_2d: [250, 100, 750, 900],
      bbox: { x: 10, y: 25, width: 80, height: 50 },
    };
    return Object.fromEntries(Object.keys(asked).map((name) => [name, known[name] ?? null]));
  });
  if (schema.properties.facts) return { facts: items };
  return {
    ...(schema.properties.layout && { layout: "One table.", dates: "None." }),
    ...(schema.properties.reasoning && { reasoning: "One table." }),
    ...(schema.properties.panels && { panels: [] }),
    parameters: items,
  };
}
