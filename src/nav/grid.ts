// A level as a grid to search: which nodes an agent fits on, and what each costs.

import { hypot, inArgument, refuse, unknownName } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import {
  type BlockGrid,
  blockGridOf,
  clearFraction,
  extentOf,
  FIRST_TERRAIN,
  fixedObstaclesIn,
  fractionToReach,
  type Obstacle,
  overlaps,
  SKIN,
  tileNames,
  uprightShape,
} from '../level/internal.js';
import { type Areas, areasFor, turnsBetween } from './areas.js';

/** The size of a top-down agent, and what different ground costs it. */
export interface Agent {
  /** The width of the agent's square body, in tiles. It needs that many free tiles abreast, rounded up. Default 1. */
  readonly width?: number;
  /** Whether the agent may step diagonally. It never cuts a corner. Default true. */
  readonly diagonal?: boolean;
  /**
   * The cost of crossing a tile, by the name of its terrain, `empty` or `oneWay`. `Infinity` forbids the tile. Default
   * 1, but 10,000 for a hazard, so that a path crosses one only where there is no other way.
   */
  readonly costs?: Readonly<Record<string, number>>;
  /** Returns a factor of 1 or more for the cost of one tile. `Infinity` forbids the tile. */
  readonly costAt?: (column: number, row: number) => number;
}

export const AGENT_KEYS = ['width', 'diagonal', 'costs', 'costAt'];
/** Routes keep clear of corners as if the body were this much wider, where the gaps allow. */
export const CORNER_CLEARANCE = 0.2;
/** A prop that juts into a tile, or into a body's way, by less than this does not block it. */
const PROP_SKIN = 0.04;
/** The cost of a hazard that an agent's `costs` do not name. */
export const HAZARD_COST = 10_000;

/**
 * A level as one agent sees it. The agent fills a square of tiles, and a node is the index of that square's top left.
 * In a level that has blocks, the agent has its exact width instead, and a node is one of the level's `areas`.
 */
export class NavGrid {
  readonly width: number;
  readonly diagonal: boolean;
  /** The side of the agent's square, in whole tiles. It is 1 in a level that has blocks. */
  readonly span: number;
  readonly minCost: number;
  readonly blocks: BlockGrid | undefined;
  /** The least cost of a tile that the agent keeps clear of: that of a hazard if it avoids any, or else `Infinity`. */
  readonly avoidedCost: number;
  private cachedAreas: Areas | undefined = undefined;
  private readonly costByTile: number[];
  private readonly costAt: Agent['costAt'];
  private readonly obstacles: readonly Obstacle[];
  private covered: Set<number> | undefined = undefined;

  constructor(
    readonly level: Level,
    { width = 1, diagonal = true, costs = {}, costAt }: Agent,
  ) {
    if (!level?.tiles) inArgument.wrong(level, 'path › level', 'a level');
    this.width = inArgument.number(width, 'path › width', { min: 0, max: 64 });
    this.diagonal = inArgument.flag(diagonal, 'path › diagonal');
    this.blocks = blockGridOf(level);
    this.span = this.blocks ? 1 : Math.max(1, Math.ceil(width));
    this.costAt = costAt && inArgument.function(costAt, 'path › costAt');
    const names = tileNames(level);
    for (const [name, cost] of Object.entries(inArgument.record(costs, 'path › costs'))) {
      if (!names.includes(name)) refuse('argument', 'path › costs', unknownName('terrain', name, names));
      if (cost !== Infinity) inArgument.number(cost, `path › costs.${name}`, { min: 0.001 });
    }
    this.costByTile = names.map((name, tile) => {
      const terrain = tile < FIRST_TERRAIN ? undefined : level.terrains?.[tile - FIRST_TERRAIN];
      if (tile === Tile.solid || terrain?.shape) return Infinity;
      return Object.hasOwn(costs, name) ? costs[name] : terrain?.damage ? HAZARD_COST : 1;
    });
    const avoidsHazards = level.terrains?.some(({ name, damage }) => damage && !Object.hasOwn(costs, name));
    this.avoidedCost = avoidsHazards ? HAZARD_COST : Infinity;
    this.obstacles = fixedObstaclesIn(level);
    this.minCost = Math.min(...this.costByTile, 1);
  }

