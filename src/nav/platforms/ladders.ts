// Finds the parts of a level's ladders that a body can climb.

import type { Level, Point } from '../../level/index.js';
import { hasLadders, isInWall, isLadderAt, moveOnLadder, SKIN } from '../../level/internal.js';
import { isInDanger, type JumperStats } from './jumper.js';
import type { Ladder, Spot } from './tracks.js';

/** In tiles. A body that hangs from the bottom of a ladder keeps at least this much of itself on the ladder. */
const MIN_HOLD = 0.25;
/** In tiles. A body in the air takes hold of a ladder when it is this near to the line that it will climb. */
const GRAB_DISTANCE = 0.25;
/** In tiles. A climbing body that is this far above or below a ladder's last spot still counts as being on that ladder. */
const MAX_OVERSHOOT = 1;

/** All the ladders of a level for one body. Each column is computed when it is first needed. */
export class Ladders {
  /** Whether the body can climb, and the level has anything to climb. */
  readonly exist: boolean;
  private readonly columns = new Map<number, readonly Ladder[]>();

  /** @param level A level without moving platforms. */
  constructor(
    private readonly level: Level,
    private readonly stats: JumperStats,
  ) {
    this.exist = stats.climbSpeed > 0 && hasLadders(level);
  }

  /** Returns the ladders whose columns are within `reach` of an x. */
  near(x: number, reach: number): Ladder[] {
    const found: Ladder[] = [];
    for (let column = Math.max(Math.floor(x - reach), 0); this.exist && column <= x + reach; column++) {
      if (!this.columns.has(column)) this.columns.set(column, this.findLadders(column));
      found.push(...(this.columns.get(column) ?? []));
    }
    return found;
  }

  /** Returns the ladder in a point's column that is level with it, or else at most `slack` above it. */
  at({ x, y }: Point, slack = SKIN): Ladder | undefined {
    return this.near(x, 0).findLast(({ top, bottom }) => y >= top - SKIN && y <= bottom + slack);
  }

  /** Returns the ladder that a climbing body holds. The body may be a little beyond either end of what routes use. */
  heldBy({ x, y }: Point): Ladder | undefined {
    const gapTo = (ladder: Ladder): number => Math.abs(y - clampToLadder(ladder, y));
    return this.near(x, 0)
      .filter((ladder) => gapTo(ladder) <= MAX_OVERSHOOT)
      .sort((a, b) => gapTo(a) - gapTo(b))[0];
  }

  private findLadders(column: number): Ladder[] {
    const { level } = this;
    const width = this.stats.climbWidth;
    // A body that is wider than a tile may fit only if it is flush with one side of the column.
    const shifts = width > 1 && width < 2 ? [0, (1 - width) / 2, (width - 1) / 2] : [0];
    const ladders: Ladder[] = [];
    for (let top = 0; top < level.height; top++) {
      if (!isLadderAt(level, column, top)) continue;
      let bottom = top + 1;
      while (isLadderAt(level, column, bottom)) bottom++;
      const choices = shifts.map((shift) => this.climbableParts(column + 0.5 + shift, top, bottom));
      ladders.push(...choices.reduce((best, each) => (lengthOf(each) > lengthOf(best) ? each : best)));
      top = bottom;
    }
    return ladders;
  }

  /** Has a stand-in for the body climb down a ladder, and starts again below whatever stops it. */
  private climbableParts(x: number, top: number, bottom: number): Ladder[] {
    const { level, stats } = this;
    const lowest = Math.min(bottom + Math.max(stats.height - MIN_HOLD, 0), level.height);
    const parts: Ladder[] = [];
    for (let start = top; start <= bottom; start++) {
      const body = { x, y: start, width: stats.climbWidth, height: stats.height, vy: 0, onFloor: false };
      if (isInWall(level, body) || isInDanger(level, stats, body)) continue;
      const ys = [start];
      for (let holdsOn = true; holdsOn && body.y < lowest - SKIN; ) {
        const from = body.y;
        holdsOn = moveOnLadder(level, body, 0, Math.min(1, lowest - from));
        if (body.y <= from + SKIN || isInDanger(level, stats, body)) break;
        ys.push(body.y);
      }
      start = Math.floor(ys[ys.length - 1]);
      if (ys.length > 1) parts.push(ladderThrough(x, ys));
    }
    return parts;
  }
}

function ladderThrough(x: number, ys: readonly number[]): Ladder {
  const spots: Spot[] = [];
  const ladder = { type: 'ladder', x, top: ys[0], bottom: ys[ys.length - 1], spots } as const;
  for (const y of ys) spots.push({ x, y, ladder: true, track: ladder, index: spots.length });
  return ladder;
}

export function clampToLadder({ top, bottom }: Ladder, y: number): number {
  return Math.min(Math.max(y, top), bottom);
}

function lengthOf(parts: readonly Ladder[]): number {
  return parts.reduce((sum, { top, bottom }) => sum + bottom - top, 0);
}

/** Whether a body in the air is where it takes hold of a ladder. */
export function canGrab({ x, top, bottom }: Ladder, body: Point): boolean {
  const isInLine = Math.abs(body.x - x) <= GRAB_DISTANCE && Math.floor(body.x) === Math.floor(x);
  return isInLine && body.y >= top && body.y <= bottom;
}
