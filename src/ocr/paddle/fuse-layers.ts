import { enlargeLast } from "./enlarge-last.ts";
import {
  constant,
  constantsOf,
  FLOAT,
  INTEGER,
  type Layer,
  layer,
  rewriteLayers,
  type Tensor,
  uniform,
  valuesOf,
} from "./onnx-layers.ts";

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
  const constants = constantsOf(all);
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
  return rewriteLayers(onnx, (layers) => fuse(enlargeLast(layers)));
}
