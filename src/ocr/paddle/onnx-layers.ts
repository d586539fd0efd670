import protobuf from "protobufjs";

/** The part of ONNX that the bundled models use. What is left as bytes passes through unread. */
const { root } = protobuf.parse(`
  syntax = "proto2";
  message Model { optional int64 version = 1; optional Graph graph = 7; repeated bytes opsets = 8; }
  message Graph {
    repeated Layer layers = 1; optional string name = 2;
    repeated bytes inputs = 11; repeated bytes outputs = 12;
  }
  message Layer {
    repeated string inputs = 1; repeated string outputs = 2;
    optional string operator = 4; repeated Attribute attributes = 5;
  }
  message Attribute {
    optional string name = 1; optional float float = 2; optional int64 integer = 3;
    optional bytes text = 4; optional Tensor tensor = 5; repeated int64 integers = 8;
    optional int32 type = 20;
  }
  message Tensor { repeated int64 dims = 1; optional int32 type = 2; optional bytes bytes = 9; }
`);

export const [FLOAT, INTEGER] = [1, 2];
const TENSOR = 4;

export interface Tensor {
  readonly dims: readonly number[];
  readonly type: number;
  readonly bytes: Buffer;
}

interface Attribute {
  readonly name: string;
  readonly type: number;
  readonly float?: number;
  readonly integer?: number;
  readonly tensor?: Tensor;
}

export interface Layer {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly [string];
  readonly attributes: readonly Attribute[];
}

interface Model {
  readonly graph: { layers: readonly Layer[] };
}

export function layer(
  operator: string,
  inputs: readonly string[],
  output: string,
  ...attributes: Attribute[]
): Layer {
  return { operator, inputs, outputs: [output], attributes };
}

export function constant(name: string, dims: readonly number[], values: Float32Array): Layer {
  const tensor = { dims, type: FLOAT, bytes: Buffer.from(values.buffer) };
  return layer("Constant", [], name, { name: "value", type: TENSOR, tensor });
}

/** A constant that has the same value for every channel. */
export function uniform(name: string, dims: readonly [number, ...number[]], value: number): Layer {
  return constant(name, dims, new Float32Array(dims[0]).fill(value));
}

/** Copied, since the bytes need not be aligned. */
export const valuesOf = ({ bytes }: Tensor): Float32Array =>
  new Float32Array(new Uint8Array(bytes).buffer);

/** The values of the constants, by name. */
export function constantsOf(layers: readonly Layer[]): Map<string, Tensor | undefined> {
  const constants = layers.filter(({ operator }) => operator === "Constant");
  return new Map(constants.map((each) => [each.outputs[0], each.attributes[0]?.tensor]));
}

export function rewriteLayers(
  onnx: Uint8Array,
  rewrite: (layers: readonly Layer[]) => readonly Layer[],
): Uint8Array {
  const type = root.lookupType("Model");
  const model = type.toObject(type.decode(onnx), { longs: Number, arrays: true }) as Model;
  model.graph.layers = rewrite(model.graph.layers);
  return type.encode(model).finish();
}
