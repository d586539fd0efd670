import type { ChartAxis } from "../../report/chart-data.ts";
import { formatCost, formatDuration, formatRate, formatScore } from "../../report/wording.ts";

const WANTED_TICKS = 5;
const DAY_MS = 86_400_000;
/** Any less, and two ticks would show the same minute. */
const SHORTEST_SPAN_MS = 180_000;
/** Keeps the outermost points off the frame. */
const INSET = 0.04;

export interface Scale {
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
  position(value: number): number;
}

export function formatOnAxis({ format, categories }: ChartAxis, value: number): string {
  switch (format) {
    case "score":
      return formatScore(value);
    case "share":
      return formatRate(value);
    case "cost":
      return formatCost(value);
    case "duration":
      return value > 0 && value < 10 ? `${Number(value.toPrecision(2))} ms` : formatDuration(value);
    case "number":
      return String(Number(value.toPrecision(6)));
    case "time":
      return new Date(value).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    case "category":
      return categories?.[value] ?? "";
  }
}

/** Multiples of 1, 2 or 5 times a power of ten, from at or below `low` to at or above `high`. */
function roundSteps(low: number, high: number): number[] {
  const rough = (high - low) / WANTED_TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough * 0.999) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

function timeTicks(low: number, high: number): Scale["ticks"] {
  const span = Math.max(high - low, SHORTEST_SPAN_MS);
  const style: Intl.DateTimeFormatOptions =
    span > 4 * DAY_MS
      ? { month: "short", day: "numeric" }
      : { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  return [0, 1, 2, 3].map((third) => {
    const value = high - span + (span * third) / 3;
    return { value, text: new Date(value).toLocaleString(undefined, style) };
  });
}

function ticksOf(axis: ChartAxis, low: number, high: number): Scale["ticks"] {
  const labelled = (values: readonly number[]): Scale["ticks"] =>
    values.map((value) => ({ value, text: formatOnAxis(axis, value) }));
  switch (axis.format) {
    case "time":
      return timeTicks(low, high);
    case "category":
      return labelled([...(axis.categories ?? []).keys()]);
    case "score":
      return roundSteps(Math.max(0, Math.min(low, high - 0.1)), Math.max(high, 0.1)).map(
        (value) => ({
          value,
          text: value.toFixed(2),
        }),
      );
    default: {
      const start = Math.min(0, low);
      return labelled(high > start ? roundSteps(start, high) : [start]);
    }
  }
}

/** `from` and `to` are the pixels of the least and the greatest value. */
export function scaleOf(
  axis: ChartAxis,
  values: readonly number[],
  from: number,
  to: number,
): Scale {
  const ticks = ticksOf(axis, Math.min(...values), Math.max(...values));
  const [low, high] = [ticks[0]?.value ?? 0, ticks.at(-1)?.value ?? 0];
  const inset =
    axis.format === "category" ? 0.5 / ticks.length : axis.format === "time" ? 2 * INSET : INSET;
  const share = (value: number): number => (high > low ? (value - low) / (high - low) : 0.5);
  return {
    ticks,
    position: (value) => from + (to - from) * (inset + (1 - 2 * inset) * share(value)),
  };
}
