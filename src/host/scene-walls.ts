// Reads the tile maps and colliders of an engine's scene as tiles and walls.
import { listOf, refuse } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { Perspective, Rect } from '../world/index.js';
import type { Tiles, Wall } from './api.js';
import { ROUNDING, wallsOfPolygon } from './shapes.js';
import { DEFAULT_UNIT } from './walls.js';

/** An object of a scene, which may be inside another. */
export interface Child {
  readonly parent: Child | null;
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
  /** Chooses the tile map in which brains measure. The result gives the map's place on each frame, until the map is gone. */
  gridOf(solids: readonly Solid[]): (() => SceneGrid | undefined) | undefined;
}

const TILE_TYPES = ['empty', 'oneWay', 'solid'] as const;

export class SceneWalls<Solid extends Child> {
  /** The tiles, if the scene had a tile map when it was first read. */
  grid: GridOfWalls | undefined = undefined;
  /** The walls that are not whole tiles. */
  walls: Wall[] = [];
  private found: readonly Solid[] | undefined = undefined;
  private mapNow: ReturnType<SceneSolids<Solid>['gridOf']> = undefined;
  private readonly measured = new WeakMap<Solid, { key: unknown[]; walls: Wall[] }>();

  constructor(
    private readonly solids: SceneSolids<Solid>,
    private readonly options: { readonly walls?: unknown; readonly unit?: number; readonly bounds?: Rect },
  ) {}

  /** @param isFighter Says which objects are heroes or foes. Neither they nor their children are walls. */
  read(isFighter: (object: unknown) => boolean): void {
    const { unit, bounds } = this.options;
    const isFirstRead = this.found === undefined;
    const walls: Wall[] = [];
    const found = this.findSolids(walls).filter((each) => !isWithin(each, isFighter));
    this.found = found;
    if (isFirstRead ? unit === undefined && !bounds : this.grid) this.followMap(found);
    const { grid } = this;
    const stripWidth = (grid?.tileWidth ?? unit ?? DEFAULT_UNIT) / 2;
    for (const solid of found)
      for (const wall of this.wallsOf(solid, stripWidth)) if (!grid?.fill(wall)) walls.push(wall);
    this.walls = walls;
  }

  /** Whether an object or one of its children was a wall when the scene was last read. */
  hasSolidIn(object: unknown): boolean {
    return this.found?.some((solid) => isWithin(solid, (each) => each === object)) ?? false;
  }

  /** Has the next reading choose and measure the tile map again. */
  forgetGrid(): void {
    this.mapNow = undefined;
  }

  /** Returns the solids, and puts each rectangle of the `walls` option in `rectangles`. */
  private findSolids(rectangles: unknown[]): readonly Solid[] {
    const { walls: given } = this.options;
    if (given === undefined) return this.solids.all();
    const sources: readonly unknown[] = typeof given === 'function' ? [...given()] : listOf(given);
    const found = sources.flatMap((source) => {
      const each = this.solids.find(source);
      if (!each) rectangles.push(source);
      return each ?? [];
    });
    return [...new Set(found)];
  }

  /** Puts the grid where its tile map is. If the game has removed that map, another takes its place. */
  private followMap(found: readonly Solid[]): void {
    if (!this.mapNow?.()) this.mapNow = this.solids.gridOf(found);
    const map = this.mapNow?.();
    if (map) this.grid ??= new GridOfWalls();
    this.grid?.clear(map);
  }

  private wallsOf(solid: Solid, stripWidth: number): Wall[] {
    const { solids, measured } = this;
    const [version, isOneWay] = [solids.versionOf?.(solid), solids.isOneWay(solid)];
    const key = version && [...version, isOneWay, stripWidth];
    const known = key && measured.get(solid);
    if (known?.key.every((each, i) => each === key?.[i])) return known.walls;
    const walls = solids.polygonsOf(solid).flatMap((each) => wallsOfPolygon(each, isOneWay, stripWidth));
    if (key) measured.set(solid, { key, walls });
    return walls;
  }
}

/** Whether an object, or any object that it is inside, passes a test. */
function isWithin(object: Child | null, test: (object: unknown) => boolean): boolean {
  return !!object && (test(object) || isWithin(object.parent, test));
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

  /** Empties the tiles, and moves them to where a map is. With no map they stay where they were. */
  clear(map: SceneGrid | undefined): void {
    const { at, ...layout } = map ?? {};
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

  /** Refuses a foe that is outside the grid, because the level's edges would push it to another place. */
  checkHolds(box: Rect, perspective: Perspective | undefined, place: string): void {
    const isBeside = box.left + box.width < this.left || box.left > this.left + this.columns * this.tileWidth;
    const isAboveOrBelow = box.top + box.height < this.top || box.top > this.top + this.rows * this.tileHeight;
    if (!isBeside && !(isAboveOrBelow && perspective === 'top-down')) return;
    const cause = `it is at x ${box.left}, y ${box.top}, which is outside the tile map that foes stay in.`;
    refuse('argument', place, `${cause} To use a larger area, give the option \`unit\` or \`bounds\`.`);
  }

  at(column: number, row: number): ReturnType<Tiles['at']> {
    return this.ownTile?.(column, row) ?? TILE_TYPES[this.cells[row * this.columns + column]];
  }
}
