import { z } from "zod";
import { CaseFailure, isRetriedOnResume } from "../../../../core/failure.ts";
import { messageOf } from "../../../../core/input-error.ts";
import type { StrategyContext } from "../../../../core/stage.ts";
import type { PlannedCall, StrategySetup } from "../../../../core/strategy.ts";
import { type ResultList, resultListSchema } from "../../../../lab/result-row.ts";
import { listOption } from "../../../../providers/list-option.ts";
import { checkReply } from "../../../../providers/reply-text.ts";
import { gravestOf } from "../../../../providers/run-together.ts";
import type { DisputedDocument } from "../shapes/shape.ts";

export const membersOption = listOption(
  z
    .string()
    .regex(/^[^:]+$/, "a member is an id; to give it options, define a preset in the config"),
);

export interface Member {
  readonly id: string;
  readonly asksModel: boolean;
  run(document: DisputedDocument, context: StrategyContext): Promise<ResultList>;
  estimate(document: DisputedDocument): Promise<PlannedCall[]>;
}

export interface Reading {
  readonly member: string;
  readonly results: ResultList;
}

export function resolveMembers(ids: readonly string[], setup: StrategySetup): Promise<Member[]> {
  return Promise.all(
    ids.map(async (id, index): Promise<Member> => {
      const strategy = await setup.resolveMember<DisputedDocument, unknown>(id);
      const occurrence = ids.slice(0, index).filter((earlier) => earlier === id).length;
      const askAfresh = (call: PlannedCall): PlannedCall =>
        call.perRepeat && occurrence > 0
          ? { ...call, shareKey: `${call.shareKey}#${occurrence}` }
          : call;
      return {
        id,
        asksModel: strategy.profile.models.length > 0,
        async run(document, context) {
          const answer = await strategy.run(document, context.member(id, occurrence));
          return checkReply(resultListSchema, answer, id);
        },
        estimate: async (document) => (await strategy.estimate(document)).map(askAfresh),
      };
    }),
  );
}

export async function estimateAll(
  members: readonly Member[],
  document: DisputedDocument,
): Promise<PlannedCall[]> {
  return (await Promise.all(members.map((member) => member.estimate(document)))).flat();
}

/**
 * An ensemble outlives a member's bad answer, as it would in production. It does not outlive an
 * outage or a bad key: going on without that member would measure another ensemble.
 */
export async function runMembers(
  members: readonly Member[],
  document: DisputedDocument,
  context: StrategyContext,
): Promise<Reading[]> {
  const failures: { member: string; error: unknown }[] = [];
  const outcomes = await Promise.all(
    members.map(async ({ id: member, run }) => {
      try {
        return [{ member, results: await run(document, context) }];
      } catch (error) {
        failures.push({ member, error });
        return [];
      }
    }),
  );
  context.signal.throwIfAborted();
  const readings = outcomes.flat();
  const errors = failures.map(({ error }) => error);
  const outages = errors.filter(
    (error) => error instanceof CaseFailure && isRetriedOnResume(error.kind),
  );
  if (outages.length > 0) throw gravestOf(outages);
  if (readings.length === 0) throw errors[0];
  for (const { member, error } of failures) {
    context.warn(`Went on without the member ${member}: ${messageOf(error)}`);
  }
  return readings;
}
