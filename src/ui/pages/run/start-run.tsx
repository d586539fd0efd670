import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { count } from "../../../report/wording.ts";
import type { RunPreview } from "../../../server/run-preview.ts";
import type { RunRequestBody } from "../../../server/run-request.ts";
import { api, send } from "../../api/client.ts";
import { OnceButton } from "../../components/once-button.tsx";
import { SendingNotice } from "../../components/sending-notice.tsx";
import { ErrorNotice } from "../../components/states.tsx";
import { runAddress } from "./run-address.ts";
import { toRunBody } from "./run-body.ts";
import type { RunForm } from "./run-form.ts";

/** An estimate reads every document, which is too much for each keystroke. */
const TYPING_PAUSE_MS = 200;

async function estimate(json: RunRequestBody, signal: AbortSignal): Promise<RunPreview> {
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  return send(api.runs.estimate.$post, { json }, { signal });
}

interface StartRunProps {
  readonly form: RunForm;
  /** Nothing will be sent or paid, so there is no need to wait for the estimate. */
  readonly isLocal: boolean;
  readonly isUploading: boolean;
}

/** The button waits until the page has said what this very form would send and cost. */
export function StartRun({ form, isLocal, isUploading }: StartRunProps): ReactNode {
  const navigate = useNavigate();
  const asked = isUploading ? "Waiting for the upload." : toRunBody(form);
  const body = typeof asked === "string" ? undefined : asked;
  const preview = useQuery({
    queryKey: ["estimate", body],
    meta: { sources: ["datasets", "prompts"] },
    gcTime: 0,
    queryFn: body ? ({ signal }) => estimate(body, signal) : skipToken,
  });
  const start = useMutation({
    mutationFn: (json: RunRequestBody) => send(api.runs.$post, { json }),
    onSuccess: ({ runs }) => navigate(runAddress(runs.map(({ id }) => id))),
  });

  const isCleared = preview.data ? preview.data.missingKeys.length === 0 : isLocal;
  const chosen = form.choices.length;
  return (
    <>
      {body && <SendingNotice query={preview} />}
      <div className="cluster">
        <OnceButton
          className="primary"
          disabled={!body || preview.isError || !isCleared}
          onClick={() => body && start.mutateAsync(body)}
        >
          {chosen > 0 ? `Run ${count(chosen, "strategy", "strategies")}` : "Run"}
        </OnceButton>
        {typeof asked === "string" && <span className="muted">{asked}</span>}
      </div>
      <ErrorNotice error={start.error} />
    </>
  );
}