  /** Where the agent fits, if the level has blocks. An area is a little inside what `maxCostAlong` allows. */
  get areas(): Areas | undefined {
    this.cachedAreas ??= this.blocks && areasFor(this.level, this.blocks, halfOf(this.width) + SKIN / 2);
    return this.cachedAreas;
  }

  /** The cost of every open node, if they all cost the same and only the tiles decide which are open. */
  get uniformCost(): number | undefined {
    const isUniform = this.costByTile.every((cost) => cost === Infinity || cost === this.costByTile[Tile.empty]);
    const hasOnlyTiles = this.obstacles.length === 0 && !this.blocks;
    return isUniform && !this.costAt && hasOnlyTiles ? this.costByTile[Tile.empty] : undefined;
  }

  /** Whether two grids of uniform cost would have the same nodes and steps, given the same tiles. */
  hasSameRules(other: NavGrid): boolean {
    return (
      this.span === other.span &&
      this.diagonal === other.diagonal &&
      this.level.width === other.level.width &&
      this.level.height === other.level.height &&
      this.costByTile.length === other.costByTile.length &&
      this.costByTile.every((cost, tile) => (cost === Infinity) === (other.costByTile[tile] === Infinity))
    );
  }

  /** Returns the cost of a node, which is that of the most costly tile under the agent. */
  cost(column: number, row: number): number {
    const { span } = this;
    if (this.obstacles.length > 0 && this.isCovered(column, row)) return Infinity;
    if (span === 1) return this.tileCost(column, row);
    let maxCost = 0;
    for (let y = row; y < row + span; y++)
      for (let x = column; x < column + span; x++) maxCost = Math.max(maxCost, this.tileCost(x, y));
    return maxCost;
  }

  tileCost(column: number, row: number): number {
    const { width, height, tiles } = this.level;
    if (column < 0 || row < 0 || column >= width || row >= height) return Infinity;
    const cost = this.costByTile[tiles[row * width + column]];
    if (!this.costAt || cost === Infinity) return cost;
    const factor = this.costAt(column, row);
    return factor >= 1
      ? cost * factor
      : inArgument.wrong(factor, `path › costAt(${column}, ${row})`, 'a number of 1 or more');
  }

  centreOf(node: number): Point {
    const area = this.blocks && this.areas?.areaOf(node);
    if (area) return { x: area.x, y: area.y };
    const { width } = this.level;
    return { x: (node % width) + this.span / 2, y: Math.floor(node / width) + this.span / 2 };
  }

  /** Returns the points that the agent passes through on a route of nodes. */
  pointsAlong(nodes: readonly number[]): Point[] {
    const { areas, diagonal } = this;
    if (!areas) return nodes.map((node) => this.centreOf(node));
    return nodes.flatMap((node, i) => [
      ...(i === 0 ? [] : turnsBetween(areas.areaOf(nodes[i - 1]), areas.areaOf(node), diagonal)),
      this.centreOf(node),
    ]);
  }

  /** Returns the nodes at which the agent would cover a point and be clear of walls, nearest first. */
  nodesAt({ x, y }: Point): number[] {
    const { level, span, areas } = this;
    if (areas) return areas.nodesAt({ x, y });
    const nodes: number[] = [];
    for (let row = Math.floor(y) - span + 1; row <= y; row++) {
      for (let column = Math.floor(x) - span + 1; column <= x; column++)
        if (this.isClear(column, row)) nodes.push(row * level.width + column);
    }
    const distance = (node: number): number =>
      Math.abs(this.centreOf(node).x - x) + Math.abs(this.centreOf(node).y - y);
    return nodes.sort((a, b) => distance(a) - distance(b));
  }

