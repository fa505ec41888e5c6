import FlatQueue from 'flatqueue';
import { type Level, type Point, Tile } from '../../level/index.js';
import { codeAt, floorBelow, hasHeadroom, isFoothold, isGround } from '../../level/internal.js';
import type { Repertoire } from '../repertoire.js';

/** What a jump or a drop costs beyond its length, so that walking is preferred. */
const EFFORT = 1;
/** He overhangs a tile by up to this much and still stands on it. */
const OVERHANG = 0.4;

/**
 * A side view's tiles that can be stood on, and how far each is from the nearest destination. Jumps are judged as up,
 * across and down, which is rough, but it only has to draw a bot the right way: the bot tries its moves out for itself.
 */
export class Footholds {
  /** Whether the level's bottom is open anywhere. */
  readonly hasPits: boolean;
  /** For each foothold, those that lead to it. */
  private readonly sources = new Map<number, [from: number, cost: number][]>();
  private readonly tall: number;
  private distances = new Map<number, number>();
  private aimedAt = '';

  constructor(
    private readonly level: Level,
    height: number,
    private readonly repertoire: Repertoire,
  ) {
    this.tall = Math.ceil(height);
    this.hasPits = Array.from({ length: level.width }, (_, column) => codeAt(level, column, level.height - 1)).some(
      (tile) => !isGround(tile),
    );
    for (let row = 0; row < level.height; row++)
      for (let column = 0; column < level.width; column++)
        if (isFoothold(level, column, row, this.tall)) this.linkFrom(column, row);
  }

  aim(destinations: readonly Point[]): void {
    const goals = destinations.map(({ x, y }) => this.landing(Math.floor(x), y)).filter((node) => node !== undefined);
    if (goals.join() === this.aimedAt) return;
    this.aimedAt = goals.join();
    this.distances = new Map();
    const queue = new FlatQueue<number>();
    for (const goal of goals) queue.push(goal, 0);
    while (queue.length > 0) {
      const distance = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (this.distances.has(node)) continue;
      this.distances.set(node, distance);
      for (const [from, cost] of this.sources.get(node) ?? []) queue.push(from, distance + cost);
    }
  }

  /** In the air, it goes by where he would come down. */
  distanceFrom({ x, y }: Point): number {
    const columns = [x - OVERHANG, x + OVERHANG].map(Math.floor);
    const landings = columns.map((column) => floorBelow(this.level, column, y - 0.01));
    const row = Math.min(...landings);
    let least = Infinity;
    for (let column = columns[0] - 1; column <= columns[1] + 1; column++) {
      const distance =
        column >= 0 && column < this.level.width ? this.distances.get(this.nodeAt(column, row)) : undefined;
      if (distance !== undefined) least = Math.min(least, distance + Math.abs(x - column - 0.5));
    }
    return least;
  }

  isOverPit({ x, y }: Point): boolean {
    return this.landing(Math.floor(x), y) === undefined;
  }

  private nodeAt(column: number, row: number): number {
    return row * this.level.width + column;
  }

  private landing(column: number, y: number): number | undefined {
    const row = floorBelow(this.level, column, y - 0.01);
    return isFoothold(this.level, column, row, this.tall) ? this.nodeAt(column, row) : undefined;
  }

  private linkFrom(column: number, row: number): void {
    const { level, tall } = this;
    const { runSpeed, jump } = this.repertoire;
    const costs = new Map<number, number>();
    const link = (toColumn: number, fromRow: number): void => {
      const node = this.landing(toColumn, fromRow);
      if (node === undefined) return;
      const [across, down] = [Math.abs(toColumn - column), Math.abs(Math.floor(node / level.width) - row)];
      costs.set(node, across + down + (across === 1 && down === 0 ? 0 : EFFORT));
    };
    if (codeAt(level, column, row) === Tile.oneWay) link(column, row + 1);
    for (let rise = 0; rise <= jump.height && hasHeadroom(level, column, row - rise, tall); rise++) {
      link(column, row - rise);
      const airborne = rise === 0 ? 0 : jump.seconds * (1 + Math.sqrt(1 - rise / jump.height));
      for (const side of [-1, 1]) {
        for (
          let across = 1;
          across <= 1 + runSpeed * airborne && hasHeadroom(level, column + side * across, row - rise, tall);
          across++
        )
          link(column + side * across, row - rise);
      }
    }
    for (const [node, cost] of costs)
      this.sources.set(node, [...(this.sources.get(node) ?? []), [this.nodeAt(column, row), cost]]);
  }
}
