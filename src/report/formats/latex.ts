import { WIDEST_COLUMN, widthOfColumn } from "./fit-page.ts";
import { oneLine } from "./plain-text.ts";
import type { Table } from "./table.ts";

const COMMANDS: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a row, these would be read as part of the line break before it.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "–": "--",
  "≥": "$\\geq$",
  "≤": "$\\leq$",
  "≈": "$\\approx$",
  "±": "$\\pm$",
  "×": "$\\times$",
  µ: "$\\mu$",
  μ: "$\\mu$",
};

export function escapeLatex(text: string): string {
  return oneLine(text).replace(
    /[&%$#_{}\\~^<>|[\]*–≥≤≈±×µμ]/g,
    (character) => COMMANDS[character] ?? `\\${character}`,
  );
}

/** Addresses, options and model ids have no spaces at which a line could end. */
function breakable(text: string): string {
  return oneLine(text)
    .split(/(?<=[/:,=_])(?=\S)/)
    .map(escapeLatex)
    .join("\\allowbreak{}");
}

function renderLatexTable(table: Table): string {
  const { title, columns, rows, notes = [] } = table;
  const isWrapped = columns.map((_, index) => widthOfColumn(table, index) > WIDEST_COLUMN);
  const cell = (text: string, index: number): string =>
    isWrapped[index]
      ? `\\parbox[t]{${WIDEST_COLUMN / 2}em}{\\raggedright ${breakable(text)}\\strut}`
      : escapeLatex(text);
  const line = (cells: readonly string[]): string => `    ${cells.map(cell).join(" & ")} \\\\`;
  return [
    "\\begin{table*}[htbp]",
    "  \\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}",
    `  \\caption{${breakable([`${title}.`, ...notes].join(" "))}}`,
    "  \\begin{adjustbox}{max width=\\linewidth}",
    `  \\begin{tabular}{${columns.map(({ isNumeric }) => (isNumeric ? "r" : "l")).join("")}}`,
    "    \\toprule",
    line(columns.map(({ header }) => header)),
    "    \\midrule",
    ...rows.map(line),
    "    \\bottomrule",
    "  \\end{tabular}",
    "  \\end{adjustbox}",
    "\\end{table*}",
  ].join("\n");
}

/** A fragment to `\input`. */
export function renderLatex(remarks: readonly string[], tables: readonly Table[]): string {
  const comments = ["Needs the packages booktabs and adjustbox.", ...remarks.map(escapeLatex)];
  const parts = [
    comments.map((comment) => `% ${comment}`).join("\n"),
    ...tables.filter(({ rows }) => rows.length > 0).map(renderLatexTable),
  ];
  return `${parts.join("\n\n")}\n`;
}
