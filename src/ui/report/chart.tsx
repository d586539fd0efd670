// biome-ignore-all lint/suspicious/noArrayIndexKey: the marks of a chart have no state.
import { Anchor } from "./anchor.tsx";
import "./chart.css";
import { type ReactNode, useCallback, useState } from "react";
import type { ChartData, ChartPoint, ChartSeries } from "../../report/chart-data.ts";
import { formatOnAxis, type Scale, scaleOf } from "./chart-scale.ts";
import { Panel, seriesColour } from "./panel.tsx";
import { placeLabels } from "./place-labels.ts";

const HEIGHT = 280;
const FRAME = { left: 72, right: 24, top: 8, bottom: HEIGHT - 46 };
const LONGEST_LABEL = 36;

function describePoint({ x, y }: ChartData, name: string, point: ChartPoint): string {
  const { low, high, detail } = point;
  const interval =
    low === undefined || high === undefined
      ? ""
      : ` (${formatOnAxis(y, low)}–${formatOnAxis(y, high)})`;
  return [
    point.name ?? name,
    detail,
    `${y.label}: ${formatOnAxis(y, point.y)}${interval}`,
    `${x.label}: ${formatOnAxis(x, point.x)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function pathOf({ style, points }: ChartSeries, x: Scale, y: Scale, rightEdge: number): string {
  const steps = points
    .toSorted((first, second) => first.x - second.x)
    .map((point, index) => {
      const [across, down] = [x.position(point.x), y.position(point.y)];
      if (index === 0) return `M${across},${down}`;
      return style === "front" ? `H${across}V${down}` : `L${across},${down}`;
    });
  return steps.join("") + (style === "front" && steps.length > 0 ? `H${rightEdge}` : "");
}

function shorten(text = ""): string {
  return text.length > LONGEST_LABEL
    ? `${text.slice(0, 12)}…${text.slice(13 - LONGEST_LABEL)}`
    : text;
}

function Plot({ data, width }: { readonly data: ChartData; readonly width: number }): ReactNode {
  const marks = data.series.flatMap(({ name, style, points, colour }, index) =>
    style === "front" ? [] : points.map((point) => ({ name, point, colour: colour ?? index })),
  );
  const right = width - FRAME.right;
  const x = scaleOf(
    data.x,
    marks.map(({ point }) => point.x),
    FRAME.left,
    right,
  );
  const heights = marks.flatMap(({ point }) => [
    point.y,
    point.low ?? point.y,
    point.high ?? point.y,
  ]);
  const y = scaleOf(data.y, heights, FRAME.bottom, FRAME.top);
  const labelled = marks.filter(({ point }) => point.label);
  const anchors = labelled.map(({ point }) => ({
    x: x.position(point.x) - FRAME.left,
    y: y.position(point.y),
    text: shorten(point.label),
  }));
  const labels = placeLabels(anchors, { width: width - FRAME.left, height: FRAME.bottom });
  return (
    <svg
      width={width}
      height={HEIGHT}
      role={marks.some(({ point }) => point.link) ? "group" : "img"}
      aria-label={data.title}
    >
      {y.ticks.map(({ value, text }) => (
        <g key={value} transform={`translate(0 ${y.position(value)})`}>
          <line className="grid" x1={FRAME.left} x2={right} />
          <text x={FRAME.left - 8} textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      {x.ticks.map(({ value, text }) => (
        <text key={value} x={x.position(value)} y={FRAME.bottom + 10} textAnchor="middle">
          {text}
        </text>
      ))}
      <text x={(FRAME.left + right) / 2} y={HEIGHT - 16} textAnchor="middle">
        {data.x.label}
      </text>
      <text transform={`translate(18 ${FRAME.bottom / 2}) rotate(-90)`} textAnchor="middle">
        {data.y.label}
      </text>
      {data.series.map((series, index) =>
        series.style === "line" || series.style === "front" ? (
          <path
            key={index}
            className={series.style}
            style={{ color: seriesColour(series.colour ?? index) }}
            d={pathOf(series, x, y, right)}
          />
        ) : null,
      )}
      {marks.map(({ name, point, colour }, index) => {
        const mark = (
          <g
            key={index}
            className="mark"
            style={{ color: seriesColour(colour) }}
            transform={`translate(${x.position(point.x)})`}
          >
            <title>{describePoint(data, name, point)}</title>
            <line y1={y.position(point.low ?? point.y)} y2={y.position(point.high ?? point.y)} />
            <circle cy={y.position(point.y)} r={marks.length > 60 ? 3 : 5} />
          </g>
        );
        return point.link ? (
          <Anchor key={index} to={point.link}>
            {mark}
          </Anchor>
        ) : (
          mark
        );
      })}
      {labels.map(
        (label, index) =>
          label && (
            <text
              key={index}
              className="label"
              style={{ color: seriesColour(labelled[index]?.colour ?? 0) }}
              x={label.x + FRAME.left}
              y={label.y}
              textAnchor={label.side}
            >
              {label.text}
            </text>
          ),
      )}
    </svg>
  );
}

/** Lines, and series whose points carry no label of their own, are named beneath the plot. */
function Legend({ series }: Pick<ChartData, "series">): ReactNode {
  const entries = series.flatMap(({ name, style, points, colour }, index) =>
    style === "front" || (style !== "line" && points.every(({ label }) => label)) ? (
      []
    ) : (
      <span key={index}>
        <span style={{ color: seriesColour(colour ?? index) }}>●</span> {name}
      </span>
    ),
  );
  return entries.length > 0 && <p className="legend cluster small">{entries}</p>;
}

/** Points with intervals, lines and Pareto fronts, on any two axes. */
export function Chart({ data }: { readonly data: ChartData }): ReactNode {
  const [width, setWidth] = useState(0);
  const followWidth = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);
  const isEmpty = data.series.every(({ points }) => points.length === 0);
  return (
    <Panel title={data.title} notes={data.notes}>
      <div className="chart" ref={followWidth}>
        {isEmpty ? (
          <p className="state muted">There is nothing to draw.</p>
        ) : (
          width > 0 && <Plot data={data} width={width} />
        )}
      </div>
      <Legend series={data.series} />
    </Panel>
  );
}

export function Charts({ charts }: { readonly charts: readonly ChartData[] }): ReactNode {
  return (
    <div className="charts">
      {charts.map((chart) => (
        <Chart key={chart.title} data={chart} />
      ))}
    </div>
  );
}
