/** The two parts of a split dataset. Each is a tag of its cases. */
export const SIDES = ["development", "held-out"] as const;

export type Side = (typeof SIDES)[number];

type Tags = readonly string[] | null | undefined;

export const DEFAULT_HELD_OUT_SHARE = 0.3;

export function isSide(tag: string): tag is Side {
  return SIDES.some((side) => side === tag);
}

/** A case that was given both tags is held out, since to open it cannot be undone. */
export function sideOf(tags: Tags): Side | undefined {
  return SIDES.findLast((side) => tags?.includes(side));
}

/** With this side and no other. */
export function withSide(tags: Tags, side: Side | undefined): string[] {
  const kept = (tags ?? []).filter((tag) => tag === side || !isSide(tag));
  return side && !kept.includes(side) ? [...kept, side] : kept;
}
