import { boxFromEdges, type Edges, type Size } from "../../core/box.ts";
import { groupBy } from "../../core/group-by.ts";
import { cornersOf, edgesAround, heightOf, median, rotate } from "../geometry.ts";
import type { PageWord } from "../page-word.ts";
import type { Glyph } from "./read-glyphs.ts";

/** All in font sizes. */
const ASCENT = 0.85;
const DESCENT = 0.2;
const WIDEST_LETTER_GAP = 0.15;
const DEEPEST_OVERLAP = 0.4;

/** How often one word can stand on a line. */
const MOST_TWINS = 50;

const PLAIN = "0123456789+-()abcd";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈ";

const QUARTER_TURN = Math.PI / 2;
const ANGLE_TOLERANCE = 0.1;

/** Letters on one baseline, in the upright frame. */
interface Run {
  text: string;
  left: number;
  right: number;
  readonly baseline: number;
  readonly size: number;
}

function angleBetween(first: number, second: number): number {
  return Math.atan2(Math.sin(first - second), Math.cos(first - second));
}

export function mainDirection(glyphs: readonly Glyph[]): number {
  const offsetsFrom = (turn: number): number[] =>
    glyphs
      .map((glyph) => angleBetween(glyph.style.angle, turn))
      .filter((offset) => Math.abs(offset) < ANGLE_TOLERANCE);
  const best = [0, 1, 2, 3]
    .map((turns) => ({ turn: turns * QUARTER_TURN, offsets: offsetsFrom(turns * QUARTER_TURN) }))
    .reduce((first, second) => (second.offsets.length > first.offsets.length ? second : first));
  return best.turn + median(best.offsets);
}

function toRun(glyph: Glyph, direction: number): Run {
  const cell = edgesAround(glyph.corners.map((corner) => rotate(corner, -direction)));
  const origin = rotate(glyph.origin, -direction);
  // Bitmap fonts state a nominal size that has nothing to do with what is drawn.
  const size = heightOf(cell) > 3 * glyph.style.size ? heightOf(cell) : glyph.style.size;
  return { text: glyph.text, left: origin.x, right: cell.right, baseline: origin.y, size };
}

function continues(run: Run, next: Run): boolean {
  const gap = (next.left - run.right) / run.size;
  const isLigature = next.left >= run.left && Math.abs(next.right - run.right) < 0.01;
  return (
    Math.abs(next.baseline - run.baseline) < 0.15 * run.size &&
    gap < WIDEST_LETTER_GAP &&
    (gap > -DEEPEST_OVERLAP || isLigature)
  );
}

/** Exponents and footnote marks, which would otherwise turn 10⁹ into 109 and 1.0¹ into 1.01. */
function isRaisedAfter(run: Run, next: Run): boolean {
  const rise = (run.baseline - next.baseline) / run.size;
  const gap = (next.left - run.right) / run.size;
  return (
    next.size < 0.95 * run.size && rise > 0.08 && rise < 0.7 && Math.abs(gap) < DEEPEST_OVERLAP
  );
}

function raise(text: string): string {
  return [...text].map((letter) => RAISED[PLAIN.indexOf(letter)] ?? letter).join("");
}

function joinRuns(runs: readonly Run[]): Run[] {
  const joined: Run[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    const isRaised = last !== undefined && isRaisedAfter(last, run);
    if (last && last.text.at(-1) !== " " && (isRaised || continues(last, run))) {
      last.text += isRaised ? raise(run.text) : run.text;
      if (run.text.trim()) last.right = Math.max(last.right, run.right);
    } else if (run.text.trim()) {
      joined.push({ ...run });
    }
  }
  return joined;
}

/** A word that is drawn again a little to the side is still one word. */
function withoutShadows(runs: readonly Run[]): Run[] {
  const shadows = new Set<Run>();
  for (const twins of groupBy(runs, ({ text }) => text.trim()).values()) {
    for (const [index, run] of twins.entries()) {
      const isShadow = (other: Run): boolean =>
        Math.abs(other.baseline - run.baseline) < DEEPEST_OVERLAP * run.size &&
        Math.abs(other.left - run.left) < Math.min(run.size, run.right - run.left) / 2;
      if (twins.slice(Math.max(0, index - MOST_TWINS), index).some(isShadow)) shadows.add(run);
    }
  }
  return runs.filter((run) => !shadows.has(run));
}

function edgesOf({ left, right, baseline, size }: Run): Edges {
  return { left, right, top: baseline - ASCENT * size, bottom: baseline + DESCENT * size };
}

/** Leaves out barcodes, and text that runs across the rest: watermarks and notes in the margin. */
export function glyphsToWords(glyphs: readonly Glyph[], page: Size): PageWord[] {
  const direction = mainDirection(glyphs);
  const letters = glyphs
    .filter(({ style }) => !style.isBarcode && style.size > 0)
    .filter(({ style }) => Math.abs(angleBetween(style.angle, direction)) < ANGLE_TOLERANCE)
    .map((glyph) => toRun(glyph, direction));
  // The file's order keeps overprinted texts apart; the page's order then mends words drawn in pieces.
  const pieces = joinRuns(letters).sort(
    (first, second) =>
      Math.round(first.baseline) - Math.round(second.baseline) || first.left - second.left,
  );
  return withoutShadows(joinRuns(pieces))
    .map((run) => {
      const upright = edgesOf(run);
      const displayed = edgesAround(cornersOf(upright).map((corner) => rotate(corner, direction)));
      return { text: spellOut(run.text), box: boxFromEdges(displayed, page), upright };
    })
    .filter(({ box }) => box.width > 0 && box.height > 0);
}

function spellOut(text: string): string {
  return text
    .trim()
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .normalize("NFC");
}
