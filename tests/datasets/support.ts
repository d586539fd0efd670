import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import PDFDocument from "pdfkit";
import sharp from "sharp";
import type { ImportRequest } from "../../src/datasets/import-request.ts";
import { readTables } from "../../src/datasets/labels/read-tables.ts";
import { planImport } from "../../src/datasets/plan-import.ts";
import { columnLetters } from "../../src/datasets/sources/cell.ts";
import { readSource } from "../../src/datasets/sources/read-source.ts";
import { writeImport } from "../../src/datasets/write-import.ts";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { fieldMappingSchema } from "../../src/providers/custom/field-mapping.ts";
import { openDataset, readLabel } from "../../src/store/dataset.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

/** Reads one file's content as `dataset import` would. */
export function read(
  content: unknown,
  {
    path = "labels.csv",
    mapping = undefined as object | undefined,
    ...conventions
  }: Record<string, any> = {},
) {
  const isRaw = typeof content === "string" || content instanceof Uint8Array;
  const bytes = Buffer.from(isRaw ? (content as string) : JSON.stringify(content));
  const parsed = mapping && fieldMappingSchema.parse(mapping);
  const options = { ...conventions, firstPage: parsed?.firstPage, needs: ["name", "value"] };
  return readTables(readSource(bytes, path, { mapping: parsed }), path, options);
}

export function rowsIn(...args: Parameters<typeof read>) {
  return read(...args).reports.flatMap(({ rows }) => rows);
}

export async function workspaceWith(files: Record<string, unknown>, config = {}) {
  const directory = temporaryDirectory(files);
  const workspace = await openWorkspace(directory, { config });
  const path = (...parts: string[]) => join(directory, ...parts);
  const open = (name = "d") => openDataset(path("datasets", name));
  async function plan(
    file: string,
    { evalId = "recognition", ...request }: Partial<ImportRequest> & { evalId?: string } = {},
  ) {
    const definition = await workspace.registry.getEval(evalId);
    return planImport(workspace, definition, { name: "d", paths: [path(file)], ...request });
  }
  return {
    workspace,
    path,
    open,
    plan,
    text: (name: string) => readFileSync(path(name), "utf8"),
    labels: (name = "d") =>
      Object.fromEntries(open(name).cases.map((each) => [each.id, readLabel(each) as any])),
    import: async (file: string, request: Parameters<typeof plan>[1] & { force?: boolean } = {}) =>
      writeImport(await plan(file, request), request),
  };
}

/** A page for each list of lines, which stand 20 points apart from 100 down. */
export async function pdfOf(...pages: string[][]) {
  const document = new PDFDocument({ autoFirstPage: false });
  for (const lines of pages) {
    document.addPage({ size: [500, 1000] });
    document.text("A synthetic report from an invented laboratory, made for a test", 50, 50);
    for (const [index, line] of lines.entries()) document.text(line, 50, 100 + index * 20);
  }
  document.end();
  const chunks: Buffer[] = [];
  for await (const chunk of document) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}

export function imageOf(grey: number, format: "png" | "jpeg" = "png") {
  const background = { r: grey, g: grey, b: grey };
  return sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .toFormat(format)
    .toBuffer();
}

/** A number's format is a code, or the id of a built-in one. */
type XlsxCell = string | number | [number, string | number];

export function xlsxOf(sheets: Record<string, XlsxCell[][]>, merges: string[] = []) {
  const strings: string[] = [];
  const formats: (string | number)[] = [0];
  const escaped = (text: string) =>
    text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  function cellXml(cell: XlsxCell, at: string) {
    if (typeof cell === "string" && cell.startsWith("="))
      return `<c r="${at}"><f>${cell.slice(1)}</f><v></v></c>`;
    if (typeof cell === "string")
      return cell && `<c r="${at}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    const [number, style] =
      typeof cell === "number" ? [cell, 0] : [cell[0], formats.push(cell[1]) - 1];
    return `<c r="${at}" s="${style}"><v>${number}</v></c>`;
  }
  const each = <Item>(items: Item[], write: (item: Item, index: number) => string) =>
    items.map(write).join("");
  const rowXml = (cells: XlsxCell[], row: number) =>
    `<row r="${row + 1}">${each(cells, (cell, column) => cellXml(cell, columnLetters(column) + (row + 1)))}</row>`;
  const names = Object.keys(sheets);
  const parts = {
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [
        `xl/worksheets/sheet${index}.xml`,
        `<worksheet><sheetData>${each(rows, rowXml)}</sheetData><mergeCells>${each(merges, (range) => `<mergeCell ref="${range}"/>`)}</mergeCells></worksheet>`,
      ]),
    ),
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${each(
      Object.entries({ workbook: "sheet.main", sharedStrings: "sharedStrings", styles: "styles" }),
      ([part, type]) =>
        `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
    )}</Types>`,
    "xl/workbook.xml": `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheets>${each(names, (name, index) => `<sheet name="${name}" r:id="r${index}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each(names, (_, index) => `<Relationship Id="r${index}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet${index}.xml"/>`)}</Relationships>`,
    "xl/sharedStrings.xml": `<sst>${each(strings, (text) => `<si><t>${escaped(text)}</t></si>`)}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${each(formats, (code, index) =>
      typeof code === "string"
        ? `<numFmt numFmtId="${164 + index}" formatCode="${escaped(code)}"/>`
        : "",
    )}</numFmts><cellXfs>${each(formats, (code, index) => `<xf numFmtId="${typeof code === "string" ? 164 + index : code}"/>`)}</cellXfs></styleSheet>`,
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}
