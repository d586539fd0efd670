import type { ReactNode } from "react";
import type { Box } from "../../core/box.ts";
import type { PagePicture } from "../../report/html/report-data.ts";

/** As a share of the page, so that a box which cuts off a sign or a digit still shows it. */
const MARGIN = 0.006;

interface CloseUpProps {
  readonly page: PagePicture;
  readonly box: Box;
  /** Where the rows around it show too, a sign in the margin points to this one. */
  readonly marked?: Box;
  readonly onError?: () => void;
}

/** A row enlarged and with nothing drawn over it, since a label is judged by the print. */
export function CloseUp({
  page: { url, width, height },
  box,
  marked,
  onError,
}: CloseUpProps): ReactNode {
  const view = [
    (box.x - MARGIN) * width,
    (box.y - MARGIN) * height,
    (box.width + 2 * MARGIN) * width,
    (box.height + 2 * MARGIN) * height,
  ];
  return (
    <svg
      className="close-up"
      viewBox={view.join(" ")}
      role="img"
      aria-label="The selected row as printed"
    >
      <image
        href={url}
        width={width}
        height={height}
        preserveAspectRatio="none"
        onError={onError}
      />
      {marked && (
        <rect
          x={view[0]}
          y={marked.y * height}
          width={MARGIN * width}
          height={marked.height * height}
          fill="#ffc400"
        />
      )}
    </svg>
  );
}
