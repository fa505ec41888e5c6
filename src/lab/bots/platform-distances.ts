import FlatQueue from 'flatqueue';
import { type Level, type Point, Tile } from '../../level/index.js';
import { applyGravity, codeAt, floorBelow, isGround, isStandable, moveInSideView } from '../../level/internal.js';
import { gravityOf, type HeroAbilities } from '../abilities.js';

/** What a jump or a drop costs beyond its length, so that walking is preferred. */
const JUMP_PENALTY = 1;
/** The hero's centre can be this many tiles past the edge of a tile while he still stands on it. */
const MAX_OVERHANG = 0.4;
const BODY_WIDTH = 2 * MAX_OVERHANG;
/** A move has the same arc at any length of step, so these steps can be longer than a tick. */
const STEP_SECONDS = 1 / 20;
const MAX_MOVE_SECONDS = 3;

/**
 * The distance from each standable tile of a side-view level to the nearest destination. Tiles are linked by a few walks and
 * jumps from each. That is rough, but it only has to lead a bot the right way, as the bot simulates its own moves.
 */
export class PlatformDistances {
  /** Whether the level's bottom is open anywhere. */
  readonly hasPits: boolean;
  /** For each standable tile, the tiles from which the hero can reach it in one move. */
  private readonly incoming = new Map<number, [from: number, cost: number][]>();
  private readonly heightInTiles: number;
  private readonly gravity: number;
  private distances = new Map<number, number>();
  private goalsKey = '';

  constructor(
    private readonly level: Level,
    private readonly height: number,
    private readonly abilities: HeroAbilities,
  ) {
    this.gravity = gravityOf(abilities);
    this.heightInTiles = Math.ceil(height);
    this.hasPits = Array.from({ length: level.width }, (_, column) => codeAt(level, column, level.height - 1)).some(
      (tile) => !isGround(tile),
    );
    for (let row = 0; row < level.height; row++)
      for (let column = 0; column < level.width; column++)
        if (isStandable(level, column, row, this.heightInTiles)) this.linkFrom(column, row);
  }

  aim(destinations: readonly Point[]): void {
    const goals = destinations
      .map(({ x, y }) => this.landingNode(Math.floor(x), y))
      .filter((node) => node !== undefined);
    if (goals.join() === this.goalsKey) return;
    this.goalsKey = goals.join();
    this.distances = new Map();
    const queue = new FlatQueue<number>();
    for (const goal of goals) queue.push(goal, 0);
    while (queue.length > 0) {
      const distance = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (this.distances.has(node)) continue;
      this.distances.set(node, distance);
      for (const [from, cost] of this.incoming.get(node) ?? []) queue.push(from, distance + cost);
    }
  }

  /** A point in the air is measured from the floor below it. */
  distanceFrom({ x, y }: Point): number {
    const columns = [x - MAX_OVERHANG, x + MAX_OVERHANG].map(Math.floor);
    const landings = columns.map((column) => floorBelow(this.level, column, y - 0.01));
    const row = Math.min(...landings);
    let shortest = Infinity;
    for (let column = columns[0] - 1; column <= columns[1] + 1; column++) {
      const distance =
        column >= 0 && column < this.level.width ? this.distances.get(this.nodeAt(column, row)) : undefined;
      if (distance !== undefined) shortest = Math.min(shortest, distance + Math.abs(x - column - 0.5));
    }
    return shortest;
  }

  isOverPit({ x, y }: Point): boolean {
    return this.landingNode(Math.floor(x), y) === undefined;
  }

  private nodeAt(column: number, row: number): number {
    return row * this.level.width + column;
  }

  private landingNode(column: number, y: number): number | undefined {
    const row = floorBelow(this.level, column, y - 0.01);
    return isStandable(this.level, column, row, this.heightInTiles) ? this.nodeAt(column, row) : undefined;
  }

  private linkFrom(column: number, row: number): void {
    const { level } = this;
    const { jump } = this.abilities;
    const costs = new Map<number, number>();
    const link = (toColumn: number, fromRow: number): void => {
      const node = this.landingNode(toColumn, fromRow);
      if (node === undefined) return;
      const [across, down] = [Math.abs(toColumn - column), Math.abs(Math.floor(node / level.width) - row)];
      costs.set(node, across + down + (across === 1 && down === 0 ? 0 : JUMP_PENALTY));
    };
    if (codeAt(level, column, row) === Tile.oneWay) link(column, row + 1);
    for (const side of [-1, 1]) {
      const follow = (launch: number, delay: number): void => this.followMove(column, row, side, launch, delay, link);
      follow(0, 0);
      if (jump.height > 0) for (const delay of [0, jump.seconds]) follow((2 * jump.height) / jump.seconds, delay);
    }
    for (const [node, cost] of costs)
      this.incoming.set(node, [...(this.incoming.get(node) ?? []), [this.nodeAt(column, row), cost]]);
  }

  /**
   * Moves a stand-in for the hero from a tile until it is on the floor of another column. `visit` is given each place
   * on the way, because the hero can stop running at any of them, and come straight down.
   *
   * @param launch The upward speed of the jump, or 0 to walk.
   * @param delay For how many seconds the hero rises before he runs.
   */
  private followMove(
    column: number,
    row: number,
    side: number,
    launch: number,
    delay: number,
    visit: (column: number, y: number) => void,
  ): void {
    const { level, height, gravity } = this;
    const { runSpeed } = this.abilities;
    const body = { x: column + 0.5, y: row, width: BODY_WIDTH, height, vy: -launch, onFloor: launch === 0 };
    for (let time = 0; time < MAX_MOVE_SECONDS && body.y < level.height; time += STEP_SECONDS) {
      const { x, onFloor } = body;
      moveInSideView(
        level,
        body,
        time < delay ? 0 : side * runSpeed * STEP_SECONDS,
        applyGravity(body, gravity, STEP_SECONDS),
      );
      visit(Math.floor(body.x), body.y);
      if (body.onFloor && (!onFloor || body.x === x || Math.abs(body.x - column - 0.5) >= 1)) return;
    }
  }
}
