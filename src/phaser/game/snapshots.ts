// Decides what a snapshot of a Phaser game holds. It leaves out the objects that never change or are no part of a
// fight, and it adds the variables at the top of the game's files.
import type Phaser from 'phaser';
import { development, type OwnSnapshot, ownSnapshot } from '../../core/index.js';
import type { PhaserModule } from './host.js';
import { isImage, rendererClasses } from './resources.js';
import { installTileSnapshots } from './tile-copies.js';

/** An object that has this key is left out of snapshots. The stand-ins for a browser's features in Node have it. */
export const STATELESS = Symbol.for('foekit.stateless');

const ignoredPrototypes = new WeakMap<PhaserModule, ReadonlySet<object>>();

/**
 * Returns the game's `ignore`, which is true of the objects that snapshots leave out. `given` is the user's own
 * `ignore`.
 */
export function ignoreFilter(
  phaser: PhaserModule,
  given: readonly object[] | ((object: object) => boolean),
): (object: object) => boolean {
  const prototypes = ignoredPrototypes.get(phaser) ?? installSnapshots(phaser);
  const listed = new WeakSet(typeof given === 'function' ? [] : given);
  const { Textures, Animations, Tilemaps } = phaser;

  return (object) => {
    if (listed.has(object) || STATELESS in object) return true;
    for (let prototype = Object.getPrototypeOf(object); prototype; prototype = Object.getPrototypeOf(prototype))
      if (prototypes.has(prototype)) return true;
    if (object instanceof Textures.Texture && isImage(object)) return true;
    if (object instanceof Textures.Frame && isImage(object.texture)) return true;
    // An animation that belongs to one sprite is destroyed with that sprite.
    if (object instanceof Animations.Animation && object.manager instanceof Animations.AnimationManager) return true;
    // A snapshot reaches a map before it reaches `tiles`, which is the map's long list of where each tile is in its
    // tileset.
    if (object instanceof Tilemaps.Tilemap && object.tiles) listed.add(object.tiles);
    return typeof given === 'function' && given(object);
  };
}

/** Gives tile layers and caches their own snapshots, and returns the prototypes of the classes that are left out. */
function installSnapshots(phaser: PhaserModule): ReadonlySet<object> {
  const { Core, Scale, Sound, Tilemaps, Renderer, Cache } = phaser;
  installTileSnapshots(phaser);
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
  ignoredPrototypes.set(phaser, prototypes);
  return prototypes;
}

/**
 * Records which files are in the caches, so that a scene loads a file again after a rewind. The files' contents are
 * left out.
 */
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

type Values = Record<string, unknown>;
/**
 * The command's bundler and `foekit/vite` add these two functions to the end of each file, to read and write the file's top-level
 * variables.
 */
type ModuleAccessors = readonly [read: () => Values, write: (values: Values) => void];

/** Puts the top-level variables of one of the game's files into snapshots. */
class ModuleVariables {
  /** A snapshot reaches the values through this object, so that it can hash them and name them in its messages. */
  private readonly values: Values = {};

  constructor(private readonly accessors: ModuleAccessors) {}

  [ownSnapshot](): OwnSnapshot {
    const [read, write] = this.accessors;
    const values = read();
    return { restore: () => write(values), reaches: [Object.assign(this.values, values)], key: () => 0 };
  }
}

/** The accessors of each file that has loaded so far. Without the command's bundler or `foekit/vite` there are none. */
function loadedFiles(): readonly ModuleAccessors[] {
  return Reflect.get(globalThis, Symbol.for('foekit.moduleVariables')) ?? [];
}

/** Puts the variables of the files that load during a fight into snapshots. A hot reload loads an edited file anew. */
class LaterFiles {
  private readonly first = loadedFiles().length;
  private readonly files: ModuleVariables[] = [];

  [ownSnapshot](): OwnSnapshot {
    const { first, files } = this;
    for (const accessors of loadedFiles().slice(first + files.length)) files.push(new ModuleVariables(accessors));
    return { restore() {}, reaches: [...files], key: () => 0 };
  }
}

/** Returns objects through which snapshots reach the top-level variables of the game's files. */
export function moduleVariables(): object[] {
  const files = loadedFiles().map((accessors) => new ModuleVariables(accessors));
  return development() ? [...files, new LaterFiles()] : files;
}
