import { resolve } from "node:path";
import type { SecureContext } from "node:tls";
import { InputError } from "../../core/input-error.ts";
import type { StrategySetup } from "../../core/strategy.ts";
import { FileMemo } from "../../store/file-memo.ts";
import { fileStamp } from "../../store/hash.ts";
import { readTextFile } from "../../store/text-file.ts";

export type NetworkSetup = Pick<StrategySetup, "environment" | "workspaceDirectory">;

export const CERTIFICATES_VARIABLE = "NODE_EXTRA_CA_CERTS";

const contexts = new FileMemo<SecureContext>(4);

/** Node reads the variable by itself only at its start, and so never from the workspace's `.env`. */
export function extraCertificates({
  environment,
  workspaceDirectory,
}: NetworkSetup): SecureContext | undefined {
  const given = environment[CERTIFICATES_VARIABLE];
  if (!given || given === process.env[CERTIFICATES_VARIABLE]) return undefined;
  const path = resolve(workspaceDirectory, given);
  return contexts.get(path, fileStamp(path), () => {
    const text = readTextFile(path);
    if (!text.includes("-----BEGIN CERTIFICATE-----")) {
      throw new InputError(
        `${path}, which ${CERTIFICATES_VARIABLE} names, holds no certificate. Save it in the PEM format.`,
      );
    }
    const { createSecureContext, rootCertificates } = process.getBuiltinModule("node:tls");
    return createSecureContext({ ca: [...rootCertificates, text] });
  });
}
