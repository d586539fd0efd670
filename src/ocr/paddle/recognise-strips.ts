import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../core/group-by.ts";
import type { Pixels } from "../../documents/page-pixels.ts";
import {
  isBundled,
  type ModelFile,
  type ModelFiles,
  modelFor,
  readVerified,
} from "../model-files.ts";
import { withoutFullWidth } from "../scripts.ts";
import { cropStrip, type Strip, type StripWord } from "../strip.ts";
import { runModel, type Tensor } from "./onnx-model.ts";
import { type Letter, splitIntoWords } from "./split-into-words.ts";

const CROP_HEIGHT = 48;
/** The network's input for each grey. */
const LEVELS = Float32Array.from({ length: 256 }, (_, grey) => grey / 127.5 - 1);
const STEP_WIDTH = 8;
const PADDING = 8;
/** Of all the crops in one run. */
const BATCH_WIDTH = 640;
/** The work follows a crop's width, and running text still reads well when it is squeezed. */
const SENTENCE_LENGTH = 6;
const SENTENCE_SQUEEZE = 0.8;
const CYRILLIC = /\p{Script=Cyrillic}/u;
const CYRILLIC_LETTERS = 60;
const IDEOGRAPH = /[\u2e80-\uffff]/;

interface Alphabet {
  readonly symbols: readonly string[];
  /** Without ideographs and the odd letter of other scripts, which would swallow their look-alikes. */
  readonly allowed: readonly number[];
  /** Those, and then the ideographs, so that a search in Latin print ends early. */
  readonly chinese: readonly number[];
}

/** One run of the network, read in two ways, since only the whole page can tell which is right. */
export interface StripReading {
  readonly words: readonly StripWord[];
  readonly asChinese: readonly StripWord[];
}

const alphabets = new Map<string, Alphabet>();

function loadAlphabet(file: ModelFile): Alphabet {
  const known = alphabets.get(file.path + file.sha256);
  if (known) return known;
  // Class 0 is "no letter here", and the last is the space.
  const symbols = ["", ...readVerified(file).toString().split(/\r?\n/).filter(Boolean), " "];
  const knowsCyrillic =
    symbols.filter((symbol) => CYRILLIC.test(symbol)).length >= CYRILLIC_LETTERS;
  const usable = [...symbols.keys()].filter(
    (index) => knowsCyrillic || !CYRILLIC.test(symbols[index] ?? ""),
  );
  const isIdeograph = (index: number): boolean => IDEOGRAPH.test(symbols[index] ?? "");
  const allowed = usable.filter((index) => !isIdeograph(index));
  const chinese = [...allowed, ...usable.filter(isIdeograph)];
  const alphabet = { symbols: symbols.map(withoutFullWidth), allowed, chinese };
  alphabets.set(file.path + file.sha256, alphabet);
  return alphabet;
}

interface Cutting {
  readonly strip: Strip;
  readonly crop: Pixels;
}

function cut(page: Pixels, strip: Strip): Cutting {
  const isSentence = strip.width > SENTENCE_LENGTH * strip.height;
  return { strip, crop: cropStrip(page, strip, CROP_HEIGHT, isSentence ? SENTENCE_SQUEEZE : 1) };
}

function paddedWidthOf({ crop }: Cutting): number {
  return Math.ceil(crop.width / STEP_WIDTH) * STEP_WIDTH + PADDING;
}

function toTensor(batch: readonly Cutting[], paddedWidth: number): Tensor {
  const plane = paddedWidth * CROP_HEIGHT;
  const data = new Float32Array(batch.length * 3 * plane);
  batch.forEach(({ crop }, index) => {
    const input = data.subarray(index * 3 * plane, (index + 1) * 3 * plane);
    for (let row = 0; row < CROP_HEIGHT; row++) {
      for (let column = 0; column < crop.width; column++) {
        input[row * paddedWidth + column] = LEVELS[crop.data[row * crop.width + column] ?? 0] ?? 0;
      }
    }
    input.copyWithin(plane, 0, plane).copyWithin(2 * plane, 0, plane);
  });
  return { data, dims: [batch.length, 3, CROP_HEIGHT, paddedWidth] };
}

function likeliest(scores: Float32Array, classes: readonly number[]): number {
  let [best, highest, unseen] = [0, 0, 1];
  // The scores add up to 1, so the search ends when too little is left for a higher one.
  for (let at = 0; at < classes.length && highest <= unseen; at++) {
    const index = classes[at] ?? 0;
    const score = scores[index] ?? 0;
    unseen -= score;
    if (score > highest) [best, highest] = [index, score];
  }
  return best;
}

/** Takes the likeliest class at each step; a class that lasts several steps is one letter. */
function decode(
  { data, dims }: Tensor,
  symbols: readonly string[],
  allowed: readonly number[],
): Letter[] {
  const [, steps = 0, classes = 0] = dims;
  if (classes !== symbols.length)
    throw new Error("The OCR dictionary does not belong to the recognition model.");
  const letters: Letter[] = [];
  let previous = 0;
  for (let step = 0; step < steps; step++) {
    const scores = data.subarray(step * classes, (step + 1) * classes);
    const best = likeliest(scores, allowed);
    if (best !== 0 && best !== previous) {
      letters.push({
        text: symbols[best] ?? "",
        at: (step + 0.5) * STEP_WIDTH,
        confidence: scores[best] ?? 0,
      });
    }
    previous = best;
  }
  return letters;
}

function toReading(
  { strip, crop }: Cutting,
  scores: Tensor,
  { symbols, allowed, chinese }: Alphabet,
): StripReading {
  const scale = strip.width / crop.width;
  const toWords = (letters: readonly Letter[]): StripWord[] =>
    splitIntoWords(letters, crop).map((word) => ({
      ...word,
      from: word.from * scale,
      to: word.to * scale,
    }));
  const letters = decode(scores, symbols, allowed);
  const unmasked = decode(scores, symbols, chinese);
  const words = toWords(letters);
  const isSame = isDeepStrictEqual(letters, unmasked);
  return { words, asChinese: isSame ? words : toWords(unmasked) };
}

/** Crops of one width share a run of the network, whose fixed cost is much of a short crop's. */
export async function recogniseStrips(
  page: Pixels,
  strips: readonly Strip[],
  models: ModelFiles,
): Promise<Map<Strip, StripReading>> {
  const model = modelFor(models, "recognition");
  const alphabet = loadAlphabet(modelFor(models, "dictionary"));
  const readings = new Map<Strip, StripReading>();
  const cuttings = strips.map((strip) => cut(page, strip));
  for (const [width, alike] of groupBy(cuttings, paddedWidthOf)) {
    // A user's own model may take only one crop at a time.
    const batchSize = isBundled(model) ? Math.ceil(BATCH_WIDTH / width) : 1;
    for (let start = 0; start < alike.length; start += batchSize) {
      const batch = alike.slice(start, start + batchSize);
      await runModel(model, toTensor(batch, width), ({ data, dims }) => {
        const length = data.length / batch.length;
        batch.forEach((cutting, index) => {
          const scores = { data: data.subarray(index * length, (index + 1) * length), dims };
          readings.set(cutting.strip, toReading(cutting, scores, alphabet));
        });
      });
    }
  }
  return readings;
}
