import { inArgument, refuse, unknownName } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { tileNames } from '../level/internal.js';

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

/** A level as one agent finds it. A node is the top left tile of the square of tiles that the agent fills. */
export class Ground {
  readonly width: number;
  readonly diagonal: boolean;
  /** The side of that square. */
  readonly span: number;
  readonly cheapest: number;
  private readonly byTile: number[];
  private readonly costAt: Agent['costAt'];

  constructor(
    readonly level: Level,
    { width = 1, diagonal = true, costs = {}, costAt }: Agent,
  ) {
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
    this.cheapest = Math.min(...this.byTile, 1);
  }

  /** What it costs to be at a node: as much as the dearest tile under the agent. */
  cost(column: number, row: number): number {
    const { span } = this;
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

  /** The cost of the dearest tile that the body sweeps on a straight line. */
  dearestAlong(from: Point, to: Point): number {
    const half = Math.max(this.width / 2 - SKIN, SKIN);
    const dx = to.x - from.x;
    const dy = to.y - from.y;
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
