import { distance } from "fastest-levenshtein";
import { rotate } from "../documents/geometry.ts";
import type { Pixels } from "../documents/page-pixels.ts";
import { catalogueWords, wordsOf } from "./catalogue-words.ts";
import { legibility, type Phrase, type StripWord, textOf } from "./strip.ts";
import { readStrip } from "./tesseract/read-strip.ts";
import type { TesseractSetup } from "./tesseract/run-tesseract.ts";

const LEAST_CONFIDENCE = 0.6;
/** Longer phrases are prose, which is not worth the time. */
const LONGEST_NAME = 45;
/** In font sizes: a wrapped name has lines above and below its value. */
const ROW_REACH = 1.6;
const RESULT = /^[<>]?(\d{1,3}|\d{1,6}[.,]\d{1,3})(?![\d.,:])|^(neg|po[sz])/i;

function withoutAccents(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Whether every word stands in the catalogue just so, accents and all, and so has lost nothing. */
function isSpeltRight(text: string, language: string): boolean {
  return wordsOf(text).every((word) => /^\d+$/.test(word) || catalogueWords(language).has(word));
}

function needsSecondReading(phrase: Phrase, language: string): boolean {
  const text = textOf(phrase);
  if (text.length > LONGEST_NAME || !/\p{L}{3}/u.test(text)) return false;
  if (isSpeltRight(text, language)) return false;
  // PP-OCR knows every English letter, so there only its doubts are worth a second look.
  if (language === "eng") return legibility(phrase.words) < 0.93;
  return /[aeiouB]|\P{ASCII}/iu.test(text) && !/^\S+\/\S{1,3}$/.test(text);
}

/** Names stand before figures or findings. Letterheads and addresses are not worth the time. */
function leadsRow({ strip }: Phrase, phrases: readonly Phrase[]): boolean {
  return phrases.some((other) => {
    const { x, y } = rotate(
      { x: other.strip.centre.x - strip.centre.x, y: other.strip.centre.y - strip.centre.y },
      -strip.angle,
    );
    return (
      x >= 0 &&
      Math.abs(y) < ROW_REACH * strip.height &&
      other.words.some(({ text }) => RESULT.test(text))
    );
  });
}

/** Tesseract may mend the spelling of a word. Digits and units stay PP-OCR's, which reads them better. */
function mend(word: StripWord, secondReading: readonly StripWord[]): readonly StripWord[] {
  if (!/\p{L}{2}/u.test(word.text) || /\d\d|\//.test(word.text)) return [word];
  const rivals = secondReading.filter(
    ({ from, to }) => (from + to) / 2 > word.from && (from + to) / 2 < word.to,
  );
  const text = rivals.map((rival) => rival.text).join("");
  const changes = distance(withoutAccents(text), withoutAccents(word.text));
  const isSure = legibility(rivals) >= (changes === 0 ? 0 : LEAST_CONFIDENCE);
  const keepsDigits =
    text.replace(/\D/g, "") === word.text.replace(/\D|(?<=\p{Ll})[06](?=\p{Ll})/gu, "");
  const isAccentFix = /\P{ASCII}/u.test(text) || word.confidence < 0.95 || changes === 0;
  return isSure && keepsDigits && isAccentFix && changes <= word.text.length / 3 ? rivals : [word];
}

/** PP-OCR's alphabet lacks letters such as ö, ß and ő, so Tesseract reads the names again. */
export async function rereadNames(
  page: Pixels,
  phrases: readonly Phrase[],
  setup: TesseractSetup,
): Promise<Phrase[]> {
  const mended: Phrase[] = [];
  for (const phrase of phrases) {
    const secondReading =
      needsSecondReading(phrase, setup.language) && leadsRow(phrase, phrases)
        ? await readStrip(page, phrase.strip, setup)
        : [];
    mended.push({ ...phrase, words: phrase.words.flatMap((word) => mend(word, secondReading)) });
  }
  return mended;
}
