import { Hono } from "hono";
import { z } from "zod";
import { isPromptNameTaken } from "../../core/prompt-name.ts";
import {
  listPromptNames,
  listPromptVersions,
  readNamedPrompt,
  saveNamedPrompt,
} from "../../store/prompt-store.ts";
import { HttpError } from "../http-error.ts";
import { jsonBody } from "../read-request.ts";
import type { ServerContext } from "../server-context.ts";

const saveSchema = z.strictObject({ content: z.string(), replace: z.boolean().default(true) });

export function promptRoutes({ workspace }: ServerContext) {
  return new Hono()
    .get("/prompts", (request) => request.json(listPromptNames(workspace)))
    .get("/prompt-versions", async (request) => request.json(await listPromptVersions(workspace)))
    .get("/prompts/:name", (request) =>
      request.json(readNamedPrompt(workspace, request.req.param("name"))),
    )
    .put("/prompts/:name", jsonBody(saveSchema), async (request) => {
      const { content, replace } = request.req.valid("json");
      const name = request.req.param("name");
      const { version } = await saveNamedPrompt(workspace, name, content, () => {
        if (replace || !isPromptNameTaken(name, listPromptNames(workspace))) return;
        throw new HttpError(409, `There is a prompt "${name}" already. Choose another name.`);
      });
      return request.json({ name, version });
    });
}
