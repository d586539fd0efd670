export interface ChartAxis {
  readonly label: string;
  /** `duration` and `time` are in milliseconds. A `category` is an index into `categories`. */
  readonly format: "score" | "share" | "cost" | "duration" | "number" | "time" | "category";
  readonly categories?: readonly string[];
}

export interface ChartPoint {
  readonly x: number;
  readonly y: number;
  /** The ends of the interval around `y`. */
  readonly low?: number | undefined;
  readonly high?: number | undefined;
  /** Drawn beside the point. */
  readonly label?: string | undefined;
  /** Heads the point's tooltip, in the place of its series' name. */
  readonly name?: string | undefined;
  /** Where a click on the point leads. */
  readonly link?: string | undefined;
  /** Added to the point's tooltip. */
  readonly detail?: string | undefined;
}

export interface ChartSeries {
  readonly name: string;
  /** Counts through the theme's colours. It defaults to the series' place in the chart. */
  readonly colour?: number;
  /** Points alone by default. A `front` is a dashed staircase with no points of its own. */
  readonly style?: "points" | "line" | "front";
  /** What is unknown has no point, and is named in the chart's notes. */
  readonly points: readonly ChartPoint[];
}

/** A chart as plain data, so that it can travel to a browser. */
export interface ChartData {
  readonly title: string;
  readonly x: ChartAxis;
  readonly y: ChartAxis;
  readonly series: readonly ChartSeries[];
  readonly notes?: readonly string[];
}
