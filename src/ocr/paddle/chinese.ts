import { countOf } from "../scripts.ts";
import { legibility, lengthOf, type Phrase, textOf } from "../strip.ts";
import type { PaddlePhrase } from "./read-with-paddle.ts";

const SURE = 0.8;
/** Ideographs to a strip's height. Where there are fewer, kana or other unknown signs were left out. */
const LEAST_DENSITY = 0.55;

export function inChinese({ strip, asChinese }: PaddlePhrase): Phrase {
  return { strip, words: asChinese };
}

/** How much of this print reads well once ideographs are allowed. */
export function chineseShare(unread: readonly PaddlePhrase[]): number {
  const read = unread.map(inChinese).filter((phrase) => {
    const text = textOf(phrase);
    const ideographs = countOf(text, /\p{sc=Han}/gu);
    // A Latin letter is half as wide.
    const isFull = (text.length + ideographs) / 2 >= LEAST_DENSITY * lengthOf([phrase]);
    return ideographs >= text.length / 4 && isFull && legibility(phrase.words) >= SURE;
  });
  return lengthOf(read) / lengthOf(unread);
}
