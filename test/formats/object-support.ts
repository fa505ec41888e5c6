// Small maps for the tests of what objects become. Positions and sizes are given in tiles of 16 pixels.
import { objects, read, tiles, tmj } from './support.js';

export const HALL = [...Array(5).fill(`#${'.'.repeat(28)}#`), '#'.repeat(30)];

export const places = ({ actors }) => actors.map(({ kind, x, y }) => [kind, x, y]);
export const messages = ({ notes }) => notes.map(({ message }) => message);
export const at = (type, x, y, more = {}) => ({ type, x: x * 16, y: y * 16, ...more });
export const box = (type, x, y, width, height, more = {}) =>
  at(type, x, y, { width: width * 16, height: height * 16, ...more });
export const points = (...pairs) => pairs.map(([x, y]) => ({ x: x * 16, y: y * 16 }));
export const link = (name, id) => ({ name, type: 'object', value: id });

/** `layers` is a list of objects for one layer, or the objects of each layer by its name. */
export function mapText(layers, rows = HALL, { tileLayers = [], ...more } = {}) {
  const data = [...rows.join('')].map((letter) => Number(letter === '#'));
  const named = Object.entries(Array.isArray(layers) ? { things: layers } : layers);
  const all = [tiles('solid', data), ...tileLayers, ...named.map(([name, list]) => objects(list, { name }))];
  return tmj(all, { width: rows[0].length, height: rows.length, ...more });
}

export const mapOf = (layers, rows = HALL, more = {}, options = undefined) =>
  read('a.tmj', { 'a.tmj': mapText(layers, rows, more) }, options);

/** An LDtk entity of one tile whose feet are at x, y, unless `more` says otherwise. */
export const entity = (name, x, y, fields = {}, more = {}) => ({
  ...{ __identifier: name, __pivot: [0.5, 1], px: [x * 16, y * 16], width: 16, height: 16 },
  fieldInstances: Object.entries(fields).map(([__identifier, __value]) => ({ __identifier, __value })),
  ...more,
});
export const cell = (cx, cy) => ({ cx, cy });

export function projectOf(entityInstances, definitions = [], options = undefined) {
  const grid = { __cWid: 30, __cHei: 6, __gridSize: 16 };
  const intGridCsv = [...HALL.join('')].map((letter) => Number(letter === '#'));
  const layerInstances = [
    { __identifier: 'Entities', __type: 'Entities', ...grid, entityInstances },
    { __identifier: 'Collisions', __type: 'IntGrid', ...grid, layerDefUid: 1, intGridCsv },
  ];
  const project = {
    jsonVersion: '1.5.3',
    defs: { layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: 'wall' }] }], entities: definitions },
    levels: [{ identifier: 'Hall', pxWid: 480, pxHei: 96, layerInstances }],
  };
  return read('a.ldtk', { 'a.ldtk': JSON.stringify(project) }, options);
}
