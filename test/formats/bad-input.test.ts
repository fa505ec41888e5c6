import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { isFoekitError } from 'foekit';
import { readAseprite, readLevel } from 'foekit/formats';
import { patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { readLevels } from '../../src/formats/internal.js';
import { damaged } from '../support/mutate.js';
import { edited, FILES, flag, objects, read, tiles, tmj } from './support.js';

const map = (layers, more = {}) => ['a.tmj', { 'a.tmj': tmj(layers, more) }];
const packed = (compression, bytes) =>
  tiles('a', Buffer.from(bytes).toString('base64'), { encoding: 'base64', compression });
const half = (file) => ({ [file]: FILES[file].slice(0, FILES[file].length / 2) });
const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const HUGE = { width: 4096, height: 4096 };

test.each([
  ...['isometric', 'staggered', 'hexagonal', 'oblique'].map((way) => [
    `keep.tmx: its orientation is "${way}"`,
    'keep.tmx',
    edited('keep.tmx', 'orthogonal', way),
  ]),
  ['nope.tmx: there is no such file', 'nope.tmx', {}],
  ['keep.tmx: its tileset "parts/stone.tsj" is missing', 'keep.tmx', { 'parts/stone.tsj': undefined }],
  ['caves.ldtk: its level file "parts/Deep.ldtkl" is missing', 'caves.ldtk#2', { 'parts/Deep.ldtkl': undefined }],
  [
    'parts/stone.tsj: keep.tmx takes it for a Tiled tileset',
    'keep.tmx',
    { 'parts/stone.tsj': '<!DOCTYPE html><html/>' },
  ],
  ['keep.tmx: it is cut off', 'keep.tmx', half('keep.tmx')],
  ['parts/guard.tx: it is cut off', 'keep.tmx', half('parts/guard.tx')],
  ['parts/stone.tsj: it is cut off', 'keep.tmx', half('parts/stone.tsj')],
  ['caves.ldtk: it is cut off', 'caves.ldtk', half('caves.ldtk')],
  ['keep.tmx: it is empty', 'keep.tmx', { 'keep.tmx': '' }],
  ['keep.tmx: it is not valid XML', 'keep.tmx', edited('keep.tmx', '</group>', '')],
  ['caves.ldtk, line 3: it is not valid JSON', 'caves.ldtk', edited('caves.ldtk', ',', '')],
  [
    'a cycle: keep.tmx → guard.tx → b.tx → guard.tx',
    'keep.tmx',
    {
      ...edited('parts/guard.tx', '<object', '<object template="../b.tx"'),
      'b.tx': '<template><object template="parts/guard.tx"/></template>',
    },
  ],
  ['a cycle: keep.tmx → stone.tsj → stone.tsj', 'keep.tmx', edited('parts/stone.tsj', '{', '{"source":"./stone.tsj",')],
  [
    'a cycle: caves.ldtk → Deep.ldtkl → Deep.ldtkl',
    'caves.ldtk#2',
    { 'parts/Deep.ldtkl': '{"externalRelPath":"Deep.ldtkl"}' },
  ],
  ['layer "keep/floor", row 4, column 7: expected a whole number', 'keep.tmx', edited('keep.tmx', ',3,', ',x,')],
  [
    'keep.tmx › layers › "cast" › objects › "player" › x: expected a number',
    'keep.tmx',
    edited('keep.tmx', '"24"', '"2,4"'),
  ],
  ['it should have 3 by 2 tiles, but has only 2', ...map([tiles('a', [1, 1])])],
  ['expected "zlib" or "gzip" or "zstd", but got "lzma"', ...map([packed('lzma', [])])],
  ['its zlib data is damaged', ...map([packed('zlib', deflateSync(Buffer.alloc(24, 1)).subarray(0, 4))])],
  ['x: expected a number from -1000000000 to 1000000000, but got null', ...map([objects([{ x: null }])])],
  [
    'over the limit of 5000000 properties and points',
    'a.tmj',
    {
      'a.tmj': tmj([objects(Array(60).fill({ template: 'a.tx' }))]),
      'a.tx': `<template><object><polygon points="${'0,0 '.repeat(1e5)}"/></object></template>`,
    },
  ],
  ['it is a Tiled tileset', 'parts/stone.tsj', {}],
  ['it is one level of an LDtk project', 'parts/Deep.ldtkl', {}],
  ['it is an Aseprite animation', 'lancer.json', {}],
  ['it is 100000 by 100000 tiles, and the limit is 4096', ...map([tiles('a', [])], { width: 1e5, height: 1e5 })],
  [
    'and the limit is 4096',
    ...map([tiles('a', undefined, { chunks: [0, 1e8].map((x) => ({ x, y: 0, width: 1, height: 1, data: [1] })) })]),
  ],
  ['over the limit of 100000000 unpacked tiles', ...map(Array(6).fill(packed('zlib', [])), HUGE)],
  ['it holds more tiles than fit', ...map([packed('gzip', gzipSync(Buffer.alloc(50e6)))])],
  ['it holds more tiles than fit', ...map([packed('zstd', [...MAGIC, 0, 0xa0, 1, 0, 0])])],
  ['it has too many blocks', ...map([packed('zstd', [...MAGIC, 0, 0x68, ...Array(300).fill(0)])])],
  ['it has too many blocks', ...map([packed('zstd', [...MAGIC, 0, 0x80, ...Array(3000).fill(0), 1, 0, 0])], HUGE)],
  ['a.tmj: it is nested deeper than the limit of 128', 'a.tmj', { 'a.tmj': '{"layers":['.repeat(1e5) }],
  ...[200, 1e5].map((depth) => [
    'a.tmx: it is nested deeper than the limit of 128',
    'a.tmx',
    { 'a.tmx': `<map>${'<group>'.repeat(depth)}${'</group>'.repeat(depth)}</map>` },
  ]),
  ['over the limit of 2000000 elements', 'a.tmx', { 'a.tmx': `<map>${'<a/>'.repeat(2e6)}</map>` }],
  ['over the limit of 128 MB', 'a.tmx', { 'a.tmx': new Uint8Array(129 << 20) }],
])('%s', (message, file, changes) => expect(read(file, changes)).rejects.toThrow(message));

test('a cycle ends even where each round of it has a new path', async () => {
  const files = { ...FILES, ...edited('parts/guard.tx', '<object', '<object template="parts/guard.tx"') };
  const reading = readLevel('keep.tmx', (path) => files[path.replace(/(parts\/)+/, 'parts/')]);
  await expect(reading).rejects.toThrow('a cycle, or a chain over the limit of 16');
});

describe('a damaged file is read, or refused with an error of our own', () => {
  const cells = Buffer.from(Uint32Array.of(1, 2, 3, 1, 1, 1).buffer);
  const ZSTD = [...MAGIC, 0x20, 24, (24 << 3) | 1, 0, 0, ...cells];
  const files = {
    ...FILES,
    'a.tmj': tmj(
      [
        {
          type: 'group',
          offsetx: 16,
          layers: [packed('zlib', deflateSync(cells)), packed('zstd', ZSTD)],
          properties: flag('solid'),
        },
        tiles('b', undefined, { chunks: [{ x: -2, y: 0, width: 2, height: 1, data: [1, 2] }] }),
        objects([
          { type: 'Mob', gid: 1, x: 8, y: 0, rotation: 30, properties: [{ name: 'health', type: 'int', value: 2 }] },
          { type: 'solid', x: 0, y: 16, width: 32, height: 16 },
          { template: 'parts/guard.tx' },
        ]),
      ],
      { tilesets: [{ firstgid: 1, source: 'parts/stone.tsj' }] },
    ),
  };
  const spliced = (text) =>
    fc
      .tuple(
        fc.nat(text.length),
        fc.constantFrom(0, 1, 1, 3, 40, text.length),
        fc.constantFrom('', ...'"<>/{}[],-09Ae.\\&\0é', '999999999', '1e999', '__proto__'),
      )
      .map(([at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length));
  const mutantsOf = (text) =>
    text[0] === '<'
      ? spliced(text)
      : fc.oneof(
          spliced(text),
          damaged(JSON.parse(text)).map((data) => JSON.stringify(data)),
        );

  test.each([
    ['keep.tmx', 'keep.tmx'],
    ['parts/guard.tx', 'keep.tmx'],
    ['parts/stone.tsj', 'keep.tmx'],
    ['a.tmj', 'a.tmj'],
    ['caves.ldtk', 'caves.ldtk'],
    ['parts/Deep.ldtkl', 'caves.ldtk'],
    ['lancer.json', undefined],
  ])('%s', async (file, top) => {
    const ends = new Set();
    const use = async (text) => {
      if (!top) return readAseprite(text);
      const levels = await readLevels(top, (path) =>
        path === file ? text : Object.hasOwn(files, path) ? files[path] : undefined,
      );
      for (const level of levels)
        await patrol.restore(JSON.parse(JSON.stringify((await patrol.start({ level })).save())));
      return levels;
    };
    const holds = (text) =>
      use(text).then(
        () => void ends.add('read'),
        (error) => {
          if (!isFoekitError(error) || error.kind === 'save') throw error;
          ends.add('refused');
        },
      );
    await fc.assert(fc.asyncProperty(mutantsOf(files[file]), holds), { seed: 7, numRuns: 600 });
    expect(ends).toEqual(new Set(['read', 'refused']));
  });
});
