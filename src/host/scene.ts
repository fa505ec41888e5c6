// What the adapters for Excalibur and Kaplay share: their options, and how a scene's colliders become tiles and walls.
import { inArgument, listOf } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { Engine, Foes, FoesOptions, Host, Tiles, Wall } from './api.js';
import { COMMON_OPTIONS, hostFoes } from './host.js';
import { ROUNDING, wallsOfPolygon } from './shapes.js';

/** The options of an adapter that finds the walls in a scene, and draws the bullets there. */
export interface SceneOptions<Sprite, Hero, Solid, Look> extends FoesOptions<Sprite, Hero> {
  /**
   * What foes collide with: objects of the scene, tags of such objects, or rectangles in pixels. They are read on each frame.
   * The default is every tile map and every collider that is fixed in place.
   */
  readonly walls?: Solid | string | Wall | readonly (Solid | string | Wall)[] | (() => Iterable<Solid | string | Wall>);
  /** The tag of one-way platforms. Default `oneWay`. */
  readonly oneWay?: string;
  /** The look of each style of bullet, by the style's name, or `default`. With false, your game draws the bullets. */
  readonly bullets?: false | Readonly<Record<string, Look>>;
  /** The z of bullets and plain sprites. By default it is 1 more than the hero's. */
  readonly z?: number;
}

/** The foes of a scene, which step by themselves. */
export interface SceneFoes<Sprite, Hero = Sprite> extends Foes<Sprite, Hero> {
  /** Releases every foe, and takes foekit out of the scene. */
  stop(): void;
}

/** Where a tile map's tiles are. `at` may say what a tile is, and leaves the other tiles to the scene's colliders. */
export interface SceneGrid extends Required<Omit<Tiles, 'at'>> {
  at?(column: number, row: number): 'solid' | 'oneWay' | undefined;
}

/** How to find and measure the solid things of one engine's scene. */
export interface SceneSolids<Solid> {
  /** Returns what a tag or an object of the `walls` option stands for, or undefined if it is neither. */
  find(source: unknown): readonly Solid[] | undefined;
  /** Returns what counts as a wall when there is no `walls` option. */
  all(): readonly Solid[];
  /** Returns the convex parts of a collider, in the world. */
  polygonsOf(solid: Solid): Point[][];
  isOneWay(solid: Solid): boolean;
  /** For a collider with many parts, returns some values. It is not measured again until one of them changes. */
  versionOf?(solid: Solid): unknown[] | undefined;
  /** Chooses the tile map in which brains measure. The result is asked for its place on each frame. */
  gridOf(solids: readonly Solid[]): (() => SceneGrid) | undefined;
}

type Options = SceneOptions<unknown, unknown, unknown, unknown>;

const TILE_TYPES = ['empty', 'oneWay', 'solid'] as const;

/** Checks the options that are not the host's own, and fills in their defaults. */
export function sceneSettings<Look>(
  place: string,
  options: Pick<SceneOptions<never, unknown, never, Look>, 'hero' | 'oneWay' | 'bullets' | 'z'>,
) {
  inArgument.record(options, place, [...COMMON_OPTIONS, 'walls', 'oneWay', 'bullets', 'z']);
  return {
    oneWay: inArgument.text(options.oneWay ?? 'oneWay', `${place} › oneWay`),
    z: inArgument.number(options.z ?? (Object(options.hero).z ?? 0) + 1, `${place} › z`),
    bullets: options.bullets ?? {},
  };
}

