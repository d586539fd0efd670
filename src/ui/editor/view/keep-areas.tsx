import type { ReactNode } from "react";
import { placeOnPage } from "../../report/place-on-page.ts";
import type { Draft } from "../model/draft.ts";
import { keepAreasOf } from "../model/keep-areas.ts";
import type { Dispatch } from "../model/reduce-editor.ts";

interface KeepAreasProps {
  readonly draft: Draft;
  readonly page: number;
  readonly dispatch: Dispatch;
}

export function KeepAreas({ draft, page, dispatch }: KeepAreasProps): ReactNode {
  return [...keepAreasOf(draft).entries()]
    .filter(([, area]) => area.page === page)
    .map(([index, area]) => (
      <div key={index} className="keep-area" style={placeOnPage(area)}>
        <button
          type="button"
          title="A masked export shows this area. Click to remove it."
          aria-label={`Remove area to keep ${index + 1}`}
          onPointerDown={(event) => event.stopPropagation()}
          onClick={({ detail }) => detail <= 1 && dispatch({ type: "remove-area", index })}
        >
          Kept ×
        </button>
      </div>
    ));
}
