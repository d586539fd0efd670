import { type ReactNode, useState } from "react";
import { groupBy } from "../../core/group-by.ts";
import type { Outline } from "../../core/outline.ts";
import { isLocated } from "../../core/place.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import type { PagePicture } from "../../report/html/report-data.ts";
import { Select, Tick } from "../components/fields.tsx";
import { Loading } from "../components/states.tsx";
import { PageOutlines } from "./page-outlines.tsx";
import { LOCATED_NOTE, percent, placeOnPage } from "./place-on-page.ts";
import { reveal } from "./reveal.ts";
import type { Selection } from "./row-diff.tsx";

const ZOOMS = [1, 1.5, 2, 3];
const LAYERS = [
  { side: "expected", label: "Truth" },
  { side: "actual", label: "Predicted" },
] as const;

interface PageBoxesProps extends Selection {
  readonly pages: readonly PagePicture[];
  readonly verdicts: readonly Verdict[];
  readonly outlines: readonly Outline[];
  /** Told the number of a page whose picture failed to load. */
  readonly onError: (page: number) => void;
  readonly notice: ReactNode;
  readonly locating: string | undefined;
}

/** A document's pages, with the truth's boxes solid and the prediction's dashed. Located ones are dotted. */
export function PageBoxes(props: PageBoxesProps): ReactNode {
  const { pages, verdicts, outlines, selected, onSelect, onError, notice, locating } = props;
  const [zoom, setZoom] = useState(1);
  const [isShown, setShown] = useState({ expected: true, actual: true });
  const layers = LAYERS.filter(({ side }) => isShown[side]);
  const boxes = layers.flatMap(({ side, label }) =>
    verdicts.flatMap((verdict) => {
      const { box, page = 1 } = verdict[side] ?? {};
      return box ? [{ verdict, side, label, box, page }] : [];
    }),
  );
  const revealed = boxes.find(({ verdict }) => verdict.key === selected);
  const chosen = verdicts.find(({ key }) => key === selected);
  const revealedPage = revealed ? undefined : (chosen?.expected ?? chosen?.actual)?.page;
  const byPage = groupBy(boxes, ({ page }) => page);
  return (
    <section className="card pane" aria-label="Pages">
      <header className="cluster">
        {LAYERS.map(({ side, label }) => (
          <Tick
            key={side}
            checked={isShown[side]}
            onChange={(checked) => setShown({ ...isShown, [side]: checked })}
          >
            <span className={`swatch ${side}-box`} />
            {label}
          </Tick>
        ))}
        <span className="check">
          <span className="swatch erring" />
          Error
        </span>
        {boxes.some(({ box }) => isLocated(box)) && (
          <span className="check" title={`Dotted boxes are ${LOCATED_NOTE}`}>
            <span className="swatch" data-located />
            Located
          </span>
        )}
        {locating && <span className="muted small">{locating}</span>}
        <span className="spacer" />
        <Select
          aria-label="Zoom"
          options={ZOOMS.map((factor) => [factor, factor === 1 ? "Fit width" : percent(factor)])}
          value={zoom}
          onChange={(factor) => setZoom(Number(factor))}
        />
      </header>
      {notice}
      <div className="pane-body papers">
        {pages.length === 0 && <Loading label="Loading the pages" />}
        {[...pages.entries()].map(([index, { url, width, height }]) => (
          <div
            key={index}
            ref={revealedPage === index + 1 ? reveal : undefined}
            className="paper"
            style={{ width: percent(zoom), aspectRatio: width / height }}
          >
            <img
              src={url}
              alt={`Page ${index + 1}`}
              loading="lazy"
              onError={() => onError(index + 1)}
            />
            {isShown.actual && <PageOutlines outlines={outlines} page={index + 1} />}
            {byPage.get(index + 1)?.map((entry) => {
              const { verdict, side, label, box } = entry;
              return (
                <button
                  key={`${side}:${verdict.key}`}
                  ref={entry === revealed ? reveal : undefined}
                  type="button"
                  tabIndex={-1}
                  className={`row-box ${side}-box${isError(verdict) ? " erring" : ""}`}
                  title={`${label}: ${verdict.label ?? verdict.key}, ${verdict.outcome === "out-of-scope" ? "not scored" : verdict.outcome}${isLocated(box) ? `. The box is ${LOCATED_NOTE}` : ""}`}
                  data-located={isLocated(box) || undefined}
                  aria-current={verdict.key === selected}
                  style={placeOnPage(box)}
                  onClick={() => onSelect(verdict.key)}
                />
              );
            })}
          </div>
        ))}
      </div>
    </section>
  );
}
