// Snapshots of tile layers. A layer has thousands of tiles and they seldom change, so snapshots share one copy of them.
import type Phaser from 'phaser';
import { type OwnSnapshot, ownSnapshot } from '../../core/index.js';
import type { PhaserModule } from './host.js';

type PhaserTile = Phaser.Tilemaps.Tile;
type LayerData = Phaser.Tilemaps.LayerData;
type Fields = Record<string, unknown>;

/** What a game can change in one tile. */
class TileCopy {
  readonly index: number;
  readonly flags: number;
  readonly alpha: number;
  readonly tint: number;
  readonly rotation: number;
  readonly collisionCallback: PhaserTile['collisionCallback'];
  readonly collisionCallbackContext: object;
  /** This is undefined for the many tiles that have no properties. */
  readonly properties: Fields | undefined;

  constructor(readonly tile: PhaserTile) {
    this.index = tile.index;
    this.flags = flagsOf(tile);
    this.alpha = tile.alpha;
    this.tint = tile.tint;
    this.rotation = tile.rotation;
    this.collisionCallback = tile.collisionCallback;
    this.collisionCallbackContext = tile.collisionCallbackContext;
    this.properties = haveSameFields(tile.properties, undefined) ? undefined : { ...tile.properties };
  }

  matches(tile: PhaserTile | null): boolean {
    if (tile !== this.tile || tile.index !== this.index) return false;
    if (tile.collisionCallback !== this.collisionCallback) return false;
    // Most tiles are empty, and nothing else about an empty tile has any effect.
    if (tile.index === -1) return true;
    return (
      flagsOf(tile) === this.flags &&
      tile.alpha === this.alpha &&
      tile.tint === this.tint &&
      tile.rotation === this.rotation &&
      haveSameFields(tile.properties, this.properties)
    );
  }

  writeBack(): PhaserTile {
    const { tile, flags, properties, ...fields } = this;
    const named = Object.fromEntries(FLAGS.map((name, bit) => [name, (flags & (1 << bit)) !== 0]));
    // Some fields are on the prototype until they are first set. Setting all would make every tile slower to read.
    for (const [name, value] of Object.entries({ ...fields, ...named }))
      if (Reflect.get(tile, name) !== value) Reflect.set(tile, name, value);
    if (!haveSameFields(tile.properties, properties)) tile.properties = { ...properties };
    return tile;
  }
}

/** The names of a tile's flags, in the order of their bits in `flagsOf`. */
const FLAGS =
  'collideLeft collideRight collideUp collideDown faceLeft faceRight faceTop faceBottom visible flipX flipY'.split(' ');

function flagsOf(tile: PhaserTile): number {
  const collides = +tile.collideLeft | (+tile.collideRight << 1) | (+tile.collideUp << 2) | (+tile.collideDown << 3);
  const faces = +tile.faceLeft | (+tile.faceRight << 1) | (+tile.faceTop << 2) | (+tile.faceBottom << 3);
  return collides | (faces << 4) | (+tile.visible << 8) | (+tile.flipX << 9) | (+tile.flipY << 10);
}

function haveSameFields(now: Fields | undefined, before: Fields | undefined): boolean {
  for (const key in now) if (before === undefined || now[key] !== before[key]) return false;
  if (before !== undefined) for (const key in before) if (now?.[key] !== before[key]) return false;
  return true;
}

export interface LayerCopy {
  /** A number that no other copy has. */
  readonly id: number;
  readonly rows: readonly (readonly (TileCopy | null)[])[];
}

const latestCopies = new WeakMap<LayerData, LayerCopy>();
let copiesMade = 0;

function isSameRow(row: readonly (PhaserTile | null)[], copies: readonly (TileCopy | null)[] | undefined): boolean {
  if (row.length !== copies?.length) return false;
  for (let x = 0; x < row.length; x++) {
    const copy = copies[x];
    if (copy === null ? row[x] : !copy.matches(row[x])) return false;
  }
  return true;
}

/** Copies a layer's tiles. For as long as no tile changes, the same copy is returned. */
export function copyTiles(layer: LayerData): LayerCopy {
  const latest = latestCopies.get(layer);
  const { data } = layer;
  if (data.length === latest?.rows.length && data.every((row, y) => isSameRow(row, latest.rows[y]))) return latest;
  const rows = data.map((row, y) =>
    latest && isSameRow(row, latest.rows[y]) ? latest.rows[y] : row.map((tile) => (tile ? new TileCopy(tile) : null)),
  );
  const copy = { id: ++copiesMade, rows };
  latestCopies.set(layer, copy);
  return copy;
}

function restoreTiles(layer: LayerData, copy: LayerCopy): void {
  for (const [y, copies] of copy.rows.entries())
    if (!isSameRow(layer.data[y], copies))
      layer.data[y] = copies.map((each) => each?.writeBack() ?? null) as PhaserTile[];
  latestCopies.set(layer, copy);
}

function snapshotLayer(this: LayerData): OwnSnapshot {
  const fields = { ...this };
  const tiles = copyTiles(this);
  return {
    restore: () => restoreTiles(Object.assign(this, fields), tiles),
    reaches: [this.collideIndexes, this.callbacks, this.properties, this.tilemapLayer],
    key: () => [tiles.id, fields.x, fields.y],
  };
}

/** Makes every tile layer take its own snapshots. */
export function installTileSnapshots(phaser: PhaserModule): void {
  Object.assign(phaser.Tilemaps.LayerData.prototype, { [ownSnapshot]: snapshotLayer });
}
