import type { Pixels } from "../../documents/page-pixels.ts";
import { catalogueWords, wordsOf } from "../catalogue-words.ts";
import type { ModelFiles } from "../model-files.ts";
import { isWrittenIn, SCRIPTS, type Script } from "../scripts.ts";
import { legibility, lengthOf, type Phrase, textOf } from "../strip.ts";
import { readStrip } from "./read-strip.ts";

const SAMPLE_SIZE = 8;
/** In the strip's heights: a name, long enough to tell and quick to read. */
const IDEAL_LENGTH = 8;
/** Data for one script makes words of any other, but with less confidence than this. */
const LEAST_FIT = 0.6;
const CLEAR_FIT = 0.85;
const MOST_SEARCHED = 24;
/** In letters. A shorter word can come of another script by chance. */
const SHORTEST_TELLING = 5;

type Reread = (phrase: Phrase) => Promise<Phrase>;

function fitOf(sample: readonly Phrase[], script: Script): number {
  let read = 0;
  for (const phrase of sample) {
    const words = phrase.words
      .filter(({ text }) => /\p{L}/u.test(text))
      .map((word) => (isWrittenIn(word.text, script) ? word : { ...word, confidence: 0 }));
    read += legibility(words) * lengthOf([phrase]);
  }
  return read / lengthOf(sample);
}

/** A poor scan fits no better than Greek capitals fit Russian, but only the scan names a known test. */
function namesKnownTest(phrase: Phrase, script: Script): boolean {
  return wordsOf(textOf(phrase)).some(
    (word) =>
      word.length >= SHORTEST_TELLING &&
      isWrittenIn(word, script) &&
      script.languages.some((language) => catalogueWords(language).has(word)),
  );
}

async function findsKnownTest(
  phrases: readonly Phrase[],
  script: Script,
  reread: Reread,
): Promise<boolean> {
  for (const phrase of phrases) if (namesKnownTest(await reread(phrase), script)) return true;
  return false;
}

/** The language on the machine that best reads these phrases, if any does. */
export async function tryLanguages(
  page: Pixels,
  unread: readonly Phrase[],
  models: ModelFiles,
): Promise<string | undefined> {
  const offIdeal = (phrase: Phrase): number => Math.abs(lengthOf([phrase]) - IDEAL_LENGTH);
  const phrases = unread.toSorted((first, second) => offIdeal(first) - offIdeal(second));
  let best: { language?: string; fit: number } = { fit: 0 };
  for (const script of SCRIPTS) {
    for (const language of script.languages.filter((code) => code in models)) {
      const reread: Reread = async ({ strip }) => ({
        strip,
        words: await readStrip(page, strip, { models, language }),
      });
      const sample: Phrase[] = [];
      for (const phrase of phrases.slice(0, SAMPLE_SIZE)) sample.push(await reread(phrase));
      const fit = fitOf(sample, script);
      // Its siblings have the same letters, and would do no better.
      if (fit < LEAST_FIT / 2) break;
      if (fit <= best.fit) continue;
      const isRight =
        fit > (script.leastFit ?? LEAST_FIT) ||
        sample.some((phrase) => namesKnownTest(phrase, script)) ||
        (await findsKnownTest(phrases.slice(SAMPLE_SIZE, MOST_SEARCHED), script, reread));
      if (isRight) best = { language, fit };
    }
    if (best.fit >= CLEAR_FIT) break;
  }
  return best.language;
}
