export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Of a list that is not empty. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The unbiased sample variance; 0 for a single value. */
export function variance(values: readonly number[]): number {
  if (values.length < 2) return 0;
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** Interpolates between the two nearest values of a list that is not empty. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)] ?? 0;
  const above = sorted[Math.ceil(position)] ?? below;
  return below + (above - below) * (position % 1);
}

/** The value that sorting would put at this place, by Hoare's selection. It reorders the list. */
export function valueAtRank(values: Float64Array, rank: number): number {
  const at = (place: number): number => values[place] ?? 0;
  let [first, last] = [0, values.length - 1];
  while (first < last) {
    const pivot = at((first + last) >> 1);
    let [left, right] = [first, last];
    while (left <= right) {
      while (at(left) < pivot) left++;
      while (at(right) > pivot) right--;
      if (left > right) break;
      const held = at(left);
      values[left++] = at(right);
      values[right--] = held;
    }
    if (right < rank) first = left;
    if (rank < left) last = right;
  }
  return at(rank);
}

export interface Extent {
  readonly min: number;
  readonly mean: number;
  readonly max: number;
}

export function extentOf(values: readonly number[]): Extent | null {
  if (values.length === 0) return null;
  return { min: quantile(values, 0), mean: mean(values), max: quantile(values, 1) };
}
