import type Tesseract from "tesseract.js";
import { groupNeighbours } from "../../core/group-by.ts";
import { median } from "../../documents/geometry.ts";
import { type Pixels, toSharp } from "../../documents/page-pixels.ts";
import { level, type TurnedImage, toGrey } from "../grey-image.ts";
import { detectLanguage } from "../languages.ts";
import type { ModelFiles } from "../model-files.ts";
import { joinWords, scriptOf } from "../scripts.ts";
import { legibility, type Phrase, textOf } from "../strip.ts";
import { findUnreadPrint, type PhraseReading } from "../unread-print.ts";
import { estimateSkew } from "./estimate-skew.ts";
import { runTesseract, type TesseractSetup } from "./run-tesseract.ts";
import { tryLanguages } from "./try-languages.ts";

const QUARTER_TURNS = [0, 2, 1, 3];
const CLEARLY_UPRIGHT = 0.7;
const ENOUGH_WORDS = 8;
/** The share of the page's height that is read to learn its orientation and language. */
const SAMPLE_SHARE = 0.25;
const SAMPLE_LANGUAGE = "eng";
/** Tesseract doubts another script's look-alikes far more than strange Latin words, such as Vietnamese. */
const LIKELY_LATIN = 0.5;

interface Orientation extends TurnedImage {
  readonly angle: number;
}

function toPhrases(line: Tesseract.Line, { angle, toOriginal }: Orientation): Phrase[] {
  // Table rules come out as bars and underscores.
  const words = line.words.filter((word) => /[^|_\s]/.test(word.text));
  const height = 1.3 * median(words.map(({ bbox }) => bbox.y1 - bbox.y0));
  const { x0, y0, x1, y1 } = line.baseline;
  const slope = (y1 - y0) / (x1 - x0 || 1);
  // A line much taller than it is long is Tesseract's own reading of sideways text.
  if (Math.abs(slope) > 0.3 || line.bbox.y1 - line.bbox.y0 > 3 * (line.bbox.x1 - line.bbox.x0))
    return [];
  const groups = groupNeighbours(
    words,
    ({ bbox: one }, { bbox: next }) => Math.max(next.x0 - one.x1, one.x0 - next.x1) < height,
  );
  return groups.map((group) => {
    const left = Math.min(...group.map(({ bbox }) => bbox.x0));
    const right = Math.max(...group.map(({ bbox }) => bbox.x1));
    const x = (left + right) / 2;
    const centre = toOriginal({ x, y: y0 + (x - x0) * slope - 0.3 * height });
    return {
      strip: { centre, angle: angle + Math.atan(slope), width: right - left, height },
      words: group.map(({ text, bbox, confidence }) => ({
        text: text.replace(/^[|_]+|[|_]$/g, ""),
        from: bbox.x0 - left,
        to: bbox.x1 - left,
        confidence: confidence / 100,
      })),
    };
  });
}

async function readPhrases(orientation: Orientation, setup: TesseractSetup): Promise<Phrase[]> {
  const lines = await runTesseract(orientation.image, "page", setup);
  const script = scriptOf(setup.language);
  return lines
    .flatMap((line) => toPhrases(line, orientation))
    .map((phrase) => (script ? { ...phrase, words: joinWords(phrase.words, script) } : phrase));
}

/** The band of the page that holds the most print. */
function busiestBand(image: Pixels): Promise<Pixels> {
  const height = Math.ceil(image.height * SAMPLE_SHARE);
  const bands = [0, 1, 2, 3, 4, 5, 6].map((step) => {
    const top = Math.floor(((image.height - height) * step) / 6);
    let strokes = 0;
    for (let at = top * image.width; at < (top + height) * image.width; at += 3) {
      if ((image.data[at] ?? 0) < 128 && (image.data[at + 3] ?? 0) >= 128) strokes++;
    }
    return { top, strokes };
  });
  const { top } = bands.reduce((best, next) => (next.strokes > best.strokes ? next : best));
  return toGrey(toSharp(image).extract({ left: 0, top, width: image.width, height }));
}

async function findOrientation(
  page: Pixels,
  setup: TesseractSetup,
): Promise<{ orientation: Orientation; sample: Phrase[] }> {
  const tried = [];
  for (const turns of QUARTER_TURNS) {
    const angle = await estimateSkew(page, (turns * Math.PI) / 2);
    const orientation = { angle, ...(await level(page, angle)) };
    const sample = await readPhrases(
      { ...orientation, image: await busiestBand(orientation.image) },
      setup,
    );
    const words = sample.flatMap((phrase) => phrase.words);
    if (words.length >= ENOUGH_WORDS && legibility(words) >= CLEARLY_UPRIGHT)
      return { orientation, sample };
    const sureWords = words.filter(
      ({ text, confidence }) => text.length > 2 && confidence > CLEARLY_UPRIGHT,
    );
    tried.push({ orientation, sample, score: sureWords.length });
  }
  return tried.reduce((best, next) => (next.score > best.score ? next : best));
}

export async function readWithTesseract(
  page: Pixels,
  models: ModelFiles,
  chosen: string | undefined,
): Promise<PhraseReading> {
  const { orientation, sample } = await findOrientation(page, {
    models,
    language: chosen ?? SAMPLE_LANGUAGE,
  });
  const language = chosen ?? detectLanguage(sample.map(textOf));
  const phrases = await readPhrases(orientation, { models, language });
  const unread = scriptOf(language) ? undefined : findUnreadPrint(phrases);
  const tried = unread && !chosen ? await tryLanguages(page, unread.phrases, models) : undefined;
  if (tried) return readWithTesseract(page, models, tried);
  const isLatin =
    unread?.cause === "script" &&
    legibility(unread.phrases.flatMap(({ words }) => words)) >= LIKELY_LATIN;
  return { phrases, language, illegible: isLatin ? undefined : unread?.cause };
}
