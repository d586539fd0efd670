import { latinShare } from "./catalogue-words.ts";
import { countOf } from "./scripts.ts";
import { legibility, lengthOf, type Phrase, textOf } from "./strip.ts";

/** Why most of a page's words could not be read. */
export type Illegibility = "script" | "blur";

const SURE = 0.95;
/** In the strip's heights. Anything shorter may be a flag or a speck. */
const SHORTEST_TEXT = 2.25;
/** Latin print has about 2 letters to a height. */
const FEWEST_LETTERS = 0.8;
const FEWEST_UNREAD = 3;
const FEWEST_FIGURES = 3;
/** Shares of the text's length. Beside flawless figures, less unread text is enough, as in a bilingual report. */
const MOSTLY = 0.55;
const PARTLY = 0.35;
/** Figures are alike in every script, so they tell how sharp the picture is. */
const SHARP_FIGURES = 0.86;
const FLAWLESS_FIGURES = 0.98;
const SURE_LOOK_ALIKES = 0.75;
const LATIN_LIKE = 0.5;
const HARDLY_LATIN = 0.35;
/** Most Greek capitals look Latin, and PP-OCR is sure of them. The others give the word away. */
const GREEK_CAPITALS = /[A-Z][ΓΔΘΛΞΠΣΦΨΩ∑^]|[ΓΔΘΛΞΠΣΦΨΩ∑^][A-Z]/;

export interface PhraseReading {
  readonly phrases: readonly Phrase[];
  /** A Tesseract code. */
  readonly language: string;
  readonly illegible?: Illegibility | undefined;
}

interface UnreadPrint<Found extends Phrase> {
  readonly cause: Illegibility;
  readonly phrases: readonly Found[];
}

/** Neither a figure nor a unit. Round letters, such as Georgian's, are read as digits among letters. */
function isText(phrase: Phrase): boolean {
  const text = textOf(phrase);
  const isFigure = countOf(text, /\d/g) > text.length / 3 && !/\d\p{L}+\d/u.test(text);
  return !isFigure && !text.includes("/") && lengthOf([phrase]) > SHORTEST_TEXT;
}

/** An unknown letter is either left out, or doubtfully taken for one that makes no Latin word. */
function isUnread(phrase: Phrase): boolean {
  const text = textOf(phrase);
  if (text.length < FEWEST_LETTERS * lengthOf([phrase]) || GREEK_CAPITALS.test(text)) return true;
  return legibility(phrase.words) < SURE && latinShare(text) < LATIN_LIKE;
}

/** Blur makes letters doubtful. Another script's look-alikes are fairly sure, and still make no words. */
function isConfidentGibberish(phrases: readonly Phrase[]): boolean {
  const isSure = legibility(phrases.flatMap(({ words }) => words)) >= SURE_LOOK_ALIKES;
  return isSure && latinShare(phrases.map(textOf).join(" ")) < HARDLY_LATIN;
}

/** What a reader of Latin letters made no sense of, if that is much of the page. */
export function findUnreadPrint<Found extends Phrase>(
  all: readonly Found[],
): UnreadPrint<Found> | undefined {
  const texts = all.filter(isText);
  const phrases = texts.filter(isUnread);
  const figures = all.flatMap(({ words }) => words).filter(({ text }) => /^[\d.,]{3,}$/.test(text));
  const sharpness = legibility(figures);
  const tolerated = (sharpness >= FLAWLESS_FIGURES ? PARTLY : MOSTLY) * lengthOf(texts);
  if (phrases.length < FEWEST_UNREAD || lengthOf(phrases) < tolerated) return undefined;
  const isScript =
    figures.length >= FEWEST_FIGURES ? sharpness >= SHARP_FIGURES : isConfidentGibberish(all);
  return { cause: isScript ? "script" : "blur", phrases };
}
