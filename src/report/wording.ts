import type { MeanInterval } from "../stats/mean-interval.ts";

const NOT_AVAILABLE = "n/a";

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function listSome(names: Iterable<string>, most = 10): string {
  const all = [...new Set(names)];
  const hidden = all.length - most;
  return all.slice(0, most).join(", ") + (hidden > 0 ? ` and ${hidden} more` : "");
}

/** A score short of 1 is never rounded up to it. */
export function formatScore(score: number | null | undefined, digits = 3): string {
  if (score === null || score === undefined) return NOT_AVAILABLE;
  const isShortOfOne = score < 1 - 1e-9;
  return (isShortOfOne ? Math.min(score, 1 - 10 ** -digits) : score).toFixed(digits);
}

export function formatInterval(interval: Omit<MeanInterval, "mean"> | undefined): string {
  return interval ? `${formatScore(interval.low)}–${formatScore(interval.high)}` : NOT_AVAILABLE;
}

export function formatDifference(difference: number): string {
  const text = Math.abs(difference).toFixed(3);
  return `${Number(text) === 0 ? "" : difference < 0 ? "-" : "+"}${text}`;
}

export function formatShare(share: number | null): string {
  return share === null ? NOT_AVAILABLE : `${(Number(formatScore(share)) * 100).toFixed(1)}%`;
}

/** For a share that may be tiny, and must then not read as none. */
export function formatRate(share: number): string {
  return `${Number((100 * share).toPrecision(share < 0.1 ? 2 : 3))}%`;
}

const BAR_WIDTH = 16;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/** A share as a bar of text, so that a table plots its own column. */
export function formatBar(share: number): string {
  const eighths = Math.ceil(share * BAR_WIDTH * EIGHTHS.length);
  return "█".repeat(Math.floor(eighths / EIGHTHS.length)) + EIGHTHS[eighths % EIGHTHS.length];
}

export function formatP(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

/** `knownUsd` is shown as a lower bound when the whole is unknown. */
export function formatCost(usd: number | null, knownUsd = 0): string {
  if (usd === null) return knownUsd > 0 ? `≥ ${formatCost(knownUsd)}` : "unknown";
  if (usd === 0) return "$0";
  return `$${usd.toFixed(Math.min(8, Math.max(2, 2 - Math.floor(Math.log10(usd)))))}`;
}

export function formatDuration(milliseconds: number | null | undefined): string {
  if (milliseconds === null || milliseconds === undefined) return NOT_AVAILABLE;
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  const seconds = milliseconds / 1000;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}
