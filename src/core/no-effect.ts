/** Warns of the options that were given, by the names that the user knows them by. */
export function noEffect(options: Readonly<Record<string, unknown>>, reason: string): string[] {
  const given = Object.keys(options).filter(
    (name) => options[name] !== undefined && options[name] !== false,
  );
  if (given.length === 0) return [];
  return [`${given.join(", ")} ${given.length > 1 ? "have" : "has"} no effect: ${reason}.`];
}

/** For a strategy's `unusedOptions`. */
export function unusedBecause(reason: string, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, reason]));
}
