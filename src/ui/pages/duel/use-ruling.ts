import {
  type UseQueryResult,
  useMutation,
  useMutationState,
  useQuery,
} from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import { useEffect, useState } from "react";
import type { Answer } from "../../../core/ruling.ts";
import type { DuelQuestion } from "../../../decide/duel/put-questions.ts";
import { api, type ReplyOf, send } from "../../api/client.ts";
import { mayPass, queryClient, RETRY_DELAY_MS } from "../../api/query-client.ts";

/** Asking again keeps this tab's claim on its documents. */
const CLAIM_EVERY_MS = 10_000;

const route = api.duels[":duel"];
export type Claimed = Omit<ReplyOf<typeof route.claim.$post>, "questions"> & {
  readonly questions: readonly DuelQuestion[];
};

/** What one key did, and one undo takes back. */
interface Step {
  readonly questions: readonly DuelQuestion[];
  readonly answers: readonly Answer[];
}

export interface Ruling {
  readonly claim: UseQueryResult<Claimed>;
  /** The first is on the screen. */
  readonly questions: readonly DuelQuestion[];
  readonly isSaving: boolean;
  /** The server is away. What is not saved yet is kept, and tried again. */
  readonly outage: unknown;
  /** The server refused a ruling, whose question is open again. */
  readonly refusal: unknown;
  readonly canUndo: boolean;
  rule(answers: readonly Answer[]): void;
  undo(): void;
}

function requestOf(duel: string, tab: string): InferRequestType<typeof route.claim.$post> {
  return { param: { duel }, json: { tab, sentAt: performance.now() } };
}

function useClaim(duel: string): UseQueryResult<Claimed> {
  // Not `randomUUID`, which a page that is served to another machine does not have.
  const [tab] = useState(() => crypto.getRandomValues(new Uint32Array(2)).join("-"));
  useEffect(() => {
    const release = (): void =>
      void send(route.release.$post, requestOf(duel, tab), { keepalive: true }).catch(() => {});
    addEventListener("pagehide", release);
    return () => {
      removeEventListener("pagehide", release);
      release();
    };
  }, [duel, tab]);
  return useQuery({
    queryKey: ["claim", duel, tab],
    queryFn: () => send(route.claim.$post, requestOf(duel, tab)) as Promise<Claimed>,
    refetchInterval: CLAIM_EVERY_MS,
    refetchOnWindowFocus: true,
  });
}

/** The next question never waits for the server: rulings are saved behind it, in their order. */
export function useRuling(duel: string, by: string): Ruling {
  const claim = useClaim(duel);
  const [steps, setSteps] = useState<readonly Step[]>([]);
  const [reopened, setReopened] = useState<readonly DuelQuestion[]>([]);
  const [refusal, setRefusal] = useState<unknown>();
  const param = { duel };
  const mutationKey = ["ruling", duel];

  function reopen(step: Step): void {
    setSteps((all) => all.filter((other) => other !== step));
    setReopened((all) => [...step.questions, ...all]);
  }

  const { mutate } = useMutation({
    mutationKey,
    scope: { id: duel },
    mutationFn: ({ step: { answers }, isUndo }: { step: Step; isUndo?: true }) =>
      isUndo
        ? send(route.undo.$post, { param, json: { by, ids: answers.map(({ id }) => id) } })
        : send(route.rulings.$post, { param, json: { by, answers: [...answers] } }),
    retry: (_, error) => mayPass(error),
    retryDelay: RETRY_DELAY_MS,
    onError(error, { step, isUndo }) {
      setRefusal(error);
      if (!isUndo) reopen(step);
    },
    onSettled: () => void queryClient.invalidateQueries({ queryKey: ["claim", duel] }),
  });
  const failures = useMutationState({
    filters: { mutationKey, status: "pending" },
    select: ({ state }) => state.failureReason,
  });
  const isSaving = failures.length > 0;
  useEffect(() => {
    if (!isSaving) return undefined;
    const hold = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", hold);
    return () => removeEventListener("beforeunload", hold);
  }, [isSaving]);

  const open = new Map([...reopened, ...(claim.data?.questions ?? [])].map((one) => [one.id, one]));
  for (const { id } of steps.flatMap(({ answers }) => answers)) open.delete(id);
  return {
    claim,
    questions: [...open.values()],
    isSaving,
    outage: failures.find(Boolean),
    refusal,
    canUndo: steps.length > 0,
    rule(answers) {
      const step = { answers, questions: answers.flatMap(({ id }) => open.get(id) ?? []) };
      setRefusal(undefined);
      setSteps([...steps, step]);
      mutate({ step });
    },
    undo() {
      const step = steps.at(-1);
      if (!step) return;
      reopen(step);
      mutate({ step, isUndo: true });
    },
  };
}
