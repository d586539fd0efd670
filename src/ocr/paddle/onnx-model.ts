import { createRequire } from "node:module";
import { isBundled, type ModelFile, readVerified } from "../model-files.ts";
import { fuseLayers } from "./fuse-layers.ts";

export interface Tensor {
  readonly data: Float32Array;
  readonly dims: readonly number[];
}

/** The part of onnxruntime-node that is used here. The pinned release ships no typings. */
interface Runtime {
  Tensor: new (type: "float32", data: Float32Array, dims: readonly number[]) => Tensor;
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Session> };
}

interface Session {
  readonly inputNames: readonly [string];
  run(feeds: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

const SESSION_OPTIONS = {
  // One thread, as the pool has a worker on every core.
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // With it, the second page of each shape claims the detector's memory all over again.
  enableMemPattern: false,
  logSeverityLevel: 3,
};

const sessions = new Map<string, Session>();

function load(file: ModelFile): Uint8Array {
  const onnx = readVerified(file);
  return isBundled(file) ? fuseLayers(onnx) : onnx;
}

/** Runs a model of one input and one output. It is loaded once a worker. */
export async function runModel(file: ModelFile, { data, dims }: Tensor): Promise<Tensor> {
  const runtime: Runtime = createRequire(import.meta.url)("onnxruntime-node");
  const key = `${file.sha256} ${file.path}`;
  const session =
    sessions.get(key) ?? (await runtime.InferenceSession.create(load(file), SESSION_OPTIONS));
  sessions.set(key, session);
  const feeds = { [session.inputNames[0]]: new runtime.Tensor("float32", data, dims) };
  const [output] = Object.values(await session.run(feeds));
  if (!output) throw new Error(`${file.path} gave no output.`);
  return output;
}
