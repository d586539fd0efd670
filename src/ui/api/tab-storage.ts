/** Keeps a value through a reload. It may be patient data, so it goes when the tab does. */
export function keep(key: string, value: unknown): void {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or switched off, and the value lasts only as long as the page.
  }
}

/** The values whose keys begin with `prefix`. */
export function keptUnder<Value>(prefix: string): Value[] {
  try {
    return Object.entries(sessionStorage)
      .filter(([key]) => key.startsWith(prefix))
      .map(([, text]) => JSON.parse(text));
  } catch {
    return [];
  }
}
