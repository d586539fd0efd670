const MOST_ENTRIES = 50_000;

/** Reports repeat the same few names and units, so each is read once. Memory stays bounded. */
export function memoise<Result, Text extends string = string>(
  read: (text: Text) => Result,
): (text: Text) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if (results.size >= MOST_ENTRIES) results.clear();
    const result = read(text);
    results.set(text, result);
    return result;
  };
}

/** The same text. Engines keep one copy of a property's name, and compare two such by address. */
export function intern(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}
