// Installs what the tests need from Debian's packages, where that takes no password.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(command) {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, command));
}

/** Tries the packages in turn, until `isThere` says that one has served. */
export function installWithApt(packages, isThere) {
  if (isThere()) return;
  if (process.getuid?.() !== 0 || !onPath("apt-get").some((path) => existsSync(path))) return;
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  spawnSync("apt-get", ["update", "-qq"], options);
  for (const name of packages) {
    if (isThere()) return;
    spawnSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", name], options);
  }
}