  /** Returns the node that a route starts on. If a prop covers the body's own node, this picks a free one beside it. */
  startAt(point: Point): number | undefined {
    const [own] = this.nodesAt(point);
    if (own === undefined || this.obstacles.length === 0 || this.blocks) return own;
    const distance = (node: number): number => hypot(this.centreOf(node).x - point.x, this.centreOf(node).y - point.y);
    const { width } = this.level;
    const isFree = (node: number): boolean => !this.isCovered(node % width, Math.floor(node / width));
    if (isFree(own)) return own;
    const around = [-1, 0, 1].flatMap((dy) =>
      [-1, 0, 1].flatMap((dx) => this.nodesAt({ x: point.x + dx, y: point.y + dy })),
    );
    const reachable = around.filter((node) => isFree(node) && this.maxCostAlong(point, this.centreOf(node)) < Infinity);
    return reachable.sort((a, b) => distance(a) - distance(b))[0] ?? own;
  }

  /** Whether the body can go straight between two points. It must not touch a hazard, unless its middle starts or ends in one. */
  isClearAlong(from: Point, to: Point): boolean {
    const cost = this.maxCostAlong(from, to);
    return cost < this.avoidedCost || (cost < Infinity && (this.isAvoided(from) || this.isAvoided(to)));
  }

  private isAvoided({ x, y }: Point): boolean {
    return this.tileCost(Math.floor(x), Math.floor(y)) >= this.avoidedCost;
  }

  /** Returns the cost of the most costly tile that the body sweeps over on a straight line. */
  maxCostAlong(from: Point, to: Point, width = this.width): number {
    const { blocks } = this;
    const half = halfOf(width);
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    if (this.obstacles.length > 0) {
      const shape = uprightShape(from.x, from.y, width, width);
      if (clearFraction(this.obstacles, shape, dx, dy, Math.min(PROP_SKIN, half)) < 1) return Infinity;
    }
    const clamp = (fraction: number): number => Math.min(Math.max(fraction, 0), 1);
    let maxCost = 0;
    for (let column = Math.floor(Math.min(from.x, to.x) - half); column <= Math.max(from.x, to.x) + half; column++) {
      // `first` and `last` are the ends, in y, of the part of the line on which the body is over this column.
      const first = from.y + dy * (dx === 0 ? 0 : clamp((column - half - from.x) / dx));
      const last = from.y + dy * (dx === 0 ? 1 : clamp((column + 1 + half - from.x) / dx));
      for (let row = Math.floor(Math.min(first, last) - half); row <= Math.max(first, last) + half; row++) {
        maxCost = Math.max(maxCost, this.tileCost(column, row));
        if (maxCost === Infinity) return maxCost;
        if (!blocks) continue;
        for (const block of blocks.inTile(column, row))
          if (!block.isOneWay && fractionToReach(block, from.x, from.y, dx, dy, half) <= 1) return Infinity;
      }
    }
    return maxCost;
  }

  private isCovered(column: number, row: number): boolean {
    this.covered ??= new Set(this.obstacles.flatMap((obstacle) => this.nodesUnder(obstacle)));
    return this.covered.has(row * this.level.width + column);
  }

  private nodesUnder({ shape }: Obstacle): number[] {
    const { span, level } = this;
    const [extentX, extentY] = [extentOf(shape, 1, 0), extentOf(shape, 0, 1)];
    const nodes: number[] = [];
    for (let row = Math.floor(shape.y - extentY) - span + 1; row < shape.y + extentY; row++) {
      const last = Math.min(shape.x + extentX, level.width);
      for (let column = Math.max(Math.floor(shape.x - extentX) - span + 1, 0); column < last; column++)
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

/** How far an agent reaches from its middle. An agent that only touches a wall is clear of it, unless it has no width. */
function halfOf(width: number): number {
  return Math.max(width / 2 - SKIN, SKIN);
}

export function checkedPoint(point: Point, place: string): Point {
  inArgument.number(point?.x, `${place}.x`, { min: -1e9, max: 1e9 });
  inArgument.number(point.y, `${place}.y`, { min: -1e9, max: 1e9 });
  return point;
}

/** Returns an agent that only walls stop, and the hazards that another agent avoids. */
export function ignoringTerrain({ terrains = [] }: Level, { costs = {}, width }: Agent): Agent {
  const allowed = terrains.filter(({ name, damage }) => damage && Object.hasOwn(costs, name));
  return { width, costs: Object.fromEntries(allowed.map(({ name }) => [name, 1])) };
}
