import { parseLevel, withSurfaces } from 'foekit/level';
import { streamOf } from './platforms.js';

export const SURFACES = {
  '/': 'slopeUp',
  '\\': 'slopeDown',
  H: 'ladder',
  '^': 'hazard',
  a: { slope: [0, 0.5] },
  b: { slope: [0.5, 1] },
  c: { slope: [1, 0.5] },
  d: { slope: [0.5, 0] },
  m: { slope: [0, 0.5, 0] },
  r: { slope: [1, 0], ceiling: true },
  t: { slope: [0, 1], ceiling: true },
};

/** A level from rows of text, in which the letters above and those of `more` are surfaces. */
export function levelOf(rows, more = {}) {
  return withSurfaces(parseLevel(rows.join('\n')), { ...SURFACES, ...more });
}

const HEIGHTS = { '#': [1, 1], '/': [0, 1], '\\': [1, 0] };

/**
 * How far the feet of a box are below the ground, or above it if the result is negative. It is worked out from a level's
 * letters, so that it does not depend on the code that is being tested.
 */
export function depthInGround(rows, { x, y, width, height }) {
  const [left, right] = [x - width / 2 + 1e-8, x + width / 2 - 1e-8];
  let deepest = -Infinity;
  for (let row = Math.floor(y - height + 1e-8); row < y + 1; row++)
    for (let column = Math.floor(left); column < right; column++) {
      const letter = rows[row]?.[column];
      const heights = HEIGHTS[letter] ?? (SURFACES[letter]?.ceiling ? undefined : SURFACES[letter]?.slope);
      if (!heights) continue;
      const [from, to] = [Math.max(left - column, 0), Math.min(right - column, 1)];
      for (const across of [from, to, Math.min(Math.max(0.5, from), to)]) {
        const at = across * (heights.length - 1);
        const i = Math.min(Math.floor(at), heights.length - 2);
        deepest = Math.max(deepest, y - (row + 1 - heights[i] - (heights[i + 1] - heights[i]) * (at - i)));
      }
    }
  return deepest;
}

/** A body, and a level of hills, pits, floors, stray slopes, ladders, hazards and moving platforms. */
export function randomTerrain(seed, { solidShare = 0 } = {}) {
  const [width, height] = [44, 24];
  const random = streamOf(seed);
  const { int, pick } = random;
  const rows = Array.from({ length: height }, () => Array(width).fill('.'));
  const put = (x, y, letter) => {
    if (x >= 0 && x < width && y >= 0 && y < height) rows[y][x] = letter;
  };
  const repeat = (least, most, act) => Array.from({ length: int(least, most) }, act);

  for (let x = 0, top = height - int(2, 5); x < width; ) {
    const piece = pick(['#', '##', '###', '/', '//', '\\', '\\\\', 'ab', 'cd', '#m#', '#^#', 'pit', 'cliff']);
    if (piece === 'pit') x += int(1, 9);
    else if (piece === 'cliff') top = Math.min(Math.max(top + int(-6, 6), 10), height - 2);
    else if (!(/[/a]/.test(piece) && top < 11) && !(/[\\c]/.test(piece) && top > height - 4))
      for (const letter of piece) {
        if ('\\c'.includes(letter)) top++;
        for (let y = top; y < height; y++) put(x, y, '#');
        if (letter !== '#') put(x, top - 1, letter);
        if ('/b'.includes(letter)) top--;
        x++;
      }
  }
  repeat(4, 8, () => {
    const [x, y, letter] = [int(0, width - 3), int(3, height - 6), pick(['#', '=', '='])];
    const length = int(2, 7);
    for (let i = 0; i < length; i++) if (rows[y][x + i] === '.') put(x + i, y, letter);
    if (letter === '#')
      for (const [at, end] of [
        [x - 1, pick(['/', 't', '.'])],
        [x + length, pick(['\\', 'r', '.'])],
      ])
        put(at, y, end);
  });
  repeat(0, 4, () => put(int(0, width - 1), int(3, height - 1), pick([...'/\\abcdmrt^'])));
  repeat(3, 6, () => {
    const [x, top, length] = [int(0, width - 1), int(2, 14), int(3, 16)];
    for (let y = top; y < Math.min(top + length, height - 1); y++)
      if (y < 10 || '.='.includes(rows[y][x])) put(x, y, 'H');
  });
  const platforms = repeat(2, 4, () => ({
    left: int(0, width - 4),
    top: int(4, height - 3) + pick([0, 0, 0.3]),
    width: pick([1.5, 2, 3, 4]),
    height: 0.5,
    moves: pick([
      [{ x: int(-12, 12) }],
      [{ y: int(-10, 6) }],
      [{ x: int(-8, 8), y: int(-6, 6) }],
      [{ x: 5 }, { x: 5, y: -5 }],
    ]),
    loop: random.next() < 0.3,
    speed: pick([1.5, 2, 3, 5]),
    pause: pick([0, 0.5, 1]),
    solid: random.next() < solidShare,
  }));
  const jumper = {
    width: pick([0.4, 0.8, 0.9, 1, 1.4]),
    height: pick([0.6, 0.95, 1.5, 1.9]),
    speed: 4 + random.next() * 5,
    jumpSpeed: pick([0, 10, 14, 14, 18, 21]),
    climbSpeed: pick([3, 5]),
  };
  const text = rows.map((row) => row.join(''));
  return { level: { ...levelOf(text), platforms }, rows: text, jumper, random };
}
