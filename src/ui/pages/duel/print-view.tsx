import { type ReactNode, useState } from "react";
import type { Box } from "../../../core/box.ts";
import type { Place } from "../../../core/place.ts";
import type { DuelQuestion } from "../../../decide/duel/put-questions.ts";
import type { PagePicture } from "../../../report/html/report-data.ts";
import { pageImageUrl, useDocument } from "../../api/cases.ts";
import { api } from "../../api/client.ts";
import { useApi } from "../../api/query-client.ts";
import { Select } from "../../components/fields.tsx";
import { ErrorNotice } from "../../components/states.tsx";
import { CloseUp } from "../../report/close-up.tsx";
import { percent, placeOnPage } from "../../report/place-on-page.ts";
import { reveal } from "../../report/reveal.ts";

const ZOOMS = [1, 1.5, 2, 3];
const SIDE_ROOM = 0.02;

export interface PrintProps {
  readonly duel: string;
  readonly runId: string;
  readonly question: DuelQuestion;
}

interface Print {
  readonly pages: readonly PagePicture[];
  /** Undefined while the row is being looked for. */
  readonly places: readonly Place[] | undefined;
  readonly error: unknown;
}

function usePrint({ duel, runId, question: { id, caseId } }: PrintProps): Print {
  const address = { runId, caseId };
  const document = useDocument(address);
  const located = useApi(api.duels[":duel"].places, { param: { duel }, query: { case: caseId } });
  const pages = (document.data?.pages ?? []).map(({ width, height }, index) => ({
    url: pageImageUrl(address, index + 1),
    width,
    height,
  }));
  return {
    pages,
    places: located.isPending ? undefined : (located.data?.[id] ?? []),
    error: document.error,
  };
}

function withRoom({ x, width, ...box }: Box): Box {
  const left = Math.max(0, x - SIDE_ROOM);
  return { ...box, x: left, width: Math.min(1, x + width + SIDE_ROOM) - left };
}

export function RowPrint(props: PrintProps): ReactNode {
  const { pages, places } = usePrint(props);
  const closeUps = places?.flatMap(({ page, box }) => {
    const picture = pages[page - 1];
    return picture ? (
      <CloseUp key={`${page} ${box.y}`} page={picture} box={withRoom(box)} marked={box} />
    ) : (
      []
    );
  });
  return (
    <div className="row-print">
      {closeUps?.length ? (
        closeUps
      ) : (
        <p className="muted">
          {places?.length === 0
            ? "The row's place is not known. Look for it on the page."
            : "Finding the row…"}
        </p>
      )}
    </div>
  );
}

export function PagesPrint({
  isWhole,
  ...props
}: PrintProps & { readonly isWhole: boolean }): ReactNode {
  const { pages, places: found = [], error } = usePrint(props);
  const { id, caseId, page: statedPage = 1 } = props.question;
  const places = isWhole ? [] : found;
  const [zoom, setZoom] = useState(1);
  const [failedUrl, setFailedUrl] = useState<string>();
  const hasFailed = pages.some(({ url }) => url === failedUrl);
  return (
    <section className="card flush pages-print" aria-label="Pages">
      <header className="cluster">
        <span className="spacer truncate muted">{caseId}</span>
        <Select
          aria-label="Zoom"
          options={ZOOMS.map((factor) => [factor, factor === 1 ? "Fit width" : percent(factor)])}
          value={zoom}
          onChange={(factor) => {
            setZoom(Number(factor));
            // The arrow keys are for ruling.
            if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
          }}
        />
      </header>
      <ErrorNotice
        error={error ?? (hasFailed && "A page could not be loaded. Reload to try again.")}
      />
      <div className="pane-body papers" key={caseId}>
        {pages.map(({ url, width, height }, index) => (
          <div
            key={url}
            ref={places.length === 0 && statedPage === index + 1 ? reveal : undefined}
            className="paper"
            style={{ width: percent(zoom), aspectRatio: width / height }}
          >
            <img
              src={url}
              alt={`Page ${index + 1}`}
              loading="lazy"
              onError={() => setFailedUrl(url)}
            />
            {places
              .filter(({ page }) => page === index + 1)
              .map((place) => (
                <span
                  key={`${id} ${place.box.y}`}
                  ref={place === places[0] ? reveal : undefined}
                  className="asked-row"
                  style={placeOnPage(place.box)}
                />
              ))}
          </div>
        ))}
      </div>
    </section>
  );
}

/** Finds a coming question's row and loads its page, so that both are there when it is asked. */
export function ComingPrint(props: PrintProps): ReactNode {
  const { pages, places = [] } = usePrint(props);
  const wanted = new Set([props.question.page ?? 1, ...places.map(({ page }) => page)]);
  return [...wanted].map((page) => <img key={page} hidden alt="" src={pages[page - 1]?.url} />);
}
