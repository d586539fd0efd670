import type { Size } from "../../core/box.ts";
import type { Random } from "../../core/random.ts";
import type { Point } from "../../documents/geometry.ts";
import { type Pixels, toSharp } from "../../documents/page-pixels.ts";
import { SYNTHETIC_NOTICE } from "../pdf/write-pdf.ts";
import { atWidth, blur, type Capture, type Original, ramp } from "./capture.ts";
import { expose, type Scene } from "./expose.ts";
import { type Curl, createWarp, turnedCorners, type Warp } from "./warp.ts";

const CAMERAS = {
  light: {
    width: 1560,
    turn: 1.5,
    keystone: 0.025,
    curl: 0.003,
    shadow: 0.12,
    blur: 0.55,
    noise: 2.5,
    quality: 85,
  },
  medium: {
    width: 1440,
    turn: 3.5,
    keystone: 0.06,
    curl: 0.008,
    shadow: 0.3,
    blur: 0.75,
    noise: 4,
    quality: 75,
  },
  heavy: {
    width: 1350,
    turn: 6.5,
    keystone: 0.1,
    curl: 0.015,
    shadow: 0.48,
    blur: 0.9,
    noise: 6.5,
    quality: 60,
  },
} as const;

type Camera = (typeof CAMERAS)[keyof typeof CAMERAS];

/** Oak, walnut, slate, cloth and a pale worktop. */
const DESK_COLOURS = [
  [176, 134, 88],
  [104, 70, 46],
  [66, 70, 76],
  [72, 94, 122],
  [196, 190, 178],
] as const;

/** The clockwise turn of the stored pixels that each EXIF orientation undoes. */
const STORED_TURNS = [
  { orientation: 1, degrees: 0 },
  { orientation: 6, degrees: 270 },
  { orientation: 6, degrees: 270 },
  { orientation: 8, degrees: 90 },
  { orientation: 3, degrees: 180 },
] as const;

function squared(number: number): number {
  return number * number;
}

function signed(most: number, random: Random): number {
  return most * random.between(0.4, 1) * random.pick([-1, 1]);
}

function drawCurl(camera: Camera, random: Random): Curl {
  const [top, foot] = [signed(camera.curl, random), signed(camera.curl, random)];
  const phase = random.between(0, Math.PI);
  return (x) => {
    const wave = Math.sin(x * 4.2 + phase);
    return { top: top * wave, foot: foot * wave };
  };
}

/** Holds the camera at an angle, and far enough away for the whole page to be in the frame. */
function framePage(paper: Size, frame: Size, camera: Camera, random: Random): Warp {
  const degrees = signed(camera.turn, random);
  const pitch = camera.keystone * random.between(0.4, 1);
  const yaw = signed(camera.keystone / 2, random);
  const tilt = ({ x, y }: Point): Point => ({
    x: x * (1 + pitch * Math.sign(y)),
    y: y * (1 + yaw * Math.sign(x)),
  });
  const reach = turnedCorners(paper, { x: 0, y: 0 }, degrees, tilt);
  const overflow = Math.max(
    ...reach.flatMap(({ x, y }) => [Math.abs(x) / frame.width, Math.abs(y) / frame.height]),
  );
  const scale = random.between(0.465, 0.49) / overflow;
  const page = { width: paper.width * scale, height: paper.height * scale };
  const centre = { x: frame.width / 2, y: frame.height / 2 };
  return createWarp(frame, turnedCorners(page, centre, degrees, tilt), drawCurl(camera, random));
}

/** Noise stretched one way reads as grain. */
function drawDesk(frame: Size, random: Random): Promise<Buffer> {
  const colour = random.pick(DESK_COLOURS);
  const size = random.pick([
    { width: 7, height: 330 },
    { width: 260, height: 8 },
    { width: 120, height: 160 },
  ]);
  const data = new Uint8Array(size.width * size.height * 3);
  for (let offset = 0; offset < data.length; offset += 3) {
    const shade = random.between(0.92, 1.08);
    data.set(
      colour.map((level) => level * shade),
      offset,
    );
  }
  return toSharp({ ...size, channels: 3, data })
    .resize({ ...frame, fit: "fill", kernel: "linear" })
    .raw()
    .toBuffer();
}

/** A lamp to one side, the shadow of the phone, and a crease. */
function drawLight(frame: Size, camera: Camera, random: Random): Scene["light"] {
  const lamp = { x: random.next(), y: random.between(0, 0.6) };
  const phone = { x: random.between(0.1, 0.9), y: random.between(0.85, 1.1) };
  const radius = random.between(0.3, 0.55);
  const lean = random.between(-0.5, 0.5);
  const softness = random.between(0.02, 0.09);
  const crease = random.pick([1 / 3, 1 / 2, 2 / 3]);
  return (inImage, onPage) => {
    const x = inImage.x / frame.width;
    const y = inImage.y / frame.height;
    const falloff = (0.08 + camera.shadow * 0.35) * (squared(x - lamp.x) + squared(y - lamp.y));
    const across = squared((x - phone.x + (y - phone.y) * lean) * 1.5);
    // Fourth powers give a rectangle with round corners.
    const fromPhone = Math.sqrt(Math.sqrt(squared(across) + squared(squared(y - phone.y))));
    const shadow = camera.shadow * ramp((radius - fromPhone) / softness);
    const pastCrease = onPage.y - crease;
    const creaseShade = pastCrease > 0 ? camera.curl * 7 * ramp(1 - pastCrease * 12) : 0;
    return (1 - falloff) * (1 - shadow) * (1 - creaseShade);
  };
}

function encode(image: Pixels, camera: Camera, random: Random): Promise<Buffer> {
  // Messengers and screenshots leave PNG bytes under a JPEG's name.
  if (random.chance(0.04)) return toSharp(image).png({ compressionLevel: 1 }).toBuffer();
  const { orientation, degrees } = random.pick(STORED_TURNS);
  return toSharp(image)
    .rotate(degrees)
    .withMetadata({ orientation })
    .withExifMerge({ IFD0: { ImageDescription: SYNTHETIC_NOTICE } })
    .jpeg({ quality: camera.quality, optimiseCoding: false })
    .toBuffer();
}

export async function photographPage(original: Original): Promise<Capture<Buffer>> {
  const { random } = original;
  const camera = CAMERAS[original.severity];
  const frame = { width: camera.width, height: (camera.width * 4) / 3 };
  const warp = framePage(original.size, frame, camera, random);
  const page = await original.pixels(atWidth(original.size, frame.width * 0.9), 3);
  const scene = {
    warp,
    ground: await drawDesk(frame, random),
    light: drawLight(frame, camera, random),
    paper: random.pick([
      [0.95, 0.92, 0.85],
      [0.9, 0.92, 0.95],
      [0.93, 0.93, 0.91],
    ]),
    ink: 24,
    noise: camera.noise,
  };
  const image = expose(await blur(page, camera.blur), scene, random);
  return { warp, picture: await encode(image, camera, random) };
}
