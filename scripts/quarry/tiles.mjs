// The tiles and the backgrounds of the quarry example.
import { noise, Picture } from './picture.mjs';

export const TILE = 16;
const INK = 0x2a1826;
const ROCK = [0xb9744a, 0xad6943, 0xa05e3f, 0x7f4636];
const DEEP_ROCK = [0x6e3d35, 0x673834, 0x603433, 0x512b2f];
const WALL = [0x4b3149, 0x472e46, 0x432b43, 0x39243b];
const SAND = [0xffe2a8, 0xf0bf7e, 0xd99a5e];
const WOOD = [0xd39c5f, 0x9c6a3f, 0x5f3c2e];

const tile = (colourAt) => new Picture(TILE, TILE, colourAt);

/** Cut stone in courses, which joins up with itself on every side. */
function stone(colours, variant) {
  return (x, y) => {
    const course = y < 6 ? 0 : y < 11 ? 1 : 2;
    const joint = Math.floor(noise(course, variant) * 24);
    if ([5, 15].includes(y) ? noise(x >> 2, y + variant) < 0.8 : x === joint) return colours[3];
    return colours[(course + (x > joint ? 1 : 0) + (noise(x + variant * 16, y) < 0.06 ? 1 : 0)) % 3];
  };
}

/** The colour of the ground at some pixels below its surface. */
function topsoil(x, depth) {
  if (depth < 3) return SAND[Math.min(depth, 1)];
  return depth < 4 + noise(x >> 1, 7) * 2 ? SAND[2] : undefined;
}

/** `open` has a bit for each side that faces the air: 1 above, 2 to the right, 4 below and 8 to the left. */
function rock(open, variant) {
  return tile(stone(ROCK, variant)).paint((x, y) => {
    if ((open & 4 && y === 15) || (open & 2 && x === 15) || (open & 8 && x === 0)) return INK;
    if (open & 1 && topsoil(x, y)) return topsoil(x, y);
    if ((open & 4 && y > 12) || (open & 2 && x > 13)) return ROCK[3];
    return open & 8 && x === 1 ? SAND[2] : undefined;
  });
}

/** A floor whose surface runs between two heights, and the tile under it, into which its topsoil reaches. */
function slope(from, to) {
  const depthAt = (x, y) => Math.floor(y - (from + ((to - from) * (x + 0.5)) / TILE) + 0.5);
  const ground = (below) =>
    tile((x, y) =>
      depthAt(x, y + below) < 0 ? undefined : (topsoil(x, depthAt(x, y + below)) ?? stone(ROCK, 0)(x, y)),
    );
  return [
    { picture: ground(0), outline: `0,${from} 16,${to} 16,16 0,16` },
    { picture: ground(TILE), collides: true },
  ];
}

function ladder() {
  const picture = tile();
  for (const y of [1, 6, 11]) picture.box(3, y, 10, 1, WOOD[0]).box(3, y + 1, 10, 1, WOOD[2]);
  for (const x of [2, 12]) picture.box(x, 0, 1, TILE, WOOD[0]).box(x + 1, 0, 1, TILE, WOOD[1]);
  return picture;
}

function planks(width) {
  return new Picture(width, TILE, (x, y) => (y > 4 ? undefined : y === 4 || x % 8 === 7 ? WOOD[2] : WOOD[y ? 1 : 0]));
}

function spikes() {
  const picture = tile();
  for (const [x, top] of [
    [2, 5],
    [7.5, 2],
    [13, 4],
  ])
    picture
      .line(
        [
          [x, 16],
          [x, top],
        ],
        4.6,
        0xb82f56,
        0.8,
      )
      .line(
        [
          [x - 0.5, 13],
          [x, top],
        ],
        1.6,
        0xff6b86,
        1,
      );
  return picture.outline(INK);
}

function lantern(flicker) {
  const halo = (x, y) =>
    Math.hypot(x - 7.5, y - 8.5) < 6.5 + flicker * 0.6 && (x + y) % 2 === 0 ? 0x8a5550 : undefined;
  return tile(halo)
    .box(7, 0, 2, 4, INK)
    .box(5, 4, 6, 9, INK)
    .box(6, 6, 4, 6, 0xff9a4d)
    .box(7, 7 + flicker, 2, 4 - flicker, 0xfff0c4);
}

function flag(turn) {
  const wave = (x) => Math.round(Math.sin(x * 0.55 - turn) * Math.min(x / 5, 1.3));
  const cloth = (x, y) =>
    x > 2 && Math.abs(y - 6 - wave(x)) < 5 - x / 4 ? (wave(x) > 0 ? 0x2aa397 : 0x4fe0cc) : undefined;
  return tile(cloth).box(1, 0, 2, TILE, 0xe8e2d4);
}

