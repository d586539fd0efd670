import { type CloudAccess, type CloudSetup, checkedName, firstSet } from "./cloud.ts";

const KEYS = ["AZURE_OPENAI_API_KEY", "AZURE_API_KEY"] as const;
const TOKEN = "AZURE_OPENAI_AD_TOKEN";

/** The v1 API, where a model is the name of a deployment. A resource lies in one region. */
export function azureAccess({ environment, baseUrl, ...settings }: CloudSetup): CloudAccess {
  const resource = checkedName(firstSet(environment, "AZURE_RESOURCE_NAME")?.value, "a resource");
  const endpoint = baseUrl ?? (resource && `https://${resource}.openai.azure.com`);
  const region = settings.region ?? firstSet(environment, "AZURE_OPENAI_REGION")?.value;
  const credential = firstSet(environment, ...KEYS, TOKEN);
  const { name = KEYS[0], value = "" } = credential ?? {};
  return {
    baseUrl: endpoint ? `${endpoint.replace(/(\/openai)?(\/v1)?$/, "")}/openai/v1` : "",
    place: region ? `in ${region} (as you declared)` : "in the region of its resource",
    warnings: [],
    missingKeys: [...(endpoint ? [] : ["AZURE_OPENAI_ENDPOINT"]), ...(credential ? [] : [name])],
    keySource: name,
    secrets: [value],
    authorize: async () => ({
      headers: {
        ...(name === TOKEN ? { authorization: `Bearer ${value}` } : { "api-key": value }),
      },
    }),
  };
}
