import "./upload-zone.css";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { messageOf } from "../../core/input-error.ts";
import type { AddedDocument } from "../../datasets/copy-document.ts";
import { DOCUMENT_EXTENSIONS } from "../../documents/document-format.ts";
import { listSome } from "../../report/wording.ts";
import { ensureDataset, uploadDocument } from "../api/datasets.ts";
import { ErrorNotice } from "./states.tsx";

const UPLOAD = ["upload"];

interface UploadZoneProps {
  readonly dataset: string;
  /** Called for each file as it arrives, also for one that was there already. */
  readonly onAdded?: (added: AddedDocument) => void;
}

export function useIsUploading(): boolean {
  return useIsMutating({ mutationKey: UPLOAD }) > 0;
}

/** One file that is refused does not keep the others out, and a second drop waits its turn. */
export function UploadZone({ dataset, onAdded }: UploadZoneProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const [current, setCurrent] = useState("");
  const [refusals, setRefusals] = useState<readonly string[]>([]);
  const [duplicates, setDuplicates] = useState<readonly string[]>([]);
  const isUploading = useIsUploading();
  const upload = useMutation({
    mutationKey: UPLOAD,
    scope: { id: "upload" },
    async mutationFn(files: readonly File[]) {
      await ensureDataset(dataset);
      for (const [index, file] of files.entries()) {
        setCurrent(`${file.name} (${index + 1} of ${files.length})`);
        try {
          const added = await uploadDocument(dataset, file);
          if (!added.isNew)
            setDuplicates((known) => [...known, `${file.name} (as "${added.caseId}")`]);
          onAdded?.(added);
        } catch (error) {
          setRefusals((known) => [...known, messageOf(error)]);
        }
      }
    },
    onError: (error) => setRefusals((known) => [...known, error.message]),
  });

  function take(files: readonly File[]): void {
    if (files.length === 0) return;
    // What is said of an upload that is still going on has not been read yet.
    if (!isUploading) {
      setRefusals([]);
      setDuplicates([]);
    }
    upload.mutate(files);
  }

  return (
    <>
      <label
        className="upload-zone"
        data-over={isOver || undefined}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take([...event.dataTransfer.files]);
        }}
      >
        <input
          className="visually-hidden"
          type="file"
          multiple
          aria-label="Upload documents"
          accept={DOCUMENT_EXTENSIONS.join(",")}
          onChange={({ target }) => {
            take([...(target.files ?? [])]);
            target.value = "";
          }}
        />
        <strong role="status">
          {isUploading ? `Uploading ${current}` : "Drop reports here, or click to choose"}
        </strong>
        <span className="muted small">
          PDF, PNG, JPEG, WebP, TIFF or HEIC. They are kept in datasets/{dataset}.
        </span>
      </label>
      {duplicates.length > 0 && (
        <p className="notice info" role="status">
          Already in {dataset}, so not added again: {listSome(duplicates)}.
        </p>
      )}
      {[...new Set(refusals)].map((refusal) => (
        <ErrorNotice key={refusal} error={refusal} />
      ))}
    </>
  );
}
