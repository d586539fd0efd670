import type { Pixels } from "../../documents/page-pixels.ts";
import type { ModelFiles } from "../model-files.ts";
import { isWrittenIn, SCRIPTS, type Script } from "../scripts.ts";
import { legibility, lengthOf, type Phrase } from "../strip.ts";
import { readStrip } from "./read-strip.ts";

const SAMPLE_SIZE = 8;
/** In the strip's heights: a name, long enough to tell and quick to read. */
const IDEAL_LENGTH = 8;
/** Data for one script makes words of any other, but with less confidence than this. */
const LEAST_FIT = 0.6;
const CLEAR_FIT = 0.85;

async function fitOf(
  page: Pixels,
  sample: readonly Phrase[],
  script: Script,
  setup: { models: ModelFiles; language: string },
): Promise<number> {
  let read = 0;
  for (const phrase of sample) {
    const words = (await readStrip(page, phrase.strip, setup))
      .filter(({ text }) => /\p{L}/u.test(text))
      .map((word) => (isWrittenIn(word.text, script) ? word : { ...word, confidence: 0 }));
    read += legibility(words) * lengthOf([phrase]);
  }
  const fit = read / lengthOf(sample);
  return fit;
}

/** The language on the machine that best reads these phrases, if any does. */
export async function tryLanguages(
  page: Pixels,
  unread: readonly Phrase[],
  models: ModelFiles,
): Promise<string | undefined> {
  const offIdeal = (phrase: Phrase): number => Math.abs(lengthOf([phrase]) - IDEAL_LENGTH);
  const sample = unread
    .toSorted((first, second) => offIdeal(first) - offIdeal(second))
    .slice(0, SAMPLE_SIZE);
  let best: { language?: string; fit: number } = { fit: 0 };
  for (const script of SCRIPTS) {
    for (const language of script.languages.filter((code) => code in models)) {
      const fit = await fitOf(page, sample, script, { models, language });
      if (fit > Math.max(best.fit, script.leastFit ?? LEAST_FIT)) best = { language, fit };
      // Its siblings have the same letters, and would do no better.
      if (fit < LEAST_FIT / 2) break;
    }
    if (best.fit >= CLEAR_FIT) break;
  }
  return best.language;
}
