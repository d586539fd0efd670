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

const [FLOAT, INTEGER, TENSOR] = [1, 2, 4];

interface Tensor {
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

interface Layer {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly [string];
  readonly attributes: readonly Attribute[];
}

interface Model {
  readonly graph: { layers: readonly Layer[] };
}

function layer(
  operator: string,
  inputs: readonly string[],
  output: string,
  ...attributes: Attribute[]
): Layer {
  return { operator, inputs, outputs: [output], attributes };
}

function constant(name: string, dims: readonly number[], values: Float32Array): Layer {
  const tensor = { dims, type: FLOAT, bytes: Buffer.from(values.buffer) };
  return layer("Constant", [], name, { name: "value", type: TENSOR, tensor });
}

/** A constant that has the same value for every channel. */
function uniform(name: string, dims: readonly [number, ...number[]], value: number): Layer {
  return constant(name, dims, new Float32Array(dims[0]).fill(value));
}

/** Copied, since the bytes need not be aligned. */
const valuesOf = ({ bytes }: Tensor): Float32Array =>
  new Float32Array(new Uint8Array(bytes).buffer);

/** A 1 × 1 convolution of `scale * x + shift`, as one of `x`. A wider one would get its padding shifted. */
function absorbAffine(
  x: string,
  convolution: Layer,
  [weights, biases]: readonly [Tensor, Tensor],
  scale: number,
  shift: number,
): Layer[] {
  const [y] = convolution.outputs;
  const [values, [, width = 0]] = [valuesOf(weights), weights.dims];
  const scaled = values.map((weight) => scale * weight);
  const shifted = valuesOf(biases).map((bias, row) =>
    values.subarray(row * width, (row + 1) * width).reduce((sum, each) => sum + shift * each, bias),
  );
  return [
    constant(`${y}/weights`, weights.dims, scaled),
    constant(`${y}/biases`, biases.dims, shifted),
    { ...convolution, inputs: [x, `${y}/weights`, `${y}/biases`] },
  ];
}

/** `scale * x + shift` as a normalisation, which the runtime folds into a convolution. */
function affine(x: string, y: string, channels: number, scale: number, shift: number): Layer[] {
  const constants = Object.entries({ scale, shift, mean: 0, variance: 1 }).map(([name, value]) =>
    uniform(`${y}/${name}`, [channels], value),
  );
  const inputs = [x, ...constants.flatMap(({ outputs }) => outputs)];
  const epsilon = { name: "epsilon", type: FLOAT, float: 0 };
  return [...constants, layer("BatchNormalization", inputs, y, epsilon)];
}

/** `x * clip(x + 3, 0, 6) / 6`. The convolution only copies: the runtime gates in its fast layout only after one. */
function hardSwish(x: string, y: string, channels: number): Layer[] {
  const [ones, copy, gate] = [`${y}/ones`, `${y}/copy`, `${y}/gate`];
  return [
    uniform(ones, [channels, 1, 1, 1], 1),
    layer("Conv", [x, ones], copy, { name: "group", type: INTEGER, integer: channels }),
    layer("HardSigmoid", [copy], gate, { name: "alpha", type: FLOAT, float: 1 / 6 }),
    layer("Mul", [x, gate], y),
  ];
}

function fuse(all: readonly Layer[]): Layer[] {
  const fused = all.filter(({ operator }) => operator === "Constant");
  const constants = new Map(fused.map((each) => [each.outputs[0], each.attributes[0]?.tensor]));
  const scalarOf = (each: Layer | undefined): number | undefined =>
    each?.inputs
      .map((input) => constants.get(input)?.bytes)
      .find((bytes) => bytes?.length === Float32Array.BYTES_PER_ELEMENT)
      ?.readFloatLE();
  const pending = all.filter(({ operator }) => operator !== "Constant");
  let channels = 0;
  for (let first = pending.shift(); first; first = pending.shift()) {
    const operators = [first, ...pending.slice(0, 3)].map(({ operator }) => operator).join(" ");
    const x = first.inputs.find((input) => !constants.has(input)) ?? "";
    const outputAfter = (more: number): string => pending.splice(0, more).at(-1)?.outputs[0] ?? "";
    const [scale, shift] = [scalarOf(first), scalarOf(pending[0])];
    if (first.operator === "Conv") channels = constants.get(first.inputs[1] ?? "")?.dims[0] ?? 0;
    if (operators === "Add Clip Mul Div") fused.push(...hardSwish(x, outputAfter(3), channels));
    else if (operators.startsWith("Mul Add") && scale !== undefined && shift !== undefined) {
      const y = outputAfter(1);
      const [next, another] = pending.filter(({ inputs }) => inputs.includes(y));
      const [, weights, biases] = next?.inputs.map((input) => constants.get(input)) ?? [];
      if (next?.operator === "Conv" && !another && biases && weights?.dims[3] === 1) {
        fused.push(...absorbAffine(x, next, [weights, biases], scale, shift));
        pending.splice(pending.indexOf(next), 1);
        channels = weights.dims[0] ?? 0;
      } else fused.push(...affine(x, y, channels, scale, shift));
    } else fused.push(first);
  }
  return fused;
}

/**
 * The bundled models spell out each activation as eight steps of arithmetic, which take as long as
 * the convolutions. This writes the same sums in forms that the runtime fuses. It relies on the
 * order of their layers, so it is not for other models.
 */
export function fuseLayers(onnx: Uint8Array): Uint8Array {
  const type = root.lookupType("Model");
  const model = type.toObject(type.decode(onnx), { longs: Number, arrays: true }) as Model;
  model.graph.layers = fuse(model.graph.layers);
  return type.encode(model).finish();
}
