import { type ReactNode, useEffect } from "react";
import { type CaseAddress, pageImageUrl, useDocument } from "../../api/cases.ts";
import { Loaded } from "../../components/states.tsx";
import { pageOf } from "../model/draft.ts";
import { currentItem } from "../model/editor-state.ts";
import { type Editing, Sheet } from "./sheet.tsx";
import type { Viewport } from "./use-viewport.ts";

/** From this zoom on, pages are fetched again in more detail. */
const CLOSE_ZOOM = 1.9;
const CLOSE_EDGE = 4000;

interface ViewerProps extends Editing {
  readonly address: CaseAddress;
  readonly viewport: Viewport;
}

export function Viewer({ address, viewport, ...editing }: ViewerProps): ReactNode {
  const document = useDocument(address);
  const { scroller, zoom, pageInView } = viewport;
  const { gesture } = editing.state;
  const edge = zoom > CLOSE_ZOOM ? CLOSE_EDGE : undefined;
  const pageCount = document.data?.pages.length;
  // Scrolling under a pointer that is down would move the box that it holds.
  const current = gesture.kind === "idle" && pageCount ? currentItem(editing.state) : undefined;
  const [id, page] = [current?.id, current && pageOf(current)];

  useEffect(() => {
    const box = scroller.current?.querySelector(`[data-item="${id}"]`);
    const sheet = scroller.current?.querySelector(`.sheet:nth-child(${page ?? 0})`);
    (box ?? sheet)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [id, page, scroller]);

  return (
    <div className="viewer-frame">
      <section
        className="viewer"
        aria-label="Pages"
        tabIndex={-1}
        ref={scroller}
        onScroll={viewport.onScroll}
        onPointerDownCapture={viewport.onPointerDown}
        onPointerMove={viewport.onPointerMove}
      >
        <Loaded query={document}>
          {({ pages }) => (
            <div className="stack sheets" style={{ width: `${zoom * 100}%` }}>
              {[...pages.entries()].map(([index, size]) => (
                <Sheet
                  key={index}
                  page={index + 1}
                  size={size}
                  imageUrl={pageImageUrl(address, index + 1, edge)}
                  {...editing}
                />
              ))}
            </div>
          )}
        </Loaded>
      </section>
      {pageCount && (
        <span className="viewer-position badge">
          Page {pageInView} of {pageCount} · {Math.round(zoom * 100)}%
        </span>
      )}
    </div>
  );
}
