import { htmlToLines } from "./html-lines.ts";
import { latexToText } from "./plain-notation.ts";

const UNESCAPED_PIPE = /(?<!\\)\|/;

const BRACKETED = /\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]/g;

/** Markdown escapes printed brackets in the same way, as in `\(calc\)` and `\[H\]`. */
const LOOKS_LIKE_FORMULA = /^ .* $|^[<>]|[\^{]|\\[a-zA-Z%,;]/;

/** Only marks that pair up are markup: the stars of `L**` and `10*9/L` are printed. */
function stripMarkup(text: string): string {
  return text
    .replace(/!\[[^[\]]*\]\([^()]*\)/g, "")
    .replace(BRACKETED, (whole, inline?: string, display = "") => {
      const latex = inline ?? display;
      return LOOKS_LIKE_FORMULA.test(latex) ? latexToText(latex).trim() : whole;
    })
    .replace(/\$\$?([^$]+)\$\$?/g, (whole, latex: string) =>
      /^[\d.,]+[ -]+$|^[\d.,]+ [\p{L} ]+$/u.test(latex) ? whole : latexToText(latex),
    )
    .replace(/(?<![\p{L}\d*])\*\*([^*\s][^*]*)\*\*/gu, "$1")
    .replace(/\\([*_|<>#[\]().+%-])/g, "$1");
}

function pipeCells(line: string): string[] {
  const cells = line.split(UNESCAPED_PIPE);
  return cells.slice(cells[0] === "" ? 1 : 0, cells.at(-1) === "" ? -1 : undefined);
}

function lineToHtml(line: string): string {
  if (line.startsWith("```")) return "";
  if (!UNESCAPED_PIPE.test(line)) return `<p>${stripMarkup(line.replace(/^#{1,6} /, ""))}</p>`;
  const cells = pipeCells(line);
  if (cells.every((cell) => /^:?-+:?$/.test(cell.trim()))) return "";
  return `<tr>${cells.map((cell) => `<td>${stripMarkup(cell)}</td>`).join("")}</tr>`;
}

/** The text of an OCR's markdown as lines of cells. Its tables may be HTML or pipes. */
export function markdownToLines(markdown: string): string[][] {
  let isInTable = false;
  const html = markdown.split(/\r\n?|\n/).map((line) => {
    const lowered = line.toLowerCase();
    const opens = lowered.lastIndexOf("<table");
    const isHtml = isInTable || opens >= 0;
    isInTable = isHtml && lowered.lastIndexOf("</table") <= opens;
    return isHtml ? stripMarkup(line) : lineToHtml(line.trim());
  });
  return htmlToLines(html.join("\n"));
}
