import { resolve } from "node:path";
import type { KeepArea } from "../../core/keep-areas.ts";
import type { MaskedPage } from "./mask-page.ts";

export const STILL_IDENTIFIABLE =
  "Dates and values can still identify a person: a masked export is pseudonymous, not anonymous.";

const STYLE = `
body { margin: 24px; font: 15px system-ui, sans-serif; background: #dfe2e6; color: #111 }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(560px, 100%), 1fr)); gap: 20px }
figure { margin: 0 }
figure div { position: relative; margin-top: 4px }
img { display: block; width: 100% }
span { position: absolute; outline: 2px solid #c4161c }`;

export interface SheetEntry extends Omit<MaskedPage, "png"> {
  readonly maskedId: string;
  readonly page: number;
}

export function contactSheetPath(out: string): string {
  return `${resolve(out)}.contact-sheet.html`;
}

function outline({ x, y, width, height }: KeepArea): string {
  return `<span style="left:${x * 100}%;top:${y * 100}%;width:${width * 100}%;height:${height * 100}%"></span>`;
}

/** It holds only what the export does, and no text of the user's, in case it is sent along. */
export function* contactSheet(entries: readonly SheetEntry[]): Generator<string> {
  yield `<!doctype html><html lang="en"><meta charset="utf-8"><title>Masked pages</title><style>${STYLE}</style>
<h1>Check every page before you share</h1>
<p>This is all that the export shows. Look for names, numbers, stamps and handwriting, above all in the areas marked to keep, which are outlined in red.</p>
<p><strong>${STILL_IDENTIFIABLE}</strong></p><main>\n`;
  for (const { maskedId, page, preview, areas } of entries) {
    const caption = `${maskedId}, page ${page}`;
    const image = `<img alt="${caption}" src="data:image/jpeg;base64,${preview.toString("base64")}">`;
    yield `<figure><figcaption>${caption}</figcaption><div>${image}${areas.map(outline).join("")}</div></figure>\n`;
  }
  yield "</main></html>\n";
}
