import { useEffect, useRef, useState } from "react";
import type { Box } from "../../../core/box.ts";
import { type CaseAddress, caseApi } from "../../api/cases.ts";
import { send } from "../../api/client.ts";
import { type Item, pageOf, textOf } from "../model/draft.ts";
import type { Dispatch } from "../model/reduce-editor.ts";

/** Asks the server for the text under each box that waits for it. Returns the last failure. */
export function useBoxReading(
  address: CaseAddress,
  items: readonly Item[],
  dispatch: Dispatch,
): unknown {
  const asked = useRef(new WeakSet<Box>());
  const [error, setError] = useState<unknown>();

  useEffect(() => {
    async function read(item: Item, box: Box): Promise<void> {
      asked.current.add(box);
      setError(undefined);
      const reply = await send(caseApi(address).pages[":page"].row.$post, {
        param: { page: String(pageOf(item)) },
        json: { box, date: textOf(item, "date") || undefined },
      }).catch(setError);
      asked.current.delete(box);
      dispatch({ type: "fill", id: item.id, box, row: reply?.row ?? null });
    }
    for (const item of items) {
      const { bbox } = item.fields;
      if (item.reading === "wanted" && bbox && !asked.current.has(bbox)) void read(item, bbox);
    }
  }, [items, address, dispatch]);

  return error;
}
