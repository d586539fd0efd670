import { boxFromEdges } from "../../core/box.ts";
import type { ResultRow } from "../../lab/result-row.ts";
import type { PdfPage } from "../pdf/write-pdf.ts";
import { bodyBlocks, stack } from "./body.ts";
import type { Block, Design, Setting } from "./design.ts";
import {
  drawFooter,
  drawHiddenText,
  drawNotes,
  drawSignOff,
  drawWatermark,
  FOOTER_HEIGHT,
  SIGN_OFF_HEIGHT,
} from "./furniture.ts";
import { drawLetterhead } from "./letterhead.ts";
import { drawPatientBlock, drawPatientLine } from "./patient-block.ts";
import type { Sheet } from "./sheet.ts";

export interface ComposedPage extends PdfPage {
  readonly rows: readonly ResultRow[];
}

/** A page before its number is known. */
interface Draft {
  readonly sheet: Sheet;
  readonly printsDate: boolean;
}

const PROSE_SHARE = 0.25;
const PROSE_GAP = 16;
const SMALLEST_TYPE = 4;

function textWidth({ paper, margin }: Design): number {
  return paper.width - 2 * margin;
}

function tableWidth(design: Design): number {
  const width = textWidth(design);
  return design.arrangement === "beside-prose" ? width * (1 - PROSE_SHARE) - PROSE_GAP : width;
}

function startPage(date: string, printsDate: boolean, setting: Setting): Draft {
  const { design } = setting;
  const width = textWidth(design);
  const patient = printsDate
    ? drawPatientBlock(date, width, setting)
    : drawPatientLine(width, setting);
  const sheet = drawLetterhead(setting).append(patient, design.margin);
  if (design.arrangement === "beside-prose") {
    const left = design.margin + tableWidth(design) + PROSE_GAP;
    sheet.place(drawNotes(width * PROSE_SHARE, setting), left, sheet.height);
  }
  return { sheet, printsDate };
}

function countFitting(blocks: readonly Block[], room: number): number {
  let height = blocks[0]?.header?.height ?? 0;
  const tooLow = blocks.findIndex((block, index) => {
    height += block.sheet.height;
    return height + (index === blocks.length - 1 ? SIGN_OFF_HEIGHT : 0) > room;
  });
  return tooLow === -1 ? blocks.length : tooLow;
}

/** Each part starts a page. Undefined when something does not fit. */
function paginate(setting: Setting, onePageEach: boolean): Draft[] | undefined {
  const { design, report } = setting;
  const drafts: Draft[] = [];
  for (const part of report.parts) {
    let blocks = bodyBlocks(part, tableWidth(design), setting);
    if (!blocks) return undefined;
    for (let opensPart = true; blocks.length > 0; opensPart = false) {
      const draft = startPage(part.date, opensPart || design.repeatsPatient, setting);
      const count = countFitting(blocks, design.paper.height - FOOTER_HEIGHT - draft.sheet.height);
      if (count < (onePageEach ? blocks.length : 1)) return undefined;
      draft.sheet.append(stack(blocks.slice(0, count)), design.margin);
      drafts.push(draft);
      blocks = blocks.slice(count);
    }
  }
  drafts.at(-1)?.sheet.append(drawSignOff(tableWidth(design), setting), design.margin);
  if (design.notesPage && !onePageEach) {
    const draft = startPage("", false, setting);
    draft.sheet.append(drawNotes(textWidth(design), setting), design.margin);
    drafts.push(draft);
  }
  return drafts;
}

function finishPage(draft: Draft, page: number, pages: number, setting: Setting): ComposedPage {
  const { design } = setting;
  const { sheet } = draft;
  if (design.watermark) sheet.place(drawWatermark(setting), 0, 0);
  if (design.hiddenText) sheet.place(drawHiddenText(setting), 0, 0);
  sheet.place(drawFooter(page, pages, setting), 0, 0);
  const dated = draft.printsDate || design.extraResults === "earlier-dates";
  const rows = [...sheet.resultEdges()].map(([result, edges]) => ({
    ...result,
    date: dated ? result.date : null,
    page,
    bbox: boxFromEdges(edges, design.paper),
  }));
  return { size: design.paper, marks: sheet.marks, rows };
}

/** Tightens the spacing and the type together, and gives up extra lines once the type is small. */
function tighten(design: Design): Design {
  const tighter = {
    ...design,
    fontSize: design.fontSize - 0.25,
    padding: Math.max(0.1, design.padding * 0.85),
  };
  return tighter.fontSize < 7
    ? { ...tighter, methodLines: false, tiers: false, decoys: 0 }
    : tighter;
}

/** Lays a report out. With `onePageEach`, every part takes exactly one page. */
export function compose(setting: Setting, onePageEach: boolean): ComposedPage[] {
  for (let { design } = setting; design.fontSize >= SMALLEST_TYPE; design = tighten(design)) {
    const attempt = { ...setting, design };
    const drafts = paginate(attempt, onePageEach);
    if (drafts)
      return drafts.map((draft, index) => finishPage(draft, index + 1, drafts.length, attempt));
  }
  throw new RangeError("The report does not fit its pages in legible type.");
}
