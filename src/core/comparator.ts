import { InputError } from "./input-error.ts";

export type SwitchValue = boolean | number | string;
export type Switches = Readonly<Record<string, SwitchValue>>;

/** Describes a switch, so that the CLI can check it and a page can draw it for any eval. */
export type SwitchDefinition = { readonly label: string; readonly group?: string } & (
  | { readonly type: "boolean" }
  | { readonly type: "number"; readonly min: number; readonly max: number }
  | { readonly type: "choice"; readonly choices: readonly string[] }
);

export interface ComparatorOptions {
  readonly switches: Readonly<Record<string, SwitchDefinition>>;
  /** Named settings of every switch. The first is the default. */
  readonly presets: Readonly<Record<string, Switches>>;
  /** A preset under which reports check whether the ranking holds. */
  readonly secondOpinion?: string;
}

/** What the user asked for. Whatever is absent takes the eval's default. */
export interface ComparatorChoice {
  readonly preset?: string | undefined;
  readonly switches?: Switches | undefined;
  readonly nameMapping?: Readonly<Record<string, string>> | undefined;
}

export interface Comparator {
  readonly preset: string;
  readonly switches: Switches;
  /** Printed name to the name that stands for it, applied to both sides. */
  readonly nameMapping: Readonly<Record<string, string>>;
}

export const NO_COMPARATOR_OPTIONS: ComparatorOptions = { switches: {}, presets: { standard: {} } };

function readSwitch(name: string, definition: SwitchDefinition, value: SwitchValue): SwitchValue {
  const text = String(value).trim();
  const refusal = (expected: string): InputError =>
    new InputError(`The switch "${name}" is "${text}". Give ${expected}.`);
  switch (definition.type) {
    case "boolean":
      if (/^(true|on|false|off)$/.test(text)) return text === "true" || text === "on";
      throw refusal("on or off");
    case "number": {
      const number = text === "" ? Number.NaN : Number(text);
      if (number >= definition.min && number <= definition.max) return number;
      const hint = text.includes(",") ? ", with a point for the comma" : "";
      throw refusal(`a number from ${definition.min} to ${definition.max}${hint}`);
    }
    case "choice":
      if (definition.choices.includes(text)) return text;
      throw refusal(`one of ${definition.choices.join(", ")}`);
  }
}

/** A switch called `valueWeight` is the weight `value`. With all at 0, every run would score 0. */
export function areWeightsAllZero(switches: Switches): boolean {
  const weights = Object.entries(switches).filter(([name]) => name.endsWith("Weight"));
  return weights.length > 1 && weights.every(([, weight]) => weight === 0);
}

export function resolveComparator(
  options: ComparatorOptions = NO_COMPARATOR_OPTIONS,
  choice: ComparatorChoice = {},
): Comparator {
  const presets = Object.keys(options.presets);
  const preset = choice.preset ?? presets[0] ?? "standard";
  if (!presets.includes(preset)) {
    throw new InputError(`There is no comparator "${preset}". Choose from ${presets.join(", ")}.`);
  }
  const switches = { ...options.presets[preset] };
  for (const [name, value] of Object.entries(choice.switches ?? {})) {
    const definition = Object.hasOwn(options.switches, name) ? options.switches[name] : undefined;
    if (!definition) {
      const known = Object.keys(options.switches).join(", ") || "none";
      throw new InputError(`There is no switch "${name}". This eval has: ${known}.`);
    }
    switches[name] = readSwitch(name, definition, value);
  }
  if (areWeightsAllZero(switches) && !areWeightsAllZero(options.presets[preset] ?? {})) {
    throw new InputError("The weights are all 0, so nothing would count. Raise one above 0.");
  }
  return { preset, switches, nameMapping: choice.nameMapping ?? {} };
}

/** The preset's name and whatever differs from it, as in `standard (nameThreshold=0.9)`. */
export function describeComparator(
  comparator: Comparator,
  options: ComparatorOptions = NO_COMPARATOR_OPTIONS,
): string {
  const preset = options.presets[comparator.preset] ?? {};
  const changes = Object.entries(comparator.switches)
    .filter(([name, value]) => preset[name] !== value)
    .map(([name, value]) => `${name}=${value}`);
  if (Object.keys(comparator.nameMapping).length > 0) changes.push("name mapping");
  return changes.length > 0 ? `${comparator.preset} (${changes.join(", ")})` : comparator.preset;
}
