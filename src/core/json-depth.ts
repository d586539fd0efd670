import { LIMITS } from "./limits.ts";

/** Hashing, storing and checking all recurse, and would overflow the stack on it. */
export function isTooDeep(value: unknown, room: number = LIMITS.jsonDepth): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1));
}

export const TOO_DEEP = `is nested more than ${LIMITS.jsonDepth} levels deep`;
