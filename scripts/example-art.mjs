// Draws the art of the top-down Phaser example. Each letter of a drawing is a pixel of one colour.
import { writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { inRoot } from './tools.mjs';

const COLOURS = {
  s: 0xaab6d3,
  w: 0xeef0e6,
  d: 0x171b33,
  t: 0x3fb8a8,
  r: 0x6a76a8,
  k: 0x414a78,
  f: 0xff9a4d,
  y: 0xffe3b0,
};

const KNIGHT = '...tt... ..ssss.. ..sddd.. ..ssss.w .stttt.w ..ttttsw ..ssss..';
const GOLEM = `
  ................ ................ .....rrrrrr..... ....rrssssrr.... ....rfyrryfr.... ....rrrrrrrr....
  .rrrkkddddkkrrr. rrssrrrrrrrrssrr rrrkrrrffrrrkrrr rrrkrrfyyfrrkrrr rrk.rrrffrrr.krr sss.krrrrrrk.sss
  sss.kkkkkkkk.sss ....rrr..rrr....`;
const EMBER = '.ff. fyyf fyyf .ff.';

/** Frames side by side, at two pixels to a letter. */
function sheet(name, ...drawings) {
  const frames = drawings.map((drawing) => drawing.trim().split(/\s+/));
  const size = frames[0].length * 2;
  const letterAt = (x, y) => frames[Math.floor(x / size)][y >> 1][(x % size) >> 1];
  write(name, size * frames.length, size, (x, y) => COLOURS[letterAt(x, y)]);
}

function write(name, width, height, colourAt) {
  const data = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const colour = colourAt(i % width, Math.floor(i / width));
    if (colour !== undefined) data.set([colour >> 16, (colour >> 8) & 255, colour & 255, 255], i * 4);
  }
  writeFileSync(inRoot(`examples/phaser-topdown/public/${name}.png`), encode({ width, height, data }));
}

const floor = (x, y) => (x === 15 || y === 15 ? 0x12152a : 0x1a1f3a);
const cracked = (x, y) => (x > 2 && x < 12 && y === 4 + (x >> 1) + (x % 3 === 0) ? 0x0f1226 : floor(x, y));
const wall = (x, y) => (y % 8 === 7 || (x + (y < 8 ? 0 : 8)) % 16 === 3 ? 0x232848 : y % 8 === 0 ? 0x58639a : 0x414a78);

sheet('knight', `${KNIGHT} ..s..s..`, `${KNIGHT} ...ss...`);
sheet('golem', `${GOLEM} ....rrr..kkk.... ....kkk.........`, `${GOLEM} ....kkk..rrr.... .........kkk....`);
sheet('ember', EMBER);
write('tiles', 48, 16, (x, y) => [floor, cracked, wall][x >> 4](x % 16, y));
