import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitWords } from "../../src/evals/recognition/strategies/ocr-ids/split-words.ts";
import { htmlToLines } from "../../src/providers/ocr/html-lines.ts";
import { markdownToLines } from "../../src/providers/ocr/markdown-lines.ts";

describe("HTML", () => {
  test.each([
    ["<td><0,5</td><td>&lt; 5</td><td><LOD</td>", [["<0,5", "< 5", "<LOD"]]],
    ["<td>10<sup>9</sup>/l</td><td>B<sub>12</sub></td>", [["10⁹/l", "B12"]]],
    ["<td><math>\\times 10^{3}/\\mu \\text{L}</math></td>", [["× 10³/µL"]]],
    ["<td>Vitamin<br>D</td><td><b>5</b>.1</td>", [["Vitamin D", "5.1"]]],
    ["<p>one<br/>two</p><ul><li>three<li>four</ul>", [["one"], ["two"], ["three"], ["four"]]],
    ["<tr><td>a<td>b<tr><td>c", [["a", "b"], ["c"]]],
    ['<tr><th colspan="2">a</th><th>b</th></tr>', [["a", "", "b"]]],
    [
      "<tr><td rowspan=2>a</td><td>b</td></tr><tr><td>c</td></tr><tr><td>d</td></tr>",
      [["a", "b"], ["", "c"], ["d"]],
    ],
    ["<img>A logo</img><watermark>COPY</watermark><p>text</p>", [["text"]]],
  ])("%s", (html, lines) => {
    expect(htmlToLines(html)).toEqual(lines);
  });
});

describe("markdown", () => {
  test.each([
    [
      "# Blood\n| **Hb** | 9 L** | 10*9/L |\n|:--|--:|---|\n| a \\| b | | <5 |",
      [["Blood"], ["Hb", "9 L**", "10*9/L"], ["a | b", "", "<5"]],
    ],
    ["WBC | 5.1 | $10^9/\\mathrm{L}$ | $\\leq 10$", [["WBC", "5.1", "10⁹/L", "≤ 10"]]],
    [
      "<table>\n<tr>\n<td>a|b</td>\n<td>c</td>\n</tr>\n</table>\n| d | e |",
      [
        ["a|b", "c"],
        ["d", "e"],
      ],
    ],
    ["![img-0.jpeg](img-0.jpeg)\r\n- 5.3", [["- 5.3"]]],
    ["| Nitrite | - |", [["Nitrite", "-"]]],
  ])("%j", (markdown, lines) => {
    expect(markdownToLines(markdown)).toEqual(lines);
  });
});

const cellText = fc.stringMatching(/^[<>]?[0-9äµ][0-9a-zA-Zäµ/%,.]{0,8}$/);
const table = fc.array(fc.array(cellText, { minLength: 2, maxLength: 6 }), { maxLength: 6 });
const PIECES =
  "<table> </table> <tr> <td> </td> <td\tcolspan=99\trowspan=99> <sup> <math> <b> <img> < > | \\ \n $ ** ![ ]( ^{ & &# 1 . a -".split(
    " ",
  );

test("any table reads back, as HTML or with pipes", () => {
  fc.assert(
    fc.property(table, (rows) => {
      const html = `<table>${rows.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("")}</table>`;
      expect(htmlToLines(html)).toEqual(rows);
      expect(markdownToLines(html)).toEqual(rows);
      expect(markdownToLines(rows.map((row) => `| ${row.join(" | ")} |`).join("\n"))).toEqual(rows);
    }),
  );
});

test("any jumble of markup gives lines that hold some text", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: "max" }), (pieces) => {
      const lines = [...htmlToLines(pieces.join("")), ...markdownToLines(pieces.join(""))];
      expect(lines.filter((cells) => !cells.some(Boolean))).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});

test("the words of a cell are all of its text, in order", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: "grapheme" })), (text) => {
      const words = splitWords(text).map(({ start, end }) => text.slice(start, end));
      expect(words.join("")).toBe(text.replace(/\s/g, ""));
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ["13.5g/dL H", "13.5 g/dL H"],
  ["+5,3↑", "+ 5,3 ↑"],
  ["12.0-15.5mg/l", "12.0-15.5 mg/l"],
  ["WBC(10*9/L)....4", "WBC ( 10*9/L ) .... 4"],
  ["1:160 <0.5L**", "1:160 <0.5 L**"],
])("%s splits into %s", (text, words) => {
  expect(splitWords(text).map(({ start, end }) => text.slice(start, end))).toEqual(
    words.split(" "),
  );
});

// No clock is read: at this length quadratic work would run far past the suite's own limit.
test("a long run of any one piece is read in linear time", () => {
  for (const piece of [...PIECES, "$1", "<td>a", "**a", " "]) {
    const text = piece.repeat(300_000 / piece.length);
    const cells = markdownToLines(text).flat().length + htmlToLines(text).flat().length;
    expect(cells + splitWords(text).length).toBeLessThanOrEqual(3 * text.length);
  }
});

test.each([
  [String.raw`\( 10^{9}/\mathrm{l} \)`, "10⁹/l"],
  [String.raw`\(\mu\mathrm{mol}/\mathrm{l}\)`, "µmol/l"],
  [String.raw`\[ \leq 5 \]`, "≤ 5"],
  [String.raw`\(<0.5\)`, "<0.5"],
  [String.raw`\( 4.1 \) to \( 5.2 \)`, "4.1 to 5.2"],
  [String.raw`LDL \(calc\) \[H\]`, "LDL (calc) [H]"],
])("%s reads %s, in text and in both kinds of table", (written, shown) => {
  for (const markdown of [
    written,
    `| ${written} |`,
    `<table><tr><td>${written}</td></tr></table>`,
  ]) {
    expect(markdownToLines(markdown)).toEqual([[shown]]);
  }
});
