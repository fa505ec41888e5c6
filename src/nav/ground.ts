import { hypot, inArgument, refuse, unknownName } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import {
  clearFraction,
  extentOf,
  fixedObstaclesIn,
  type Obstacle,
  overlaps,
  tileNames,
  uprightShape,
} from '../level/internal.js';

/** How one agent gets about. */
export interface Agent {
  /** Of its square body, in tiles. One over 1 wide needs as many free tiles abreast, rounded up. Default 1. */
  readonly width?: number;
  /** Whether it may step diagonally. It never cuts a corner. Default true. */
  readonly diagonal?: boolean;
  /** What crossing a tile costs, by terrain or as `empty` or `oneWay`. `Infinity` forbids it. Default 1. */
  readonly costs?: Readonly<Record<string, number>>;
  /** Multiplies one tile's cost by 1 or more. `Infinity` forbids it. */
  readonly costAt?: (column: number, row: number) => number;
}

export const AGENT_KEYS = ['width', 'diagonal', 'costs', 'costAt'];
const SKIN = 1e-9;
/** A prop that juts less than this into a tile, or into a body's way, is not in it. */
const PROP_SKIN = 0.04;

/** A level as one agent finds it. A node is the top left tile of the square of tiles that the agent fills. */
export class Ground {
  readonly width: number;
  readonly diagonal: boolean;
  /** The side of that square. */
  readonly span: number;
  readonly cheapest: number;
  private readonly byTile: number[];
  private readonly costAt: Agent['costAt'];
  private readonly barriers: readonly Obstacle[];
  private covered: Set<number> | undefined = undefined;

  constructor(
    readonly level: Level,
    { width = 1, diagonal = true, costs = {}, costAt }: Agent,
  ) {
    if (!level?.tiles) inArgument.wrong(level, 'path › level', 'a level');
    this.width = inArgument.number(width, 'path › width', { min: 0, max: 64 });
    this.diagonal = inArgument.flag(diagonal, 'path › diagonal');
    this.span = Math.max(1, Math.ceil(width));
    this.costAt = costAt && inArgument.function(costAt, 'path › costAt');
    const names = tileNames(level);
    for (const [name, cost] of Object.entries(inArgument.record(costs, 'path › costs'))) {
      if (!names.includes(name)) refuse('argument', 'path › costs', unknownName('terrain', name, names));
      if (cost !== Infinity) inArgument.number(cost, `path › costs.${name}`, { min: 0.001 });
    }
    this.byTile = names.map((name, tile) =>
      tile === Tile.solid ? Infinity : Object.hasOwn(costs, name) ? costs[name] : 1,
    );
    this.barriers = fixedObstaclesIn(level);
    this.cheapest = Math.min(...this.byTile, 1);
  }

  /** What every node that can be stood on costs, if they are all alike and the tiles alone say which those are. */
  get evenCost(): number | undefined {
    const isEven = this.byTile.every((cost) => cost === Infinity || cost === this.byTile[Tile.empty]);
    return isEven && !this.costAt && this.barriers.length === 0 ? this.byTile[Tile.empty] : undefined;
  }

  /** Whether two even grounds would have the same nodes and steps, given the same tiles. */
  isLike(other: Ground): boolean {
    return (
      this.span === other.span &&
      this.diagonal === other.diagonal &&
      this.level.width === other.level.width &&
      this.level.height === other.level.height &&
      this.byTile.length === other.byTile.length &&
      this.byTile.every((cost, tile) => (cost === Infinity) === (other.byTile[tile] === Infinity))
    );
  }

  /** What it costs to be at a node: as much as the dearest tile under the agent. */
  cost(column: number, row: number): number {
    const { span } = this;
    if (this.barriers.length > 0 && this.isCovered(column, row)) return Infinity;
    if (span === 1) return this.tileCost(column, row);
    let dearest = 0;
    for (let y = row; y < row + span; y++)
      for (let x = column; x < column + span; x++) dearest = Math.max(dearest, this.tileCost(x, y));
    return dearest;
  }

  tileCost(column: number, row: number): number {
    const { width, height, tiles } = this.level;
    if (column < 0 || row < 0 || column >= width || row >= height) return Infinity;
    const cost = this.byTile[tiles[row * width + column]];
    if (!this.costAt || cost === Infinity) return cost;
    const factor = this.costAt(column, row);
    return factor >= 1
      ? cost * factor
      : inArgument.wrong(factor, `path › costAt(${column}, ${row})`, 'a number of 1 or more');
  }

