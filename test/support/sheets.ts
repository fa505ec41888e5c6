// A small sheet and its picture, for the tests of drawing and serving a kind's art.
import { encode } from 'fast-png';

export type Colour = readonly [number, number, number];

/** The top left quarter of each frame has this colour, which shows how the frame is turned and mirrored. */
export const MARK: Colour = [255, 0, 255];

/**
 * Makes a sheet with a frame of 16 by 32 pixels for each colour. The first frame is the tag `idle`, and the others are
 * `attack`. A rotated sheet is an atlas, with each frame turned clockwise and trimmed from a whole frame of 32 by 40.
 */
export function sheetOf(colours: readonly Colour[], { image = 'imp.png', rotated = false } = {}) {
  const [across, down] = rotated ? [32, 16] : [16, 32];
  const width = across * colours.length;
  const data = new Uint8Array(width * down * 4);
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = rotated ? [row, 31 - (column % across)] : [column % across, row];
      data.set([...(x < 8 && y < 16 ? MARK : colours[Math.floor(column / across)]), 255], 4 * (row * width + column));
    }
  }
  const trim = { rotated, spriteSourceSize: { x: 8, y: 4, w: 16, h: 32 }, sourceSize: { w: 32, h: 40 } };
  const frames = colours.map((_, i) => ({
    frame: { x: across * i, y: 0, w: 16, h: 32 },
    ...(rotated
      ? { filename: i === 0 ? 'idle.png' : `attack_${i}.png`, ...trim }
      : { filename: `imp ${i}.aseprite`, sourceSize: { w: 16, h: 32 }, duration: 100 }),
  }));
  const frameTags = [
    { name: 'idle', from: 0, to: 0 },
    { name: 'attack', from: 1, to: colours.length - 1 },
  ];
  const json = JSON.stringify({ frames, meta: { image, ...(!rotated && { frameTags }) } });
  return { json, png: Buffer.from(encode({ width, height: down, data })) };
}