/** Makes a host whose tiles and walls are those of a scene. Its `update` reads them again before it steps. */
export function sceneHost<Sprite, Hero, Solid extends object>(
  engine: Engine<Sprite>,
  solids: SceneSolids<Solid>,
  options: FoesOptions<Sprite, Hero>,
): { host: Host<Sprite, Hero>; update(seconds: number): void } {
  const { walls: given, oneWay, bullets, z, ...common } = options as Options;
  let host: Host<Sprite, Hero> | undefined;
  /** Returns the solids, and puts each rectangle of the option in `rectangles`. Heroes and foes are never walls. */
  const findSolids = (rectangles: unknown[] = []): Solid[] => {
    const sources = typeof given === 'function' ? [...given()] : listOf(given);
    const found = sources.flatMap((source) => {
      const each = solids.find(source);
      if (!each) rectangles.push(source);
      return each ?? [];
    });
    const heroes: unknown[] = [(host ?? options).hero, (host ?? options).otherHeroes].flat();
    return [...new Set(given === undefined ? solids.all() : found)].filter(
      (each) => !heroes.includes(each) && !host?.of(each),
    );
  };
  const gridNow = options.unit === undefined && !options.bounds ? solids.gridOf(findSolids()) : undefined;
  const grid = gridNow && new GridOfWalls(gridNow);
  const measured = new WeakMap<Solid, { key: unknown[] | undefined; walls: Wall[] }>();
  let walls: Wall[] = [];
  const readScene = (): void => {
    walls = [];
    grid?.clear();
    const stripWidth = (grid?.tileWidth ?? options.unit ?? 32) / 2;
    for (const solid of findSolids(walls)) {
      const [version, isOneWay] = [solids.versionOf?.(solid), solids.isOneWay(solid)];
      const key = version && [...version, isOneWay, stripWidth];
      let known = key && measured.get(solid);
      if (!known?.key?.every((each, i) => each === key?.[i])) {
        known = { key, walls: solids.polygonsOf(solid).flatMap((each) => wallsOfPolygon(each, isOneWay, stripWidth)) };
        if (key) measured.set(solid, known);
      }
      for (const wall of known.walls) if (!grid?.fill(wall)) walls.push(wall);
    }
  };
  readScene();
  const made = hostFoes(engine, { ...(common as FoesOptions<Sprite, Hero>), tiles: grid, walls: () => walls });
  host = made;
  const update = (seconds: number): void => {
    readScene();
    made.update(seconds);
  };
  return { host: made, update };
}

function wholeOrNaN(tiles: number): number {
  const whole = Math.round(tiles);
  return Math.abs(tiles - whole) < ROUNDING ? whole : Number.NaN;
}

/** The tiles that walls fill exactly. */
class GridOfWalls implements Tiles {
  left = 0;
  top = 0;
  tileWidth = 0;
  tileHeight = 0;
  columns = 0;
  rows = 0;
  private cells = new Uint8Array();
  private ownTile: SceneGrid['at'];

  constructor(private readonly gridNow: () => SceneGrid) {}

  clear(): void {
    const { at, ...layout } = this.gridNow();
    Object.assign(this, layout, { ownTile: at });
    const count = this.columns * this.rows;
    this.cells = this.cells.length === count ? this.cells.fill(0) : new Uint8Array(count);
  }

  /** Returns false for a wall that is not made of whole tiles. Only the top of a one-way wall matters. */
  fill({ left, top, width, height, oneWay }: Wall): boolean {
    const firstColumn = wholeOrNaN((left - this.left) / this.tileWidth);
    const firstRow = wholeOrNaN((top - this.top) / this.tileHeight);
    const endColumn = firstColumn + wholeOrNaN(width / this.tileWidth);
    const endRow = firstRow + (oneWay ? 1 : wholeOrNaN(height / this.tileHeight));
    if (!(firstColumn >= 0 && firstRow >= 0 && endColumn <= this.columns && endRow <= this.rows)) return false;
    for (let row = firstRow; row < endRow; row++)
      for (let i = row * this.columns + firstColumn; i < row * this.columns + endColumn; i++)
        this.cells[i] = Math.max(this.cells[i], oneWay ? 1 : 2);
    return true;
  }

  at(column: number, row: number): ReturnType<Tiles['at']> {
    return this.ownTile?.(column, row) ?? TILE_TYPES[this.cells[row * this.columns + column]];
  }
}
