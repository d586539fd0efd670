import { type CSSProperties, memo, type ReactNode } from "react";
import type { Box } from "../../../core/box.ts";
import type { Outline } from "../../../core/outline.ts";
import { isLocated } from "../../../core/place.ts";
import { PageOutlines } from "../../report/page-outlines.tsx";
import { LOCATED_NOTE, percent, placeOnPage } from "../../report/place-on-page.ts";
import { captionOf, type Item } from "../model/draft.ts";
import { HANDLES } from "../model/geometry.ts";

/** Moving a box rounds its edges, and may change its size by this much. */
const ROUNDING = 1e-4;

/** Boxes to look at beside those being edited, such as another strategy's. */
export interface Layer {
  readonly name: string;
  readonly colour: string;
  readonly boxes: readonly {
    readonly page: number;
    readonly box: Box;
    readonly isHighlighted?: boolean;
  }[];
  readonly outlines?: readonly Outline[];
}

/** A box in motion is shifted from where it was, which the browser does without painting. */
function placeInMotion(box: Box, resting: Box): CSSProperties {
  const { x, y, width, height } = resting;
  const hasSameSize = Math.abs(box.width - width) + Math.abs(box.height - height) < ROUNDING;
  if (box === resting || !hasSameSize || width * height === 0) return placeOnPage(box);
  const translate = `${percent((box.x - x) / width)} ${percent((box.y - y) / height)}`;
  return { ...placeOnPage(resting), translate };
}

interface ItemBoxProps {
  readonly item: Item;
  readonly box: Box;
  readonly number: number;
  readonly isSelected: boolean;
  readonly hasHandles: boolean;
}

/** Memoised, so that a drag redraws one box however many the page has. */
export const ItemBox = memo(function ItemBox({
  item,
  box,
  number,
  isSelected,
  hasHandles,
}: ItemBoxProps): ReactNode {
  return (
    <div
      className={`box ${item.list}`}
      style={placeInMotion(box, item.fields.bbox ?? box)}
      title={isLocated(box) ? `${captionOf(item)}: ${LOCATED_NOTE}` : captionOf(item)}
      data-located={isLocated(box) || undefined}
      data-item={item.id}
      data-selected={isSelected || undefined}
    >
      <span className="box-number">{number}</span>
      {hasHandles &&
        HANDLES.map((handle) => <span key={handle} className="handle" data-handle={handle} />)}
    </div>
  );
});

export const LayerBoxes = memo(function LayerBoxes({
  layer,
  page,
}: {
  readonly layer: Layer;
  readonly page: number;
}): ReactNode {
  const boxes = layer.boxes
    .map((entry, position) => ({ ...entry, position }))
    .filter((entry) => entry.page === page);
  return (
    <div className="layer" style={{ color: layer.colour }} data-layer={layer.name}>
      <PageOutlines outlines={layer.outlines ?? []} page={page} />
      {boxes.map(({ box, position, isHighlighted }) => (
        <div
          key={position}
          style={placeOnPage(box)}
          data-located={isLocated(box) || undefined}
          data-selected={isHighlighted || undefined}
        />
      ))}
    </div>
  );
});