function cart() {
  const picture = tile()
    .oval([5, 5], 3, 3, SAND[1])
    .oval([10, 4], 3, 3, SAND[2])
    .box(1, 5, 14, 7, 0x5d6488)
    .box(1, 5, 14, 1, 0x9aa3c7);
  return picture
    .oval([4, 13], 2.4, 2.4, INK)
    .oval([11, 13], 2.4, 2.4, INK)
    .dot([4, 13], 0x9aa3c7)
    .dot([11, 13], 0x9aa3c7);
}

function shrub() {
  const picture = tile();
  for (const [x, y] of [
    [2, 10],
    [5, 7],
    [8, 5],
    [11, 8],
    [14, 11],
  ])
    picture.line(
      [
        [8, 16],
        [x, y],
      ],
      2.2,
      x % 2 ? 0x5f8a55 : 0x86a95c,
      0.9,
    );
  return picture;
}

const slopes = (name, from, to) => slope(from, to).map((each, i) => [i ? `under ${name}` : name, each]);
const numbered = (name, count, make) => Array.from({ length: count }, (_, i) => [`${name} ${i}`, make(i)]);
const animated = (name, count, draw) =>
  numbered(name, count, (i) => ({ picture: draw(i), frames: i === 0 ? count : 0 }));

/** The tiles by name, in the tileset's order. A tile with `frames` is animated through that many, from itself on. */
export const TILES = new Map([
  ...numbered('rock', 32, (i) => ({ picture: rock(i % 16, i >> 4), collides: true })),
  ...numbered('deep', 3, (i) => ({ picture: tile(stone(DEEP_ROCK, i)), collides: true })),
  ...numbered('wall', 3, (i) => ({ picture: tile(stone(WALL, i + 3)) })),
  ...slopes('/', 16, 0),
  ...slopes('\\', 0, 16),
  ...slopes('a', 16, 8),
  ...slopes('b', 8, 0),
  ...slopes('c', 0, 8),
  ...slopes('d', 8, 16),
  ['H', { picture: ladder(), type: 'ladder' }],
  ['=', { picture: planks(TILE), type: 'oneway' }],
  ['^', { picture: spikes(), type: 'spikes' }],
  ['|', { picture: tile().box(6, 0, 4, TILE, WOOD[2]).box(6, 0, 1, TILE, 0x7d5238) }],
  ['~', { picture: tile((x, y) => (y === 7 ? (x % 4 < 2 ? 0x8d7f94 : 0x5f536d) : undefined)) }],
  [':', { picture: tile((x, y) => (x === 0 ? (y % 4 < 2 ? 0x8d7f94 : 0x5f536d) : undefined)) }],
  ['!', { picture: tile().box(1, 0, 2, TILE, 0xe8e2d4) }],
  ['m', { picture: cart() }],
  ['v', { picture: shrub() }],
  ['o', { picture: tile().oval([5, 14], 4, 3, ROCK[2]).oval([4, 13], 2, 1.4, SAND[2]).oval([12, 15], 3, 2, ROCK[3]) }],
  ...animated('L', 3, lantern),
  ...animated('F', 4, (i) => flag((i * Math.PI) / 2)),
]);

export function deck() {
  const picture = new Picture(4 * TILE, 8).box(2, 5, 60, 2, 0x5d6488).stamp(planks(4 * TILE), 0, 0);
  for (const x of [0, 30, 60])
    picture
      .box(x, 0, 4, 8, 0x5d6488)
      .box(x, 0, 4, 1, 0xd5def0)
      .box(x + 1, 3, 2, 2, 0x7ff3ff);
  return picture;
}

export function sky() {
  const bands = [0x352a5c, 0x4a3268, 0x683c72, 0x8f4a76, 0xba5c74, 0xdd786e, 0xf29c6f, 0xfbc07c];
  const picture = new Picture(640, 640, (x, y) => {
    const band = (y - 150) / 27 + ((x + y) % 2) * 0.14;
    return bands[Math.min(Math.max(Math.floor(band), 0), bands.length - 1)];
  });
  return picture.oval([400, 300], 24, 24, 0xffe9b8);
}

/** A range of flat-topped hills, which repeats from side to side. */
export function mesas(colour, rim, seed) {
  const width = 384;
  const topAt = (x) => {
    const wave = [1, 3, 5].reduce(
      (sum, n) => sum + Math.sin((2 * Math.PI * n * x) / width + seed * n * n) / n ** 0.4,
      0,
    );
    return 44 - Math.min(Math.max(wave * 55, -26), 30) + Math.floor(noise(x >> 3, seed) * 3);
  };
  return new Picture(width, 480, (x, y) => (y < topAt(x) ? undefined : y < topAt(x) + 2 ? rim : colour));
}
