import { USUAL_FAMILIES } from "./families.ts";
import { HARD_FAMILIES } from "./hard/families.ts";
import { HELD_OUT_FAMILIES } from "./held-out/families.ts";

export const FAMILIES = { ...USUAL_FAMILIES, ...HARD_FAMILIES, ...HELD_OUT_FAMILIES };

export type LayoutName = keyof typeof FAMILIES;

export const LAYOUT_NAMES = Object.keys(FAMILIES) as LayoutName[];
export const USUAL_LAYOUTS = Object.keys(USUAL_FAMILIES) as LayoutName[];
export const HARD_LAYOUTS = Object.keys(HARD_FAMILIES) as LayoutName[];
export const HELD_OUT_LAYOUTS = Object.keys(HELD_OUT_FAMILIES) as LayoutName[];
