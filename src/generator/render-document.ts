import type { ResultRow } from "../lab/result-row.ts";
import type { Damage } from "./capture/severity.ts";
import { writePdf } from "./pdf/write-pdf.ts";
import type { DocumentPlan } from "./plan-documents.ts";
import { type TypesetReport, typeset } from "./typeset.ts";

export interface RenderedDocument {
  /** One PDF, or a photo of each page. */
  readonly files: readonly { readonly extension: string; readonly bytes: Uint8Array }[];
  readonly rows: readonly ResultRow[];
}

async function renderDigital({ pages, setting }: TypesetReport): Promise<RenderedDocument> {
  const bytes = await writePdf(pages, { printOnly: setting.design.printOnly });
  return { files: [{ extension: "pdf", bytes }], rows: pages.flatMap(({ rows }) => rows) };
}

async function renderScan(report: TypesetReport, damage: Damage): Promise<RenderedDocument> {
  const { capturePages } = await import("./capture/capture-pages.ts");
  const { scanPage } = await import("./capture/scan.ts");
  const inColour = report.setting.random("colour scan").chance(0.35);
  const pages = await capturePages(report, damage, (original) => scanPage(original, inColour));
  const bytes = await writePdf(pages.map(({ size, picture }) => ({ size, marks: picture })));
  return { files: [{ extension: "pdf", bytes }], rows: pages.flatMap(({ rows }) => rows) };
}

async function renderPhoto(report: TypesetReport, damage: Damage): Promise<RenderedDocument> {
  const { capturePages } = await import("./capture/capture-pages.ts");
  const { photographPage } = await import("./capture/photo.ts");
  const pages = await capturePages(report, damage, photographPage);
  return {
    files: pages.map(({ picture }) => ({ extension: "jpg", bytes: picture })),
    rows: pages.flatMap(({ rows }) => rows),
  };
}

const RENDERERS = { digital: renderDigital, scan: renderScan, photo: renderPhoto };

export function renderDocument(plan: DocumentPlan): Promise<RenderedDocument> {
  return RENDERERS[plan.kind](typeset(plan), plan.severity);
}
