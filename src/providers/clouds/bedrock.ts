import type { HttpRequest } from "../http/send-request.ts";
import {
  type Authorization,
  type CloudAccess,
  type CloudSetup,
  checkedName,
  firstSet,
} from "./cloud.ts";

const TOKEN = "AWS_BEARER_TOKEN_BEDROCK";
const KEY_PAIR = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"] as const;

export function bedrockAccess({ environment, baseUrl, model, ...rest }: CloudSetup): CloudAccess {
  const read = (...names: string[]): string | undefined => firstSet(environment, ...names)?.value;
  const region = checkedName(rest.region ?? read("AWS_REGION", "AWS_DEFAULT_REGION"), "a region");
  const token = read(TOKEN);
  const [accessKeyId = "", secretAccessKey = ""] = KEY_PAIR.map((name) => read(name));
  const sessionToken = read("AWS_SESSION_TOKEN");
  const missingHalves = KEY_PAIR.filter((name) => !read(name));
  const missingCredentials = missingHalves.length === KEY_PAIR.length ? [TOKEN] : missingHalves;
  // An inference profile's id begins with the regions that may answer, as in `eu.anthropic.…`.
  const geography = /(?:^|\/)(global|us-gov|us|eu|apac|jp|au|ca)\.[^.]+\./.exec(model)?.[1];

  /** The SDK would sign the body before its images are in it. */
  async function sign({ url, headers, body }: HttpRequest): Promise<Authorization> {
    const { AwsV4Signer } = await import("aws4fetch");
    const credentials = { accessKeyId, secretAccessKey, sessionToken, region, service: "bedrock" };
    const request = { method: "POST", url, headers, body: body as BodyInit };
    const signed = await new AwsV4Signer({ ...request, ...credentials }).sign();
    return { headers: Object.fromEntries(signed.headers) };
  }

  return {
    baseUrl: baseUrl ?? (region ? `https://bedrock-runtime.${region}.amazonaws.com` : ""),
    place: `in ${region}${geography ? `, which may pass the call to any ${geography} region` : ""}`,
    warnings:
      geography === "global"
        ? [`bedrock/${model} may be answered anywhere. To stay in the EU, use its eu. profile.`]
        : [],
    missingKeys: [...(region ? [] : ["AWS_REGION"]), ...(token ? [] : missingCredentials)],
    keySource: token ? TOKEN : KEY_PAIR.join(" and "),
    secrets: [token, accessKeyId, secretAccessKey, sessionToken],
    authorize: async (request) =>
      token ? { headers: { authorization: `Bearer ${token}` } } : sign(request),
  };
}
