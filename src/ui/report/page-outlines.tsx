import type { ReactNode } from "react";
import { boxToEdges } from "../../core/box.ts";
import type { Outline } from "../../core/outline.ts";

function pathOf({ rings, bbox }: Outline): string {
  if (rings.length > 0) return rings.map((ring) => `M${ring.join("L")}Z`).join("");
  const { left, top, right, bottom } = boxToEdges(bbox);
  return `M${left},${top}H${right}V${bottom}H${left}Z`;
}

interface PageOutlinesProps {
  readonly outlines: readonly Outline[];
  readonly page: number;
}

/** Lies over a page, in the colour of the text around it, and lets the pointer through. */
export function PageOutlines({ outlines, page }: PageOutlinesProps): ReactNode {
  const shown = outlines.filter((outline) => outline.page === page);
  if (shown.length === 0) return null;
  return (
    <svg className="outlines" viewBox="0 0 1 1" preserveAspectRatio="none" aria-label="Outlines">
      {[...shown.entries()].map(([index, outline]) => (
        <path key={index} d={pathOf(outline)} aria-label={outline.label} />
      ))}
    </svg>
  );
}
