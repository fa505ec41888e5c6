import { readdirSync, readFileSync } from 'node:fs';
import { readLevel } from 'foekit/formats';
import { inRoot } from '../../scripts/tools.mjs';

export const FOLDER = inRoot('test/formats/files');

/** The text of each of the small files, by its path. */
export const FILES = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true })
    .filter((name) => name.includes('.'))
    .map((name) => [name.replaceAll('\\', '/'), readFileSync(`${FOLDER}/${name}`, 'utf8')]),
);

/** Reads one of the small files, with some of them replaced or added. */
export function read(file, changes = {}, rules = undefined) {
  const files = { ...FILES, ...changes };
  return readLevel(file, (path) => files[path], rules);
}

export function edited(file, from, to) {
  const text = FILES[file].replace(from, to);
  if (text === FILES[file]) throw new Error(`${file} has no ${from}`);
  return { [file]: text };
}

/** `~` is any terrain. */
export function drawn({ width, tiles }) {
  const letters = Array.from(tiles, (tile) => '.#='[tile] ?? '~').join('');
  return letters.match(new RegExp(`.{${width}}`, 'g'));
}

export const notesOf = ({ notes }) => notes.map(({ about, name, count }) => [about, name, count]);
export const flag = (name, value = true) => [{ name, type: 'bool', value }];
export const tiles = (name, data, more = {}) => ({ type: 'tilelayer', name, data, ...more });
export const objects = (all, more = {}) => ({ type: 'objectgroup', name: 'things', objects: all, ...more });

/** A map in Tiled's JSON, of 3 by 2 tiles unless it says otherwise. */
export function tmj(layers, more = {}) {
  return JSON.stringify({ type: 'map', width: 3, height: 2, tilewidth: 16, tileheight: 16, layers, ...more });
}

export const readTmj = (layers, more, rules = undefined) => read('a.tmj', { 'a.tmj': tmj(layers, more) }, rules);
