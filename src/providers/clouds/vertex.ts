import { resolve } from "node:path";
import { type CloudAccess, type CloudSetup, checkedName, firstSet } from "./cloud.ts";
import { readGoogleKeyFile, tokenSource } from "./google-key-file.ts";

const TOKEN = "GOOGLE_VERTEX_ACCESS_TOKEN";
const KEY = "GOOGLE_VERTEX_API_KEY";
const KEY_FILE = "GOOGLE_APPLICATION_CREDENTIALS";

export function isClaude(model: string): boolean {
  return /(^|[./])claude-/.test(model);
}

function hostOf(region: string): string {
  if (region === "global") return "aiplatform.googleapis.com";
  const isMultiRegion = region === "eu" || region === "us";
  return isMultiRegion
    ? `aiplatform.${region}.rep.googleapis.com`
    : `${region}-aiplatform.googleapis.com`;
}

export function vertexAccess(setup: CloudSetup): CloudAccess {
  const { environment, model } = setup;
  const read = (...names: string[]): string | undefined => firstSet(environment, ...names)?.value;
  const credential = firstSet(environment, TOKEN, KEY);
  const path = credential ? undefined : environment[KEY_FILE]?.trim();
  const file = path ? readGoogleKeyFile(resolve(setup.workspaceDirectory, path)) : undefined;
  const nextToken = file && tokenSource(file);
  const region = checkedName(
    setup.region ?? read("GOOGLE_VERTEX_LOCATION", "GOOGLE_CLOUD_LOCATION"),
    "a region",
  );
  const project = checkedName(
    setup.project ??
      read("GOOGLE_VERTEX_PROJECT", "GOOGLE_CLOUD_PROJECT") ??
      file?.project_id ??
      file?.quota_project_id,
    "a project's id",
  );
  const origin = setup.baseUrl?.replace(/\/v1(beta1)?(\/projects\/.*)?$/, "");
  const publisher = isClaude(model) ? "anthropic" : "google";
  return {
    baseUrl:
      region && project
        ? `${origin ?? `https://${hostOf(region)}`}/v1/projects/${project}/locations/${region}/publishers/${publisher}`
        : "",
    place: `in ${region}`,
    warnings:
      region === "global"
        ? ['Vertex AI may answer anywhere in the region "global". To stay in the EU, choose eu.']
        : [],
    missingKeys: [
      ...(region ? [] : ["GOOGLE_VERTEX_LOCATION"]),
      ...(project ? [] : ["GOOGLE_VERTEX_PROJECT"]),
      ...(credential || file ? [] : [KEY_FILE]),
    ],
    keySource: credential?.name ?? KEY_FILE,
    secrets:
      file?.type === "authorized_user"
        ? [file.client_secret, file.refresh_token]
        : [credential?.value],
    async authorize(_, service) {
      const secret = (await nextToken?.(service)) ?? credential?.value ?? "";
      const isKey = credential?.name === KEY;
      return {
        headers: {
          ...(isKey ? { "x-goog-api-key": secret } : { authorization: `Bearer ${secret}` }),
        },
        secret,
      };
    },
  };
}
