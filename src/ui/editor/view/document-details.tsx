import { type ReactNode, useState } from "react";
import { type CaseMetadata, DOCUMENT_KINDS } from "../../../core/case-metadata.ts";
import { SelectField, TextField } from "../../components/fields.tsx";
import type { Dispatch } from "../model/reduce-editor.ts";

function toTags(text: string): string[] {
  return text
    .split(",")
    .map((tag) => tag.trim())
    .filter(Boolean);
}

/** What reports slice by. */
export function DocumentDetails({
  metadata,
  dispatch,
}: {
  readonly metadata: CaseMetadata;
  readonly dispatch: Dispatch;
}): ReactNode {
  const describe = (changes: CaseMetadata): void => dispatch({ type: "describe", changes });
  // Escape takes back the open step, which must be what was typed since the field was entered.
  const endTyping = (): void => dispatch({ type: "end-typing" });
  const tags = metadata.tags?.join(", ") ?? "";
  // Shown for as long as it says the same, so that a comma stays until its tag follows.
  const [typedTags, setTypedTags] = useState(tags);

  function typeTags(text: string): void {
    setTypedTags(text);
    describe({ tags: toTags(text) });
  }

  return (
    <div className="item-details">
      <TextField
        label="Language"
        placeholder="such as de"
        value={metadata.language ?? ""}
        onFocus={endTyping}
        onChange={(language) => describe({ language: language || undefined })}
      />
      <SelectField
        label="Kind of document"
        options={[["", "not given"], ...DOCUMENT_KINDS]}
        value={metadata.kind ?? ""}
        onFocus={endTyping}
        onChange={(chosen) => describe({ kind: DOCUMENT_KINDS.find((kind) => kind === chosen) })}
      />
      <TextField
        label="Tags"
        placeholder="with commas"
        value={toTags(typedTags).join(", ") === tags ? typedTags : tags}
        onFocus={endTyping}
        onBlur={() => setTypedTags("")}
        onChange={typeTags}
      />
    </div>
  );
}
