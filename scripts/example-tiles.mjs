// Draws the Phaser example's tileset: stone, mossy stone, a plank, a gate, a pillar and a lantern.
import { writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { inRoot } from './tools.mjs';

/** Each tile is drawn on a grid of 24 dots, of 2 pixels each. */
const [DOTS, SCALE] = [24, 2];
const [MORTAR, STONE, LIT, EDGE, MOSS] = [0x171b33, 0x2f365c, 0x414a78, 0x6a76a8, 0x3a8078];
const [WOOD, BARK, STEEL, FLAME] = [0x8a6a52, 0x4d3b36, 0xaab6d3, 0xff9a4d];

function stone(x, y) {
  if (y % 12 === 11 || (x + (y < 12 ? 0 : 12)) % 24 === 5) return MORTAR;
  return y % 12 === 0 ? LIT : STONE;
}

function pillar(x) {
  if (x < 3 || x > 20) return undefined;
  return x % 6 === 4 ? 0x171b36 : 0x0f1226;
}

function lantern(x, y) {
  const out = Math.abs(x - 11.5);
  if (y >= 9 && y <= 16 && out < 3) return out < 1 && y > 11 ? 0xffe3b0 : FLAME;
  return (y >= 7 && y <= 18 && out < 4) || (y < 7 && y > 2 && out < 1) ? BARK : pillar(x);
}

const TILES = [
  stone,
  (x, y) => (y < 1 ? EDGE : y < 3 + ((((x >> 1) * 7) % 5) >> 1) ? MOSS : stone(x, y)),
  (x, y) => (y < 4 && x < 23 ? WOOD : y < 6 || (y < 9 && Math.abs(x - 11.5) < 10 - y) ? BARK : undefined),
  (x, y) => (x % 8 === 3 ? STEEL : x % 8 === 4 || y === 11 || y === 12 ? EDGE : undefined),
  pillar,
  lantern,
];

const [width, height] = [TILES.length * DOTS * SCALE, DOTS * SCALE];
const data = new Uint8Array(width * height * 4);
for (let i = 0; i < width * height; i++) {
  const [x, y] = [Math.floor((i % width) / SCALE), Math.floor(i / width / SCALE)];
  const colour = TILES[Math.floor(x / DOTS)](x % DOTS, y);
  if (colour !== undefined) data.set([colour >> 16, (colour >> 8) & 255, colour & 255, 255], i * 4);
}
writeFileSync(inRoot('examples/phaser/public/tiles.png'), encode({ width, height, data }));
