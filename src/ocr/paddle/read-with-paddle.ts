import type { Pixels } from "../../documents/page-pixels.ts";
import { level } from "../grey-image.ts";
import { type ModelFiles, modelFor } from "../model-files.ts";
import { legibility, type Phrase, type Strip } from "../strip.ts";
import { completeStrips } from "./complete-strips.ts";
import { detectStrips } from "./detect-strips.ts";
import { recogniseStrips, type StripReading } from "./recognise-strips.ts";

/** An unknown script reads badly either way up, and it takes more strips for the figures to tell. */
const SAMPLE_SIZES = [6, 20];
const CLEAR_GAIN = 0.12;
const CLEARLY_UPRIGHT = 0.93;
const LEAST_LEGIBILITY = 0.5;
/** A detected strip has a margin around its letters. */
export const FONT_SIZE_PER_STRIP = 0.8;

const isSteep = (strip: Strip): boolean => Math.abs(strip.angle) > Math.PI / 4;
const turnOver = (strip: Strip): Strip => ({ ...strip, angle: strip.angle + Math.PI });
const totalWidth = (strips: readonly Strip[]): number =>
  strips.reduce((sum, strip) => sum + strip.width, 0);

async function detectLines(page: Pixels, models: ModelFiles): Promise<Strip[]> {
  const model = modelFor(models, "detection");
  const strips = await detectStrips(page, model);
  const isLong = (strip: Strip): boolean =>
    Math.max(strip.width / strip.height, strip.height / strip.width) > 2.5;
  const lying = strips.filter(
    (strip) => isLong(strip) && !isSteep(strip) && strip.width > strip.height,
  );
  if (totalWidth(strips.filter(isSteep)) <= totalWidth(lying))
    return strips.filter((strip) => !isSteep(strip));
  const { image, toOriginal } = await level(page, Math.PI / 2);
  return (await detectStrips(image, model))
    .filter((strip) => !isSteep(strip))
    .map((strip) => ({
      ...strip,
      centre: toOriginal(strip.centre),
      angle: strip.angle + Math.PI / 2,
    }));
}

function sampleOf(strips: readonly Strip[], size: number): Strip[] {
  const distanceFromIdeal = (strip: Strip): number => Math.abs(strip.width / strip.height - 6);
  return strips
    .toSorted((first, second) => distanceFromIdeal(first) - distanceFromIdeal(second))
    .slice(0, size);
}

/** A strip with its words, which may be none or gibberish. */
export interface PaddlePhrase extends Phrase, StripReading {}

/** With ideographs allowed, as the page may be Chinese. */
function sureness(phrases: readonly PaddlePhrase[]): number {
  return legibility(phrases.flatMap(({ asChinese }) => asChinese));
}

/** Each run of text is cut out along its own direction, so a tilted page needs no turning. */
export async function readWithPaddle(page: Pixels, models: ModelFiles): Promise<PaddlePhrase[]> {
  const phrases = new Map<Strip, PaddlePhrase>();
  async function read(strips: readonly Strip[]): Promise<PaddlePhrase[]> {
    const unread = strips.filter((strip) => !phrases.has(strip));
    for (const [strip, reading] of await recogniseStrips(page, unread, models)) {
      const letters = { ...strip, height: strip.height * FONT_SIZE_PER_STRIP };
      phrases.set(strip, { strip: letters, ...reading });
    }
    return strips.flatMap((strip) => phrases.get(strip) ?? []);
  }
  const strips = completeStrips(page, await detectLines(page, models));
  const turned = strips.map(turnOver);
  for (const size of SAMPLE_SIZES) {
    const asItIs = sureness(await read(sampleOf(strips, size)));
    if (asItIs >= CLEARLY_UPRIGHT) break;
    const gain = sureness(await read(sampleOf(turned, size))) - asItIs;
    if (Math.abs(gain) >= CLEAR_GAIN || size === SAMPLE_SIZES.at(-1))
      return read(gain > 0 ? turned : strips);
  }
  return read(strips);
}

export function legiblePhrases(phrases: readonly Phrase[]): Phrase[] {
  return phrases.filter(({ words }) => legibility(words) >= LEAST_LEGIBILITY);
}
