/** Windows and macOS do not tell capitals from small letters. */
export function isSameFileName(first: string, second: string): boolean {
  return first.normalize().toLowerCase() === second.normalize().toLowerCase();
}
