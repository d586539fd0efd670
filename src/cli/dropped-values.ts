import type { Command } from "commander";

/**
 * Commander keeps only the last value of a flag that is given twice, and an empty value, as an
 * unset shell variable gives, passes for none. Call this before parsing, and its result after.
 */
export function watchDroppedValues(command: Command): () => string[] {
  const watched = command.options
    .filter(({ required }) => required)
    .map((option) => {
      const given: string[] = [];
      command.on(`option:${option.name()}`, (text: string) => given.push(text));
      return { option, given };
    });
  return () =>
    watched.flatMap(({ option, given }) => {
      const value: unknown = command.getOptionValue(option.attributeName());
      if (value === "") return `${option.long} was given an empty value.`;
      const isCollected = typeof value === "object" || value === given.join();
      if (isCollected || new Set(given).size < 2) return [];
      return `${option.long} takes one value, so only the last counts: ${given.at(-1)}.`;
    });
}
