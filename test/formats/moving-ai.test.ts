import { readLevel } from 'foekit/formats';
import { describe, expect, test } from 'vitest';

const read = (text) => readLevel('arena.map', () => text);

describe('Moving AI maps', () => {
  const text = 'type octile\nheight 2\nwidth 4\nmap\n.GS@\nTWO.\n';

  test.each([text, `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`])('are read, height first', async (source) => {
    expect(await read(source)).toMatchObject({
      width: 4,
      height: 2,
      tiles: Uint8Array.of(0, 0, 0, 1, 1, 1, 1, 0),
    });
  });

  test.each([
    ['TWO.\n', '', 'says 2 rows, but it has 1'],
    ['TWO.', 'TW', 'row 2: its header says 4 columns'],
    ['TWO.', 'TW?.', 'row 2, column 3'],
    ['width 4', 'width 99999', 'from 1 to 4096'],
    ['map\n', '', 'no line "map"'],
  ])('%j as %j is refused', (from, to, message) => expect(read(text.replace(from, to))).rejects.toThrow(message));
});
