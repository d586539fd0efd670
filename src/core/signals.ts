/** How far one answer can be trusted, by some signal. Higher is surer, and unknown is least sure. */
export interface Signals {
  /** Of the answer as a whole, which is that of its least sure row. */
  readonly whole: number | undefined;
  /** In the order of the answer's rows. Without it, each row has `whole`. */
  readonly rows?: readonly (number | undefined)[] | undefined;
}

export const NO_SIGNALS: Signals = { whole: undefined };

/** An answer with no row, or with a row of unknown standing, is not to be trusted. */
export function signalsOfRows(rows: readonly (number | undefined)[]): Signals {
  let whole = rows[0];
  for (const value of rows) {
    whole = value === undefined || whole === undefined ? undefined : Math.min(whole, value);
  }
  return { whole, rows };
}

export function reaches(signal: number | undefined, threshold: number): boolean {
  return signal !== undefined && signal >= threshold;
}

const MOST_THRESHOLDS = 100;

/** The thresholds worth trying, the highest first: every value, or else one at each hundredth. */
export function thresholdsOf(signals: readonly (number | undefined)[]): number[] {
  const sorted = Float64Array.from(signals.filter((value) => value !== undefined))
    .sort()
    .reverse();
  const distinct = sorted.filter((value, place) => value !== sorted[place - 1]);
  if (distinct.length <= MOST_THRESHOLDS + 1) return [...distinct];
  const steps = Array.from(
    { length: MOST_THRESHOLDS },
    (_, step) => sorted[Math.ceil(((step + 1) * sorted.length) / MOST_THRESHOLDS) - 1] ?? 0,
  );
  return [...new Set(steps)];
}
