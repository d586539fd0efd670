import { distance } from "fastest-levenshtein";
import { groupBy } from "../core/group-by.ts";
import { rotate } from "../documents/geometry.ts";
import type { Pixels } from "../documents/page-pixels.ts";
import { memoise } from "../lab/memoise.ts";
import { catalogueWords, wordsOf } from "./catalogue-words.ts";
import { legibility, type Phrase, pointOn, type Strip, type StripWord, textOf } from "./strip.ts";
import { readStrip } from "./tesseract/read-strip.ts";
import type { TesseractSetup } from "./tesseract/run-tesseract.ts";

const SURE = 0.95;
const SURE_IN_ENGLISH = 0.9;
const CERTAIN = 0.98;
/** What PP-OCR makes of the letters that it lacks. German has few, so most of its words are spared. */
const STAND_INS = { german: /[aouAOUB]|\P{ASCII}/u, any: /[aeiouB]|\P{ASCII}/iu };
/** In font sizes. */
const WORD_MARGIN = 0.25;
const LEAST_CONFIDENCE = 0.6;
const SETTLED = 0.85;
/** Longer phrases are prose, which is not worth the time. */
const LONGEST_NAME = 45;
/** In font sizes: a wrapped name has lines above and below its value. */
const ROW_REACH = 1.6;
const RESULT = /^[<>]?(\d{1,3}|\d{1,6}[.,]\d{1,3})(?![\d.,:])|^(neg|po[sz])/i;

function withoutAccents(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Each word of the catalogue under its plain letters, unless two have the same. */
const spellings = memoise((language: string): ReadonlyMap<string, string> => {
  const alike = [...groupBy([...catalogueWords(language)], withoutAccents)];
  return new Map(alike.flatMap(([plain, [only, another]]) => (another ? [] : [[plain, only]])));
});

/** A sure word that the catalogue has but for its accents needs no second reading. Capitals often have none. */
function withKnownAccents(word: StripWord, language: string): StripWord {
  if (word.confidence < SURE) return word;
  const text = word.text.replace(/(?<!\p{L})(\p{L})(\p{Ll}{3,})(?!\p{L})/gu, (whole, initial) => {
    const known = spellings(language).get(withoutAccents(whole));
    if (!known) return whole;
    return /\p{Lu}/u.test(initial) ? known.charAt(0).toUpperCase() + known.slice(1) : known;
  });
  return { ...word, text };
}

/** Digits and units stay PP-OCR's, which reads them better. */
function isMendable(text: string): boolean {
  return /\p{L}{2}/u.test(text) && !/\d\d|\//.test(text);
}

function isDoubtful({ text, confidence }: StripWord, language: string): boolean {
  if (!isMendable(text)) return false;
  if (wordsOf(text).every((word) => catalogueWords(language).has(word))) return false;
  // PP-OCR knows every English letter, so there only its doubts are worth a second look.
  if (language === "eng") return confidence < SURE_IN_ENGLISH;
  return STAND_INS[language === "deu" && confidence >= CERTAIN ? "german" : "any"].test(text);
}

/** Tesseract's work follows the length, so it gets only the stretch from the first word to the last. */
async function readWords(
  page: Pixels,
  strip: Strip,
  words: readonly StripWord[],
  setup: TesseractSetup,
): Promise<StripWord[]> {
  const margin = WORD_MARGIN * strip.height;
  const start = Math.max(0, Math.min(...words.map(({ from }) => from)) - margin);
  const end = Math.min(strip.width, Math.max(...words.map(({ to }) => to)) + margin);
  const stretch = { ...strip, centre: pointOn(strip, (start + end) / 2), width: end - start };
  const read = await readStrip(page, stretch, setup);
  return read.map((word) => ({ ...word, from: word.from + start, to: word.to + start }));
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

function rivalsOf(word: StripWord, secondReading: readonly StripWord[]): StripWord[] {
  return secondReading.filter(
    ({ from, to }) => (from + to) / 2 > word.from && (from + to) / 2 < word.to,
  );
}

/** Tesseract may mend the spelling of a word. */
function isBetter(rivals: readonly StripWord[], word: StripWord): boolean {
  const text = rivals.map((rival) => rival.text).join("");
  const changes = distance(withoutAccents(text), withoutAccents(word.text));
  const isSure = legibility(rivals) >= (changes === 0 ? 0 : LEAST_CONFIDENCE);
  const keepsDigits =
    text.replace(/\D/g, "") === word.text.replace(/\D|(?<=\p{Ll})[06](?=\p{Ll})/gu, "");
  // Not any sign outside ASCII: Tesseract takes the edge of a neighbour for a quotation mark.
  const isAccentFix = /(?=\p{L})\P{ASCII}/u.test(text) || word.confidence < SURE || changes === 0;
  return isSure && keepsDigits && isAccentFix && changes <= word.text.length / 3;
}

/** PP-OCR's alphabet lacks letters such as ö, ß and ő, so Tesseract reads the names again. */
export async function rereadNames(
  page: Pixels,
  phrases: readonly Phrase[],
  setup: TesseractSetup,
): Promise<Phrase[]> {
  const mended: Phrase[] = [];
  // Words such as "bis" stand in every row, and one sure second reading serves for them all.
  const settled = new Map<string, string>();
  for (const phrase of phrases) {
    const text = textOf(phrase);
    const words = phrase.words.map((word) => withKnownAccents(word, setup.language));
    const isName = text.length <= LONGEST_NAME && /\p{L}{3}/u.test(text);
    const doubtful = words.filter(
      (word) => isName && !settled.has(word.text) && isDoubtful(word, setup.language),
    );
    const second =
      doubtful.length > 0 && leadsRow(phrase, phrases)
        ? await readWords(page, phrase.strip, doubtful, setup)
        : [];
    const read = words.flatMap((word) => {
      if (!doubtful.includes(word)) return { ...word, text: settled.get(word.text) ?? word.text };
      const rivals = rivalsOf(word, second);
      if (!isBetter(rivals, word)) return word;
      if (rivals.length === 1 && legibility(rivals) >= SETTLED)
        settled.set(word.text, textOf({ words: rivals }));
      return rivals;
    });
    mended.push({ strip: phrase.strip, words: read });
  }
  return mended;
}
