// Keeps snapshots of a Phaser game small, by leaving out the objects that never change or are no part of a fight.
import type Phaser from 'phaser';
import { type OwnSnapshot, ownSnapshot } from '../../core/index.js';
import type { Engine } from './host.js';
import { isImage, rendererClasses } from './resources.js';
import { snapshotTilesIn } from './tile-copies.js';

/** A stand-in that holds no state has this key. */
export const STATELESS = Symbol.for('foekit.stateless');

const prepared = new WeakMap<Engine, ReadonlySet<object>>();

/** Returns the game's `ignore`, which also recognises what the user has listed. */
export function recogniseUnchanging(
  engine: Engine,
  given: readonly object[] | ((object: object) => boolean),
): (object: object) => boolean {
  const prototypes = prepared.get(engine) ?? prepare(engine);
  const listed = new WeakSet(typeof given === 'function' ? [] : given);
  const { Textures, Animations, Tilemaps } = engine;

  return (object) => {
    if (listed.has(object) || STATELESS in object) return true;
    for (let kind = Object.getPrototypeOf(object); kind; kind = Object.getPrototypeOf(kind))
      if (prototypes.has(kind)) return true;
    if (object instanceof Textures.Texture && isImage(object)) return true;
    if (object instanceof Textures.Frame && isImage(object.texture)) return true;
    // An animation that belongs to one sprite is destroyed with that sprite.
    if (object instanceof Animations.Animation && object.manager instanceof Animations.AnimationManager) return true;
    // A map is reached before its long list of where each tile is in its tileset.
    if (object instanceof Tilemaps.Tilemap && object.tiles) listed.add(object.tiles);
    return typeof given === 'function' && given(object);
  };
}

function prepare(engine: Engine): ReadonlySet<object> {
  const { Core, Scale, Sound, Tilemaps, Renderer, Cache } = engine;
  snapshotTilesIn(engine);
  Object.assign(Cache.CacheManager.prototype, { [ownSnapshot]: snapshotCaches });
  const classes = [
    Core.Config,
    Scale.ScaleManager,
    Sound.BaseSoundManager,
    Sound.BaseSound,
    // Each layer takes the snapshots of its own tiles.
    Tilemaps.Tile,
    Tilemaps.Tileset,
    Tilemaps.ObjectLayer,
    ...rendererClasses(Renderer),
  ];
  const prototypes = new Set(classes.map(({ prototype }) => prototype as object));
  prepared.set(engine, prototypes);
  return prototypes;
}

/** Copies which files are in the caches, so that a scene loads them again after a rewind. What they hold is left out. */
function snapshotCaches(this: Phaser.Cache.CacheManager): OwnSnapshot {
  const maps = [...Object.values(this), ...Object.values(this.custom)].flatMap((cache) =>
    cache?.entries ? [cache.entries as { entries: object; size: number }] : [],
  );
  const copies = maps.map(({ entries, size }) => ({ entries: { ...entries }, size }));
  return {
    restore() {
      for (const [i, { entries, size }] of copies.entries()) Object.assign(maps[i], { entries: { ...entries }, size });
    },
    key: () => copies.map(({ size }) => size),
  };
}
