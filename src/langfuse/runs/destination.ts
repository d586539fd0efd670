import { z } from "zod";
import { messageOf } from "../../core/input-error.ts";
import type { RunMetadata } from "../../store/run-format.ts";
import { fromStoredPath, type Workspace } from "../../store/workspace.ts";
import type { Connection } from "../connection.ts";
import { RemoteDataset } from "../datasets/remote-dataset.ts";
import { hasStatus } from "../failure.ts";

const projectsSchema = z.object({ data: z.tuple([z.object({ id: z.string() })], z.unknown()) });

const runItemSchema = z.object({ datasetRunId: z.string() });

interface RunItemLink {
  readonly runName: string;
  readonly datasetItemId: string;
  readonly traceId: string;
  readonly observationId: string;
}

/** The Langfuse project that runs go to. Runs sent together share its datasets. */
export interface Destination {
  readonly connection: Connection;
  readonly projectId: string;
  /**
   * Version 3, and version 4 in its `legacy` write mode, build no experiment from spans and must be
   * told of each item. It gives the experiment's id, unless the server has dropped this call.
   */
  linkRunItem(link: RunItemLink): Promise<string | undefined>;
  datasetOf(run: RunMetadata): Promise<RemoteDataset>;
}

async function serverVersion(connection: Connection): Promise<string | undefined> {
  try {
    const schema = z.object({ version: z.string() });
    return (await connection.read(schema, (api, options) => api.health.health(options))).version;
  } catch (error) {
    // A proxy may keep the health check to itself.
    if (hasStatus(error, 403, 404, "unreadable")) return undefined;
    throw error;
  }
}

export async function openDestination(
  workspace: Workspace,
  connection: Connection,
): Promise<Destination> {
  const { data } = await connection.read(projectsSchema, (api, options) =>
    api.projects.get(options),
  );
  const datasets = new Map<string, RemoteDataset>();
  const isVersion3 = /^v?3\./.test((await serverVersion(connection)) ?? "");
  let takesLinks = true;
  return {
    connection,
    projectId: data[0].id,
    async linkRunItem(link) {
      if (!takesLinks) return undefined;
      try {
        const { datasetRunId } = await connection.read(runItemSchema, (api, options) =>
          api.datasetRunItems.create(link, options),
        );
        return datasetRunId;
      } catch (error) {
        if (isVersion3 || !hasStatus(error, 400, 403, 404, 405, 410)) throw error;
        if (hasStatus(error, 400, 403)) {
          connection.note(
            `Warning: A server in the legacy write mode will not list this experiment, since its items were not linked. ${messageOf(error)}`,
          );
        }
        takesLinks = false;
        return undefined;
      }
    },
    async datasetOf({ datasetPath, eval: evalId }) {
      const directory = fromStoredPath(workspace, datasetPath);
      const dataset =
        datasets.get(directory) ?? (await RemoteDataset.open(connection, { directory, evalId }));
      datasets.set(directory, dataset);
      return dataset;
    },
  };
}
