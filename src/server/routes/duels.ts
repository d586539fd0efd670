import { type Context, Hono } from "hono";
import { z } from "zod";
import { answerSchema } from "../../core/ruling.ts";
import { differencesSection, verdictSection } from "../../decide/duel/duel-sections.ts";
import type { Duel } from "../../project/duel/duel.ts";
import { duelSettingsSchema, withSettings } from "../../project/duel/open-duel.ts";
import { writeDuelRecord } from "../../store/duel-record.ts";
import { Claims, claimantSchema } from "../duels/claims.ts";
import { DuelKeeper } from "../duels/duel-keeper.ts";
import { listDuels } from "../duels/list-duels.ts";
import { runWithId } from "../find-case.ts";
import { HttpError } from "../http-error.ts";
import { jsonBody, query } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

const openingSchema = duelSettingsSchema.extend({ a: z.string(), b: z.string() }).strict();
const rulingsSchema = z.strictObject({ by: z.string(), answers: z.array(answerSchema) });
const undoSchema = z.strictObject({ by: z.string(), ids: z.array(z.string()) });

export function duelRoutes({ workspace, signal }: ServerContext) {
  const keeper = new DuelKeeper(workspace);
  const claims = new Claims();
  const idOf = ({ req }: Context): string => req.param("duel") ?? "";
  const open = (request: Context): Promise<Duel> => keeper.open(idOf(request));
  return new Hono()
    .get("/", (request) => request.json(listDuels(workspace)))
    .post("/", jsonBody(openingSchema), async (request) => {
      const { a, b, ...settings } = request.req.valid("json");
      const runs = [runWithId(workspace, a).id, runWithId(workspace, b).id] as const;
      return request.json({ id: (await keeper.begin(runs, settings)).id });
    })
    .get("/:duel", async (request) => {
      const duel = await open(request);
      const state = duel.state();
      const sections = { verdict: verdictSection(state), differences: differencesSection(state) };
      return request.json({ ...state, sections, datasetPath: duel.contest.host.datasetPath });
    })
    .patch("/:duel", jsonBody(duelSettingsSchema.strict()), async (request) => {
      const { id, contest, record } = await open(request);
      writeDuelRecord(workspace, withSettings(contest, record, request.req.valid("json")));
      return request.json({ id });
    })
    .delete("/:duel", (request) => {
      writeDuelRecord(workspace, { ...keeper.recordOf(idOf(request)), isClosed: true });
      return request.json({ id: idOf(request) });
    })
    .post("/:duel/claim", jsonBody(claimantSchema), async (request) => {
      const duel = await open(request);
      const { host, definition, referee } = duel.contest;
      const { spent, left, verdict } = duel.verdict();
      return request.json({
        questions: claims.take(duel.id, request.req.valid("json"), duel.questions()),
        spent,
        left,
        // Not which it is: whoever sees a gain move with a ruling can tell the sides.
        hasVerdict: verdict === "better" || verdict === "worse",
        hasRows: referee.hasRows,
        pagesRun: definition.inputKind === "document" ? host.id : null,
      });
    })
    .post("/:duel/release", jsonBody(claimantSchema), (request) => {
      claims.release(idOf(request), request.req.valid("json"));
      return request.json({});
    })
    .get("/:duel/places", query(z.object({ case: z.string() })), async (request) => {
      const duel = await open(request);
      const ended = AbortSignal.any([signal, request.req.raw.signal]);
      const places = await duel.places(request.req.valid("query").case, ended).catch((error) => {
        throw ended.aborted ? new HttpError(503, "The request was called off.") : error;
      });
      return request.json(places);
    })
    .post("/:duel/rulings", jsonBody(rulingsSchema), async (request) => {
      const { answers, by } = request.req.valid("json");
      (await open(request)).rule(answers, by, "The ruling");
      return request.json({});
    })
    .post("/:duel/undo", jsonBody(undoSchema), async (request) => {
      const { ids, by } = request.req.valid("json");
      (await open(request)).undo(ids, by);
      return request.json({});
    })
    .post("/:duel/drafts", async (request) =>
      request.json({ drafted: await (await open(request)).seedDrafts() }),
    );
}
