import { distance } from "fastest-levenshtein";

const BLOCK = 32;
const LONGEST_TEXT = 256;
/** Up to this many distances from one text, measuring them singly is quicker. */
const FEW = 32;

function sharedStart(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

/**
 * The Levenshtein distances from a text to each of many, in an array that the next call reuses.
 * It is Myers' bit-vector method, as in `distance`, but run down the texts in sorted order so that
 * a start that they share is measured once.
 */
function measurerOf(texts: readonly string[]): (text: string) => Uint32Array {
  const all = texts.map((text, index) => ({ text, index }));
  const long = all.filter(({ text }) => text.length > LONGEST_TEXT);
  const sorted = all
    .filter(({ text }) => text.length <= LONGEST_TEXT)
    .sort((a, b) => (a.text < b.text ? -1 : 1));
  const letters = [...new Set(sorted.flatMap(({ text }) => text.split("")))];
  const codes = new Map(letters.map((letter, code) => [letter, code]));
  const walk = sorted.map(({ text, index }, place) => {
    const start = sharedStart(text, sorted[place - 1]?.text ?? "");
    const rest = text.slice(start).split("");
    return { index, start, rest: rest.map((letter) => codes.get(letter) ?? 0) };
  });
  const edits = new Uint32Array(texts.length);
  // For each length of the text walked so far: where its column of distances rises and falls.
  const rises = new Int32Array(((LONGEST_TEXT + 1) * LONGEST_TEXT) / BLOCK);
  const falls = new Int32Array(rises.length);
  const totals = new Int32Array(LONGEST_TEXT + 1);

  return (text) => {
    const isPlain = text.length > 0 && text.length <= LONGEST_TEXT;
    for (const other of isPlain ? long : all) edits[other.index] = distance(text, other.text);
    if (!isPlain) return edits;
    const blocks = Math.ceil(text.length / BLOCK);
    const lastBit = (text.length - 1) % BLOCK;
    const places = new Int32Array(letters.length * blocks);
    text.split("").forEach((letter, place) => {
      const code = codes.get(letter);
      if (code === undefined) return;
      const at = code * blocks + Math.floor(place / BLOCK);
      places[at] = (places[at] ?? 0) | (1 << (place % BLOCK));
    });
    rises.fill(-1, 0, blocks);
    falls.fill(0, 0, blocks);
    totals[0] = text.length;
    for (const { index, start, rest } of walk) {
      let length = start;
      for (const code of rest) {
        let carriedRise = 1;
        let carriedFall = 0;
        for (let block = 0; block < blocks; block++) {
          const at = length * blocks + block;
          const rise = rises[at] ?? 0;
          const fall = falls[at] ?? 0;
          const equal = places[code * blocks + block] ?? 0;
          const down = equal | fall;
          const across = ((((equal | carriedFall) & rise) + rise) ^ rise) | equal | carriedFall;
          const up = fall | ~(across | rise);
          const back = rise & across;
          const shiftedUp = (up << 1) | carriedRise;
          rises[at + blocks] = (back << 1) | carriedFall | ~(down | shiftedUp);
          falls[at + blocks] = shiftedUp & down;
          const top = block === blocks - 1 ? lastBit : BLOCK - 1;
          carriedRise = (up >>> top) & 1;
          carriedFall = (back >>> top) & 1;
        }
        totals[length + 1] = (totals[length] ?? 0) + carriedRise - carriedFall;
        length++;
      }
      edits[index] = totals[length] ?? 0;
    }
    return edits;
  };
}

/** The distance from a text to one of `texts`, by its place. Ask about one text at a time. */
export function editsToAll(texts: readonly string[]): (text: string) => (place: number) => number {
  let measure: ReturnType<typeof measurerOf> | undefined;
  return (text) => {
    let asked = 0;
    let edits: Uint32Array | undefined;
    return (place) => {
      if (edits) return edits[place] ?? 0;
      if (++asked > FEW) {
        measure ??= measurerOf(texts);
        edits = measure(text);
      }
      return distance(text, texts[place] ?? "");
    };
  };
}
