import type { ComparatorOptions, SwitchDefinition, Switches } from "../../../core/comparator.ts";

const STANDARD = {
  tidyText: true,
  nameIgnoreCase: true,
  nameThreshold: 0.8,
  nameMeaning: false,
  valueMinusSign: true,
  valueDecimalComma: true,
  valueIgnoreSpaces: true,
  valueIgnoreCase: true,
  valueAsNumber: true,
  valueMeaning: false,
  unitMicroSign: true,
  unitIgnoreSpaces: true,
  unitMeaning: false,
  rangeDashes: true,
  rangeIgnoreSpaces: true,
  rangeMeaning: false,
  valueWeight: 0.4,
  unitWeight: 0.3,
  rangeWeight: 0.2,
  pageWeight: 0.1,
  bloodOnly: false,
  latestDateOnly: false,
};

export type RecognitionSwitches = Readonly<typeof STANDARD>;

export const CLINICAL_SWITCHES: RecognitionSwitches = {
  ...STANDARD,
  nameMeaning: true,
  valueMeaning: true,
  unitMeaning: true,
  rangeMeaning: true,
};

const STRICT_SWITCHES: RecognitionSwitches = {
  ...STANDARD,
  tidyText: false,
  nameIgnoreCase: false,
  nameThreshold: 1,
  valueMinusSign: false,
  valueDecimalComma: false,
  valueIgnoreSpaces: false,
  valueIgnoreCase: false,
  valueAsNumber: false,
  unitMicroSign: false,
  unitIgnoreSpaces: false,
  rangeDashes: false,
  rangeIgnoreSpaces: false,
};

function toggle(group: string, label: string): SwitchDefinition {
  return { type: "boolean", group, label };
}

function fraction(group: string, label: string): SwitchDefinition {
  return { type: "number", group, label, min: 0, max: 1 };
}

const DEFINITIONS: Record<keyof RecognitionSwitches, SwitchDefinition> = {
  tidyText: toggle("Names", "Tidy spaces and accents in every field"),
  nameIgnoreCase: toggle("Names", "Ignore case"),
  nameThreshold: fraction("Names", "Least similarity"),
  nameMeaning: toggle("Names", "Compare by meaning"),
  valueMinusSign: toggle("Values", "Read − as -"),
  valueDecimalComma: toggle("Values", "Read a comma as a dot"),
  valueIgnoreSpaces: toggle("Values", "Ignore spaces"),
  valueIgnoreCase: toggle("Values", "Ignore case"),
  valueAsNumber: toggle("Values", "5.10 equals 5.1"),
  valueMeaning: toggle("Values", "Compare by meaning"),
  unitMicroSign: toggle("Units", "Read µ as u"),
  unitIgnoreSpaces: toggle("Units", "Ignore spaces"),
  unitMeaning: toggle("Units", "Compare by meaning"),
  rangeDashes: toggle("Ranges", "Treat all dashes alike"),
  rangeIgnoreSpaces: toggle("Ranges", "Ignore spaces"),
  rangeMeaning: toggle("Ranges", "Compare by meaning"),
  valueWeight: fraction("Composite weights", "Value"),
  unitWeight: fraction("Composite weights", "Unit"),
  rangeWeight: fraction("Composite weights", "Range"),
  pageWeight: fraction("Composite weights", "Page"),
  bloodOnly: toggle("Scope", "Blood only"),
  latestDateOnly: toggle("Scope", "Latest date only"),
};

export const recognitionComparators: ComparatorOptions = {
  switches: DEFINITIONS,
  presets: { standard: STANDARD, clinical: CLINICAL_SWITCHES, strict: STRICT_SWITCHES },
  secondOpinion: "clinical",
};

/** `resolveComparator` has checked the types. Whatever is absent is as under `standard`. */
export function readSwitches(switches: Switches): RecognitionSwitches {
  return { ...STANDARD, ...switches };
}