  centreOf(node: number): Point {
    const { width } = this.level;
    return { x: (node % width) + this.span / 2, y: Math.floor(node / width) + this.span / 2 };
  }

  /** The nodes clear of walls in which the agent would cover a point, nearest first. */
  nodesAt({ x, y }: Point): number[] {
    const { level, span } = this;
    const nodes: number[] = [];
    for (let row = Math.floor(y) - span + 1; row <= y; row++) {
      for (let column = Math.floor(x) - span + 1; column <= x; column++)
        if (this.isClear(column, row)) nodes.push(row * level.width + column);
    }
    const distance = (node: number): number =>
      Math.abs(this.centreOf(node).x - x) + Math.abs(this.centreOf(node).y - y);
    return nodes.sort((a, b) => distance(a) - distance(b));
  }

  /** The node that a route starts on. Beside a prop, the body's own may be one that it cannot stand in the middle of. */
  startAt(point: Point): number | undefined {
    const [own] = this.nodesAt(point);
    if (own === undefined || this.barriers.length === 0) return own;
    const distance = (node: number): number => hypot(this.centreOf(node).x - point.x, this.centreOf(node).y - point.y);
    const { width } = this.level;
    const isFree = (node: number): boolean => !this.isCovered(node % width, Math.floor(node / width));
    if (isFree(own)) return own;
    const around = [-1, 0, 1].flatMap((dy) =>
      [-1, 0, 1].flatMap((dx) => this.nodesAt({ x: point.x + dx, y: point.y + dy })),
    );
    const reachable = around.filter((node) => isFree(node) && this.dearestAlong(point, this.centreOf(node)) < Infinity);
    return reachable.sort((a, b) => distance(a) - distance(b))[0] ?? own;
  }

  /** The cost of the dearest tile that the body sweeps on a straight line. */
  dearestAlong(from: Point, to: Point): number {
    const half = Math.max(this.width / 2 - SKIN, SKIN);
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    if (
      this.barriers.length > 0 &&
      clearFraction(
        this.barriers,
        uprightShape(from.x, from.y, this.width, this.width),
        dx,
        dy,
        Math.min(PROP_SKIN, half),
      ) < 1
    )
      return Infinity;
    const clamp = (share: number): number => Math.min(Math.max(share, 0), 1);
    let dearest = 0;
    for (let column = Math.floor(Math.min(from.x, to.x) - half); column <= Math.max(from.x, to.x) + half; column++) {
      // The stretch of the line during which the body is over this column.
      const first = from.y + dy * (dx === 0 ? 0 : clamp((column - half - from.x) / dx));
      const last = from.y + dy * (dx === 0 ? 1 : clamp((column + 1 + half - from.x) / dx));
      for (let row = Math.floor(Math.min(first, last) - half); row <= Math.max(first, last) + half; row++) {
        dearest = Math.max(dearest, this.tileCost(column, row));
        if (dearest === Infinity) return dearest;
      }
    }
    return dearest;
  }

  private isCovered(column: number, row: number): boolean {
    this.covered ??= new Set(this.barriers.flatMap((barrier) => this.nodesUnder(barrier)));
    return this.covered.has(row * this.level.width + column);
  }

  private nodesUnder({ shape }: Obstacle): number[] {
    const { span, level } = this;
    const [across, down] = [extentOf(shape, 1, 0), extentOf(shape, 0, 1)];
    const nodes: number[] = [];
    for (let row = Math.floor(shape.y - down) - span + 1; row < shape.y + down; row++) {
      const last = Math.min(shape.x + across, level.width);
      for (let column = Math.max(Math.floor(shape.x - across) - span + 1, 0); column < last; column++)
        if (overlaps(uprightShape(column + span / 2, row + span / 2, span, span), shape, PROP_SKIN))
          nodes.push(row * level.width + column);
    }
    return nodes;
  }

  private isClear(column: number, row: number): boolean {
    const { span } = this;
    const { width, height, tiles } = this.level;
    if (column < 0 || row < 0 || column + span > width || row + span > height) return false;
    for (let y = row; y < row + span; y++)
      for (let x = column; x < column + span; x++) if (tiles[y * width + x] === Tile.solid) return false;
    return true;
  }
}

export function checkedPoint(point: Point, place: string): Point {
  inArgument.number(point?.x, `${place}.x`, { min: -1e9, max: 1e9 });
  inArgument.number(point.y, `${place}.y`, { min: -1e9, max: 1e9 });
  return point;
}
