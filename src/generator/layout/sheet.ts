import type { Edges, Size } from "../../core/box.ts";
import { unionOfEdges } from "../../documents/geometry.ts";
import type { Result } from "../content/report.ts";
import { type Font, widthOf } from "../pdf/fonts.ts";

/** Both in multiples of the font size, from the top of a line. */
export const LINE_HEIGHT = 1.2;
export const BASELINE = 0.93;

export interface Ink extends Font {
  readonly colour: string;
}

export type Alignment = "left" | "centre" | "right";

interface Placement {
  readonly x: number;
  readonly y: number;
  /** Clockwise about `x`, `y`. */
  readonly degrees?: number;
  readonly opacity?: number;
}

export interface Paint {
  readonly fill?: string;
  readonly stroke?: string;
  readonly weight?: number;
  /** Breaks a stroke into square dots, this far apart. */
  readonly dotPitch?: number;
}

export interface TextMark extends Placement {
  readonly type: "text";
  readonly text: string;
  readonly ink: Ink;
  /** The results whose boxes take in this text. */
  readonly results?: readonly Result[] | undefined;
}

export interface ShapeMark extends Placement, Paint {
  readonly type: "shape";
  /** SVG path data, relative to `x`, `y`. */
  readonly path: string;
}

export interface ImageMark extends Placement {
  readonly type: "image";
  readonly jpeg: Buffer;
  readonly size: Size;
}

export type Mark = TextMark | ShapeMark | ImageMark;

export function alignedLeft(anchor: number, width: number, alignment: Alignment): number {
  return anchor - width * { left: 0, centre: 0.5, right: 1 }[alignment];
}

export function wrap(text: string, font: Font, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, font) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Makes the type smaller where the text would be wider than `width`. */
export function fitted(text: string, ink: Ink, width: number): Ink {
  return { ...ink, size: ink.size * Math.min(1, width / widthOf(text, ink)) };
}

export function circlePath(radius: number): string {
  const arc = `A ${radius} ${radius} 0 1 0`;
  return `M ${-radius} 0 ${arc} ${radius} 0 ${arc} ${-radius} 0 Z`;
}

/**
 * A drawing in points, from one table row to a whole page. Boxes are read off the very marks that
 * get drawn, so that they cannot drift from the print.
 */
export class Sheet {
  readonly marks: Mark[] = [];
  height = 0;

  text(text: string, x: number, y: number, ink: Ink, alignment: Alignment = "left"): void {
    this.marks.push({
      type: "text",
      text,
      ink,
      x: alignedLeft(x, widthOf(text, ink), alignment),
      y,
    });
  }

  /** Writes below all that is there, and grows. */
  paragraph(text: string, x: number, width: number, ink: Ink): void {
    for (const line of wrap(text, ink, width)) {
      this.text(line, x, this.height, ink);
      this.height += ink.size * LINE_HEIGHT;
    }
  }

  shape(path: string, x: number, y: number, paint: Paint): void {
    this.marks.push({ type: "shape", path, x, y, ...paint });
  }

  rectangle(x: number, y: number, width: number, height: number, paint: Paint): void {
    this.shape(`M 0 0 H ${width} V ${height} H 0 Z`, x, y, paint);
  }

  line(x: number, y: number, across: number, down: number, stroke: string, weight = 0.5): void {
    this.shape(`M 0 0 L ${across} ${down}`, x, y, { stroke, weight });
  }

  place(other: Sheet, x: number, y: number): void {
    for (const mark of other.marks) this.marks.push({ ...mark, x: mark.x + x, y: mark.y + y });
  }

  /** Places below all that is there, and grows. */
  append(other: Sheet, x = 0): this {
    this.place(other, x, this.height);
    this.height += other.height;
    return this;
  }

  resultEdges(): Map<Result, Edges> {
    const edges = new Map<Result, Edges>();
    for (const mark of this.marks) {
      if (mark.type !== "text") continue;
      const { x: left, y: top, text, ink, results = [] } = mark;
      const right = left + widthOf(text, ink);
      const own = { left, top, right, bottom: top + ink.size * LINE_HEIGHT };
      for (const result of results)
        edges.set(result, unionOfEdges([edges.get(result) ?? own, own]));
    }
    return edges;
  }
}
