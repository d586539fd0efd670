import { groupNeighbours } from "../../../core/group-by.ts";
import { widthOf } from "../../../documents/geometry.ts";
import type { PageWord } from "../../../documents/page-word.ts";
import { isPlain } from "./field.ts";
import { type Line, leadingOf, readLines } from "./line.ts";
import { signsOf } from "./name-signs.ts";

/** In font sizes. */
const [LEADING, SPACE] = [1.6, 0.4];

const isRunning = ({ fields }: Line): boolean => fields.every(({ phrase }) => phrase <= 0);

/** A comma ends an item only after its figure, for names have commas too. */
function itemsOf(words: readonly PageWord[]): PageWord[][] {
  const items: PageWord[][] = [[]];
  words.forEach((word, at) => {
    const item = items.at(-1) ?? [];
    const hasFigure = [...item, word].some(({ text }) => /^[<>]?\d[\d.,]*$/.test(text));
    const isHeading = /:$/.test(word.text) && /^\p{L}?\p{Lu}/u.test(words[at + 1]?.text ?? "");
    const isLast = at === words.length - 1;
    const ends = isLast || isHeading || (hasFigure ? /[;,]$/ : /;$/).test(word.text);
    item.push(ends ? { ...word, text: word.text.replace(/[;,.:]$/, "") } : word);
    if (ends) items.push([]);
  });
  return items;
}

function unfold(paragraph: Line[]): Line[] {
  const { middle = 0, size = 0, cells = [] } = paragraph[0] ?? {};
  const words = paragraph.flatMap(({ fields }) => fields.flatMap((field) => field.words));
  if (!words.some(({ text }) => /[;,]$/.test(text))) return paragraph;
  const reset = itemsOf([...new Set(words)]).flatMap((item, row) => {
    const top = middle + (row * LEADING - 0.5) * size;
    let right = (cells[0]?.left ?? 0) - SPACE * size;
    return item.map((word) => {
      const left = right + SPACE * size;
      right = left + widthOf(word.upright);
      return { ...word, upright: { left, right, top, bottom: top + size } };
    });
  });
  const lines = readLines(reset);
  const results = lines.filter(
    ({ cells: [name, value] }) =>
      signsOf(name?.head.text).isKnown && isPlain(value) && !value?.runsOn,
  );
  return results.length > Math.max(1, lines.length / 4) ? lines : paragraph;
}

/** Sets the results of a paragraph, as a letter has them ("Hb 13.2 g/dl; CRP 4 mg/l"), one to a line. */
export function unfoldLists(lines: readonly Line[]): Line[] {
  const goesOn = (upper: Line, lower: Line): boolean =>
    isRunning(upper) && isRunning(lower) && leadingOf(upper, lower) < LEADING;
  return groupNeighbours(lines, goesOn).flatMap((block) =>
    block.every(isRunning) && block.some(({ cells }) => cells.length > 2) ? unfold(block) : block,
  );
}
