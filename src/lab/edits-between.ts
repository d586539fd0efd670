import { distance } from "fastest-levenshtein";

/** The Levenshtein distance. What two names share at either end adds none, and is slow to measure. */
export function editsBetween(first: string, second: string): number {
  const shorter = Math.min(first.length, second.length);
  let start = 0;
  while (start < shorter && first.charCodeAt(start) === second.charCodeAt(start)) start++;
  let end = 0;
  while (
    start + end < shorter &&
    first.charCodeAt(first.length - 1 - end) === second.charCodeAt(second.length - 1 - end)
  )
    end++;
  return distance(first.slice(start, first.length - end), second.slice(start, second.length - end));
}
