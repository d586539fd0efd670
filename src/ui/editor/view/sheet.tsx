import { type PointerEvent, type ReactNode, useRef, useState } from "react";
import type { Size } from "../../../core/box.ts";
import { placeOnPage } from "../../report/place-on-page.ts";
import { useRetriedPictures } from "../../report/retry-notice.tsx";
import { pageOf } from "../model/draft.ts";
import type { EditorState } from "../model/editor-state.ts";
import { HANDLES, type PagePoint } from "../model/geometry.ts";
import { boxBeingDrawn, boxDuring, type PressTarget } from "../model/gesture.ts";
import type { Dispatch } from "../model/reduce-editor.ts";
import { ItemBox, type Layer, LayerBoxes } from "./boxes.tsx";
import { KeepAreas } from "./keep-areas.tsx";

/** A hand that clicks moves by a pixel or two. */
const DRAG_THRESHOLD_PIXELS = 4;

/** What all the pages of a document show. */
export interface Editing {
  readonly state: EditorState;
  readonly dispatch: Dispatch;
  readonly layers: readonly Layer[];
}

interface SheetProps extends Editing {
  readonly page: number;
  readonly size: Size;
  readonly imageUrl: string;
}

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): PagePoint {
  const { x, y, width, height } = currentTarget.getBoundingClientRect();
  return { x: (clientX - x) / width, y: (clientY - y) / height };
}

function targetOf({ target }: PointerEvent): PressTarget {
  const item = target instanceof HTMLElement ? target.closest<HTMLElement>("[data-item]") : null;
  if (!item || !(target instanceof HTMLElement)) return { kind: "paper" };
  const id = Number(item.dataset.item);
  const handle = HANDLES.find((name) => name === target.dataset.handle);
  return handle ? { kind: "handle", id, handle } : { kind: "box", id };
}

/** One page with its boxes. It turns pointer events into actions, in fractions of the page. */
export function Sheet({ page, size, imageUrl, state, dispatch, layers }: SheetProps): ReactNode {
  const { draft, selection, gesture } = state;
  const press = useRef<{ x: number; y: number; isDrag: boolean }>(undefined);
  const picture = useRetriedPictures();
  const [hasImage, setHasImage] = useState(false);
  const drawn = boxBeingDrawn(gesture, page);

  function onPointerDown(event: PointerEvent): void {
    const isOnNotice = event.target instanceof Element && event.target.closest(".notice");
    if (event.button !== 0 || isOnNotice) return;
    const target = targetOf(event);
    if (target.kind !== "paper" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      dispatch({ type: "select", id: target.id, toggle: true });
      return;
    }
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { x: event.clientX, y: event.clientY, isDrag: false };
    dispatch({ type: "press", page, from: pointOf(event), target });
  }

  function onPointerMove(event: PointerEvent): void {
    const start = press.current;
    if (!start) return;
    start.isDrag ||=
      Math.hypot(event.clientX - start.x, event.clientY - start.y) >= DRAG_THRESHOLD_PIXELS;
    if (start.isDrag) dispatch({ type: "drag", to: pointOf(event) });
  }

  function finish(type: "release" | "cancel"): void {
    if (press.current) dispatch({ type });
    press.current = undefined;
  }

  return (
    <div
      className="sheet"
      style={{ aspectRatio: size.width / size.height }}
      data-marking={state.isMarking || undefined}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={() => finish("release")}
      onPointerCancel={() => finish("cancel")}
    >
      <img
        src={picture.addressOf(imageUrl)}
        alt={`Page ${page}`}
        loading="lazy"
        draggable={false}
        onLoad={() => setHasImage(true)}
        onError={() => picture.onError(page)}
      />
      {!hasImage && !picture.notice && <p className="sheet-note">Drawing page {page}…</p>}
      {picture.notice}
      {layers.map((layer) => (
        <LayerBoxes key={layer.name} layer={layer} page={page} />
      ))}
      {draft.items.map((item, index) => {
        const box = pageOf(item) === page && boxDuring(gesture, item);
        const isSelected = selection.includes(item.id);
        return (
          box && (
            <ItemBox
              key={item.id}
              item={item}
              box={box}
              number={index + 1}
              isSelected={isSelected}
              hasHandles={isSelected && selection.length === 1}
            />
          )
        );
      })}
      <KeepAreas draft={draft} page={page} dispatch={dispatch} />
      {drawn && <div className="box drawn" style={placeOnPage(drawn)} />}
    </div>
  );
}
