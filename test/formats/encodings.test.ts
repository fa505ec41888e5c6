import { readAseprite } from 'foekit/formats';
import { describe, expect, test } from 'vitest';
import { FILES, read } from './support.js';

const utf8 = (text) => Buffer.from(text);
const utf16le = (text) => Buffer.from(text, 'utf16le');
const utf16be = (text) => utf16le(text).swap16();

const LEVELS = {
  'keep.tmx': FILES['keep.tmx'],
  'caves.ldtk': FILES['caves.ldtk'],
  'room.txt': '@.ö\n###\n',
  'maze.map': 'type octile\nheight 1\nwidth 2\nmap\n.@\n',
};

describe.each([
  ['UTF-8', utf8],
  ['UTF-8 with a byte-order mark', (text) => utf8(`\ufeff${text}`)],
  ['UTF-16LE with a byte-order mark', (text) => utf16le(`\ufeff${text}`)],
  ['UTF-16BE with a byte-order mark', (text) => utf16be(`\ufeff${text}`)],
  ['UTF-16LE at an odd offset in its buffer', (text) => Uint8Array.of(0, ...utf16le(`\ufeff${text}`)).subarray(1)],
])('%s', (_, encode) => {
  test.each(Object.entries(LEVELS))('gives the same level as the text of %s', async (file, text) => {
    expect(await read(file, { [file]: encode(text) })).toEqual(await read(file, { [file]: text }));
  });

  test('gives the same clips as the text of a sprite sheet', () => {
    expect(readAseprite(encode(FILES['lancer.json']))).toEqual(readAseprite(FILES['lancer.json']));
  });
});

describe.each([
  ['UTF-16LE', utf16le],
  ['UTF-16BE', utf16be],
])('%s without a byte-order mark', (_, encode) => {
  test.each(Object.entries(LEVELS))('is refused for %s, and not misread', async (file, text) => {
    await expect(read(file, { [file]: encode(text) })).rejects.toThrow('it is not a text file');
  });

  test('is refused for a sprite sheet', () => {
    expect(() => readAseprite(encode(FILES['lancer.json']))).toThrow('JSON');
  });
});
