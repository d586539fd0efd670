import { useQuery } from "@tanstack/react-query";
import type { LocatedCase } from "../../../core/place.ts";
import { locatedQuery, locatingNote } from "../../api/located.ts";
import type { ReviewedCaseProps } from "./case-props.ts";

export function useLocatedRows(
  { definition, target, address, review }: ReviewedCaseProps,
  side: "both" | "actual" = "both",
): {
  located: LocatedCase | undefined;
  locating: string | undefined;
} {
  const { repeat, truthHash } = review.scored;
  const query = { side, repeat: String(repeat), ...address.comparator };
  const asked = useQuery({
    ...locatedQuery({ ...target, query, version: side === "both" && truthHash }),
    enabled: definition.inputKind === "document" && review.isInDataset,
  });
  // The labels may have changed again since, and their rows with them.
  const located = side === "actual" || asked.data?.truthHash === truthHash ? asked.data : undefined;
  return { located, locating: locatingNote(asked) };
}
