import type { Dungeon } from './generate.js';
import { boundsOf, fillRect, middleTile } from './rect.js';

/** Rows of text: `#` wall, a space for the rock behind it, `.` floor, `+` door, `@` start and `>` exit. */
export function dungeonRows({ level: { width, height }, rooms, doors, start, exit, steps }: Dungeon): string[] {
  const code = (letter: string): number => letter.charCodeAt(0);
  const letters = new Uint8Array(width * height).fill(code(' '));
  const floor = [...rooms, ...steps.corridors.flat()];
  for (const rect of floor) fillRect(letters, width, boundsOf([rect], 1), code('#'));
  for (const rect of floor) fillRect(letters, width, rect, code('.'));
  const marks = { '+': doors, '>': [middleTile(rooms[exit])], '@': [middleTile(rooms[start])] };
  for (const [letter, tiles] of Object.entries(marks))
    for (const { x, y } of tiles) letters[y * width + x] = code(letter);
  return Array.from({ length: height }, (_, row) =>
    String.fromCharCode(...letters.subarray(row * width, (row + 1) * width)),
  );
}
