import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { isDirectory } from "../../store/document-files.ts";
import { packageFile } from "../../store/package-files.ts";
import { HttpError } from "../http-error.ts";

export function builtUiRoutes(): Hono {
  return new Hono()
    .get("/assets/:name", (request) => {
      const assets = packageFile("dist/ui/assets");
      const name = readdirSync(assets).find((file) => file === request.req.param("name"));
      if (!name) throw new HttpError(404, "There is no such file. Reload the page.");
      return request.body(readFileSync(join(assets, name)), 200, {
        "content-type": getMimeType(name) ?? "application/octet-stream",
        // The name holds a hash of the content.
        "cache-control": "max-age=31536000, immutable",
      });
    })
    .get("*", (request) => {
      if (!isDirectory(packageFile("dist/ui/assets")))
        throw new HttpError(503, 'The web app is not built. Run "npm run build".');
      request.header("cache-control", "no-cache");
      return request.html(readFileSync(packageFile("dist/ui/index.html"), "utf8"));
    });
}
