import { constant, constantsOf, INTEGER, type Layer, layer, valuesOf } from "./onnx-layers.ts";

const HEAD = "ConvTranspose Add BatchNormalization Relu ConvTranspose Add Sigmoid";
/** A transposed convolution turns each pixel into a square with this many corners. */
const CORNERS = 4;
const SQUARE_EDGE = 4;

/**
 * The detector ends by doubling its map twice, which the runtime does slowly. This works out the same
 * sixteen pixels as channels of the small map, and spreads them out at the very end.
 */
export function enlargeLast(all: readonly Layer[]): readonly Layer[] {
  const head = all.filter(({ operator }) => operator !== "Constant").slice(-HEAD.split(" ").length);
  const [first, firstShift, normalise, , second, secondShift, last] = head;
  if (head.map(({ operator }) => operator).join(" ") !== HEAD) return all;
  if (!first || !normalise || !last) return all;

  const constants = constantsOf(all);
  const valuesAt = (owner: Layer | undefined, input: number): Float32Array => {
    const tensor = constants.get(owner?.inputs[input] ?? "");
    if (!tensor) throw new Error("The detector's last layers lack their weights.");
    return valuesOf(tensor);
  };
  const [firstWeights, secondWeights] = [valuesAt(first, 1), valuesAt(second, 1)];
  const channels = secondWeights.length / CORNERS;
  const [wide, pixels] = [CORNERS * channels, SQUARE_EDGE ** 2];
  const added: Layer[] = [];
  const table = (
    dims: readonly [number, ...number[]],
    at: (row: number, column: number) => number | undefined,
  ): string => {
    const [rows, columns = 1] = dims;
    const values = Float32Array.from(
      { length: rows * columns },
      (_, index) => at(Math.floor(index / columns), index % columns) ?? 0,
    );
    const name = `head/${added.length}`;
    added.push(constant(name, dims, values));
    return name;
  };
  // The wide map's channel `channel * CORNERS + corner` is that corner of the doubled map's channel.
  const repeated = (values: Float32Array): string =>
    table([wide], (row) => values[Math.floor(row / CORNERS)]);
  const toWide = table([wide, channels, 1, 1], (row, column) => firstWeights[column * wide + row]);
  const toPixels = table([pixels, wide, 1, 1], (pixel, column) => {
    const [y, x] = [Math.floor(pixel / SQUARE_EDGE), pixel % SQUARE_EDGE];
    const [outer, inner] = [2 * (y >> 1) + (x >> 1), 2 * (y % 2) + (x % 2)];
    return column % CORNERS === outer ? secondWeights[column - outer + inner] : 0;
  });
  const statistics = [1, 2, 3, 4].map((input) => repeated(valuesAt(normalise, input)));
  const [shift] = valuesAt(secondShift, 1);
  const blockSize = { name: "blocksize", type: INTEGER, integer: SQUARE_EDGE };
  const layers = [
    layer("Conv", [first.inputs[0] ?? "", toWide, repeated(valuesAt(firstShift, 1))], "head/wide"),
    layer(normalise.operator, ["head/wide", ...statistics], "head/normal", ...normalise.attributes),
    layer("Relu", ["head/normal"], "head/positive"),
    layer("Conv", ["head/positive", toPixels, table([pixels], () => shift)], "head/pixels"),
    layer("Sigmoid", ["head/pixels"], "head/scores"),
    layer("DepthToSpace", ["head/scores"], last.outputs[0], blockSize),
  ];
  return [...all.filter((each) => !head.includes(each)), ...added, ...layers];
}
