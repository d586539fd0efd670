import type { Pixels } from "../documents/page-pixels.ts";
import { unitReadings } from "../lab/read-unit.ts";
import { catalogueWords, latinShare, wordsOf } from "./catalogue-words.ts";
import { cyrillicUnit } from "./cyrillic-units.ts";
import { CYRILLIC, countOf, isWrittenIn, joinWords, type Script, scriptOf } from "./scripts.ts";
import { legibility, lengthOf, type Phrase, type StripWord, textOf } from "./strip.ts";
import { readStrip } from "./tesseract/read-strip.ts";
import type { TesseractSetup } from "./tesseract/run-tesseract.ts";

/** Steps of confidence. */
const [FAINT, PLAUSIBLE, LIKELY, SURE, CERTAIN] = [0.3, 0.5, 0.8, 0.95, 0.97];
const CLEARLY_LATIN = 0.7;
/** What ends in a slash is a unit whose last letter PP-OCR left out. */
const FIGURES = /^[^\p{L}]*\d[^\p{L}]*(?<!\/)$/u;
const NUMBER = /\d+(?:[.,]\d+)*/g;
/** Tesseract has no signs for a power of ten. */
const POWER = /^[x×*]?10\S{1,3}\//;

/** The same piece of print as each engine read it. They may not agree on where words end. */
interface Rivals {
  readonly paddle: StripWord[];
  readonly tesseract: StripWord[];
}

function holdsMiddleOf({ from, to }: StripWord, other: StripWord): boolean {
  const middle = (other.from + other.to) / 2;
  return middle > from && middle < to;
}

function pairUp(paddle: readonly StripWord[], tesseract: readonly StripWord[]): Rivals[] {
  const groups: StripWord[][] = [];
  for (const word of [...paddle, ...tesseract].sort((first, second) => first.from - second.from)) {
    const last = groups.at(-1);
    if (last?.some((other) => holdsMiddleOf(other, word) || holdsMiddleOf(word, other)))
      last.push(word);
    else groups.push([word]);
  }
  return groups.map((group) => ({
    paddle: paddle.filter((word) => group.includes(word)),
    tesseract: tesseract.filter((word) => group.includes(word)),
  }));
}

function isKnown(text: string, language: string): boolean {
  const words = wordsOf(text).filter((word) => /\p{L}/u.test(word));
  if (words.length === 0) return false;
  return words.every((word) => catalogueWords(language).has(word)) || unitReadings(text).length > 0;
}

/** Tesseract's words, with the numbers in them as PP-OCR read them. */
function withPaddleNumbers({ paddle, tesseract }: Rivals): StripWord[] {
  const own = textOf({ words: paddle });
  const power = POWER.exec(own)?.[0];
  const numbers = own.match(NUMBER) ?? [];
  const isAligned = numbers.length === textOf({ words: tesseract }).match(NUMBER)?.length;
  const mend = (text: string): string => {
    if (power) return text.replace(/^[^/]*\//, power);
    return isAligned ? text.replace(NUMBER, (number) => numbers.shift() ?? number) : text;
  };
  return tesseract.map((word) => ({ ...word, text: mend(word.text) }));
}

/** Abbreviations, units and flags are often printed in Latin letters, which Tesseract's data lacks. */
function isLatin({ paddle, tesseract }: Rivals): boolean {
  const text = textOf({ words: paddle });
  if (text.endsWith("/")) return false;
  if (isKnown(text, "eng")) return legibility(paddle) > LIKELY;
  if (legibility(paddle) < CERTAIN) return false;
  return latinShare(text) > CLEARLY_LATIN || legibility(tesseract) < PLAUSIBLE;
}

function choose(rivals: Rivals, language: string): readonly StripWord[] {
  const { paddle, tesseract } = rivals;
  const [first, second] = [textOf({ words: paddle }), textOf({ words: tesseract })];
  const [start, end] = [paddle[0], paddle.at(-1)];
  // A figure that only Tesseract sees is a speck or a rule.
  if (!start || !end)
    return /\p{L}/u.test(second) && legibility(tesseract) > FAINT ? tesseract : [];
  if (tesseract.length === 0) return legibility(paddle) > PLAUSIBLE ? paddle : [];
  if (!/\p{L}/u.test(first + second)) return paddle;
  if (FIGURES.test(first)) {
    const isWord = /\p{L}{2}/u.test(second) && legibility(tesseract) > PLAUSIBLE;
    // PP-OCR may be sure of the "06" that it sees in "общий", and leave out the rest.
    const isLonger = countOf(second, /\p{L}/gu) > first.length && legibility(tesseract) > LIKELY;
    if (!isLonger && (legibility(paddle) >= SURE || !isWord)) return paddle;
  }
  const unit = scriptOf(language) === CYRILLIC && cyrillicUnit(first, second);
  if (unit) return [{ ...start, text: unit, to: end.to }];
  // A capital alone may be Latin, as in the name of a vitamin.
  const isOwn = !/^\p{Lu}$/u.test(second) && isKnown(second, language);
  return !isOwn && isLatin(rivals) ? paddle : withPaddleNumbers(rivals);
}

function isSettled(phrase: Phrase, script: Script): boolean {
  const text = textOf(phrase);
  // So few signs for the strip's length mean that letters were left out.
  if (text.length < lengthOf([phrase]) - 1) return false;
  // A recogniser of the user's own may know the script.
  return legibility(phrase.words) >= SURE && (FIGURES.test(text) || isWrittenIn(text, script));
}

/** For a script that PP-OCR does not know: names and units are Tesseract's, and figures stay PP-OCR's. */
export async function rereadInScript(
  page: Pixels,
  phrases: readonly Phrase[],
  script: Script,
  setup: TesseractSetup,
): Promise<Phrase[]> {
  const read: Phrase[] = [];
  for (const phrase of phrases) {
    if (isSettled(phrase, script)) {
      read.push(phrase);
      continue;
    }
    const second = joinWords(await readStrip(page, phrase.strip, setup), script);
    const words = pairUp(phrase.words, second).flatMap((rivals) => choose(rivals, setup.language));
    if (words.length > 0) read.push({ strip: phrase.strip, words });
  }
  return read;
}
