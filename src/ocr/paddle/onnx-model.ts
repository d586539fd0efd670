import { createRequire } from "node:module";
import { MessageChannel } from "node:worker_threads";
import { isBundled, type ModelFile, readVerified } from "../model-files.ts";
import { fuseLayers } from "./fuse-layers.ts";

export interface Tensor {
  readonly data: Float32Array<ArrayBuffer>;
  readonly dims: readonly number[];
}

/** The part of onnxruntime-node that is used here. The pinned release ships no typings. */
interface Runtime {
  Tensor: new (type: "float32", data: Tensor["data"], dims: readonly number[]) => Tensor;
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

/** Whatever is transferred to a closed port is freed at once. */
const { port1: drain } = new MessageChannel();
drain.close();

let runtime: Runtime | undefined;

/**
 * Runs a model of one input and one output. It is loaded once a worker. Both tensors are freed after
 * `read`: a page's come to over 100 MB, which would set off several full garbage collections.
 */
export async function runModel<Result>(
  file: ModelFile,
  { data, dims }: Tensor,
  read: (output: Tensor) => Result,
): Promise<Result> {
  runtime ??= createRequire(import.meta.url)("onnxruntime-node") as Runtime;
  const key = `${file.sha256} ${file.path}`;
  const session =
    sessions.get(key) ?? (await runtime.InferenceSession.create(load(file), SESSION_OPTIONS));
  sessions.set(key, session);
  const feeds = { [session.inputNames[0]]: new runtime.Tensor("float32", data, dims) };
  const [output] = Object.values(await session.run(feeds));
  if (!output) throw new Error(`${file.path} gave no output.`);
  const result = read(output);
  drain.postMessage(undefined, [data.buffer, output.data.buffer]);
  return result;
}
