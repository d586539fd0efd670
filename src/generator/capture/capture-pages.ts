import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DocumentFile } from "../../documents/document-file.ts";
import { pagePixels } from "../../documents/page-pixels.ts";
import type { ResultRow } from "../../lab/result-row.ts";
import { writePdf } from "../pdf/write-pdf.ts";
import type { TypesetReport } from "../typeset.ts";
import type { Capture, Original } from "./capture.ts";
import { faxHeader, throughFax } from "./fax.ts";
import { handlingMarks } from "./handling.ts";
import type { Damage } from "./severity.ts";
import { warpBox } from "./warp.ts";

export interface CapturedPage<Picture> extends Pick<Original, "size"> {
  readonly picture: Picture;
  readonly rows: readonly ResultRow[];
}

/** Prints the report, captures each page, and moves the page's boxes as its pixels moved. */
export async function capturePages<Picture>(
  { pages, setting }: TypesetReport,
  damage: Damage,
  capture: (original: Original) => Promise<Capture<Picture>>,
): Promise<CapturedPage<Picture>[]> {
  const isFax = damage === "fax";
  const severity = isFax ? "light" : damage;
  const bytes = await writePdf(
    pages.map(({ size, marks }, index) => ({
      size,
      marks: [
        ...marks,
        ...handlingMarks(index + 1, severity, setting),
        ...(isFax ? faxHeader(index + 1, setting) : []),
      ],
    })),
  );
  const directory = await mkdtemp(join(tmpdir(), "recbench-print-"));
  try {
    const name = "print.pdf";
    const file: DocumentFile = {
      path: join(directory, name),
      name,
      format: "pdf",
      byteCount: bytes.length,
    };
    await writeFile(file.path, bytes);
    const captured: CapturedPage<Picture>[] = [];
    for (const [index, { size, rows }] of pages.entries()) {
      const original: Original = {
        size,
        severity,
        random: setting.random("capture", index),
        pixels: (pixelSize, channels) => pagePixels({ file, index, size }, pixelSize, channels),
      };
      const { picture, warp } = await capture(isFax ? throughFax(original) : original);
      captured.push({
        size,
        picture,
        rows: rows.map((row) => ({ ...row, bbox: row.bbox && warpBox(row.bbox, warp) })),
      });
    }
    return captured;
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
