// Digs the corridors between linked rooms.

import FlatQueue from 'flatqueue';
import { boundsOf, fillRect, type Room } from './rect.js';

const HORIZONTAL = 0;
const VERTICAL = 1;

// The bit flags of a spot. A flag that depends on the direction of travel is shifted left by the axis.
const BLOCKED = 1;
const DUG = 2;
const ALONGSIDE = 8;
/** Marks a doorstep of the room that the current search is heading for. */
const EXIT = 32;

const BAND_ROWS = 32;

const STEP_COST = 4;
const TURN_COST = 16;
/** The cost of each half tile between a door and the middle of its wall. */
const OFF_CENTRE_COST = 1;
const CORNER_DOOR_COST = 8;
/** Running beside another corridor would merge the two into one wider corridor, so it is the last resort. */
const ALONGSIDE_COST = 2000;
/** The heuristic's cost for a step. Estimating a little more than the real cost keeps a long search narrow. */
const STEP_ESTIMATE = 5;

/** How a state was reached: by a step forward or back along its axis, by a turn on the spot, or through a door. */
const Move = { forward: 0, back: 1, turn: 2, door: 3 } as const;

/** A corridor's straight runs, in order from one room's doorway to the other's, and those two doorways. */
interface Corridor {
  readonly runs: Room[];
  readonly doorways: Room[];
}

interface SearchBuffers {
  readonly costs: Int32Array;
  readonly moves: Uint8Array;
}

/** This is enough for about 2,000 rooms, and takes 20 MB. */
const MAX_CACHED_STATES = 4_000_000;
let cachedBuffers: SearchBuffers | undefined;

/**
 * Returns buffers for a search. Allocating them costs more than searching does, so they are kept for the next dungeon.
 * That is safe because a search resets every cost to 0.
 */
function buffersFor(states: number): SearchBuffers {
  if (cachedBuffers && cachedBuffers.costs.length >= states) return cachedBuffers;
  const buffers = { costs: new Int32Array(states), moves: new Uint8Array(states) };
  if (states <= MAX_CACHED_STATES) cachedBuffers = buffers;
  return buffers;
}

/**
 * Finds corridors one after another, by running A* for a square brush that is as wide as a corridor. A "spot" is the
 * position of the brush's top left tile, and a "state" is a spot together with an axis of travel. The brush never
 * touches a room's wall, and the gap between rooms leaves a way round every room. So a corridor always exists, and it
 * opens only the two rooms that it links.
 */
export class CorridorDigger {
  private readonly area: Room;
  private readonly spots: Uint8Array;
  /** The cost of reaching each state, or 0 if the search has not reached it. */
  private readonly costs: Int32Array;
  private readonly moves: Uint8Array;
  /** The states whose costs must be reset. They have a separate count, because emptying an array frees its memory. */
  private readonly reached: number[] = [];
  private reachedCount = 0;
  private readonly queue = new FlatQueue<number>();
  private goal: Room;

  constructor(
    rooms: readonly Room[],
    private readonly brush: number,
  ) {
    // The margin leaves room for a corridor round the outside, and for the flags beside that corridor.
    this.area = boundsOf(rooms, 2 * brush + 2);
    const { x: left, y: top, width: stride, height: rows } = this.area;
    this.spots = new Uint8Array(stride * rows).fill(BLOCKED);
    ({ costs: this.costs, moves: this.moves } = buffersFor(2 * stride * rows));
    this.goal = rooms[0];
    const open = { x: brush + 1, y: brush + 1, width: stride - 3 * brush - 1, height: rows - 3 * brush - 1 };
    fillRect(this.spots, stride, open, 0);
    for (const { x, y, width, height } of rooms) {
      const near = { x: x - left - brush, y: y - top - brush, width: width + brush + 1, height: height + brush + 1 };
      fillRect(this.spots, stride, near, BLOCKED);
    }
  }

  /**
   * Digs a corridor for each pair of rooms. It works on one band of rows at a time, to stay in the processor's cache.
   */
  digAll(pairs: readonly (readonly [from: Room, to: Room])[]): Corridor[] {
    const bands: number[][] = [];
    pairs.forEach(([from], i) => {
      const band = Math.floor((from.y - this.area.y) / BAND_ROWS);
      bands[band] ??= [];
      bands[band].push(i);
    });
    const corridors = new Array<Corridor>(pairs.length);
    for (const i of bands.flat()) corridors[i] = this.dig(...pairs[i]);
    return corridors;
  }

  private dig(from: Room, to: Room): Corridor {
    const states = this.search(from, to);
    for (const state of states) this.mark(state);
    const doorways = [this.doorwayAt(from, states[0]), this.doorwayAt(to, states[states.length - 1])];
    const runs: Room[] = [];
    let corner = doorways[0];
    states.forEach((state, i) => {
      if (i === 0 || state >> 1 !== states[i - 1] >> 1) return;
      const turn = this.brushAt(state);
      runs.push(boundsOf([corner, turn], 0));
      corner = turn;
    });
    runs.push(boundsOf([corner, doorways[1]], 0));
    return { runs, doorways };
  }

  private search(from: Room, to: Room): number[] {
    const { costs, queue, reached, spots } = this;
    const stride = this.area.width;
    const exits = this.doorsteps(to);
    this.goal = to;
    for (const state of exits) spots[state >> 1] |= EXIT << (state & 1);
    for (const state of this.doorsteps(from)) this.reach(state, this.doorCost(from, state) + STEP_COST, Move.door);

    let best = -1;
    let bestCost = Infinity;
    while (queue.length > 0 && (queue.peekValue() as number) < bestCost) {
      const state = queue.pop() as number;
      const cost = costs[state];
      // A state's cost is made negative once the state has been expanded.
      if (cost < 0) continue;
      costs[state] = -cost;
      if (spots[state >> 1] & (EXIT << (state & 1))) {
        const total = cost + this.doorCost(to, state);
        if (total < bestCost) [best, bestCost] = [state, total];
      }
      const step = (state & 1) === HORIZONTAL ? 2 : 2 * stride;
      this.reach(state + step, cost + STEP_COST, Move.forward);
      this.reach(state - step, cost + STEP_COST, Move.back);
      this.reach(state ^ 1, cost + TURN_COST, Move.turn);
    }
    for (const state of exits) spots[state >> 1] &= ~(EXIT << (state & 1));
    while (this.reachedCount > 0) costs[reached[--this.reachedCount]] = 0;
    queue.clear();
    return this.statesTo(best);
  }

  private reach(state: number, costBefore: number, move: number): void {
    const spot = this.spots[state >> 1];
    if (spot & BLOCKED) return;
    const axis = state & 1;
    const widens = spot & (ALONGSIDE << axis) && !(spot & (DUG << axis));
    const cost = costBefore + (widens ? ALONGSIDE_COST : 0);
    const known = this.costs[state];
    if (known === 0) this.reached[this.reachedCount++] = state;
    else if (known <= cost) return;
    this.costs[state] = cost;
    this.moves[state] = move;
    this.queue.push(state, cost + this.estimate(state));
  }

  private estimate(state: number): number {
    const { area, goal, brush } = this;
    const row = ((state >> 1) / area.width) | 0;
    const x = area.x + (state >> 1) - row * area.width;
    const y = area.y + row;
    const dx = Math.max(goal.x - x, x + brush - goal.x - goal.width, 0);
    const dy = Math.max(goal.y - y, y + brush - goal.y - goal.height, 0);
    const mustTurn = ((state & 1) === HORIZONTAL ? dy : dx) > 0;
    return (dx + dy - brush - 1) * STEP_ESTIMATE + (mustTurn ? TURN_COST : 0);
  }

  private statesTo(end: number): number[] {
    const states = [end];
    for (let state = end, move = this.moves[end]; move !== Move.door; move = this.moves[state]) {
      const step = (state & 1) === HORIZONTAL ? 2 : 2 * this.area.width;
      if (move === Move.turn) state ^= 1;
      else state += move === Move.forward ? -step : step;
      states.push(state);
    }
    return states.reverse();
  }

  /** Returns a room's doorsteps: the states just outside its walls in which the brush faces a wall squarely. */
  private doorsteps({ x, y, width, height }: Room): number[] {
    const { brush } = this;
    const steps: number[] = [];
    for (let row = y; row <= y + height - brush; row++)
      steps.push(this.stateAt(x - brush - 1, row, HORIZONTAL), this.stateAt(x + width + 1, row, HORIZONTAL));
    for (let column = x; column <= x + width - brush; column++)
      steps.push(this.stateAt(column, y - brush - 1, VERTICAL), this.stateAt(column, y + height + 1, VERTICAL));
    return steps;
  }

  private doorCost(room: Room, doorstep: number): number {
    const { x, y } = this.brushAt(doorstep);
    const isHorizontal = (doorstep & 1) === HORIZONTAL;
    const offset = isHorizontal ? y - room.y : x - room.x;
    const slack = (isHorizontal ? room.height : room.width) - this.brush;
    return Math.abs(2 * offset - slack) * OFF_CENTRE_COST + (offset === 0 || offset === slack ? CORNER_DOOR_COST : 0);
  }

  private stateAt(x: number, y: number, axis: number): number {
    return 2 * ((y - this.area.y) * this.area.width + x - this.area.x) + axis;
  }

  /**
   * Flags a state as dug. Later corridors may follow or cross this one, but a parallel one should leave a wall between.
   */
  private mark(state: number): void {
    const { spots, brush } = this;
    const axis = state & 1;
    const [ahead, aside] = axis === HORIZONTAL ? [1, this.area.width] : [this.area.width, 1];
    spots[state >> 1] |= DUG << axis;
    for (let along = -brush; along <= brush; along++) {
      const at = (state >> 1) + along * ahead;
      for (let off = 1; off <= brush; off++) {
        spots[at + off * aside] |= ALONGSIDE << axis;
        spots[at - off * aside] |= ALONGSIDE << axis;
      }
    }
  }

  private brushAt(state: number): Room {
    const { area, brush } = this;
    const spot = state >> 1;
    return { x: area.x + (spot % area.width), y: area.y + Math.floor(spot / area.width), width: brush, height: brush };
  }

  /** The piece of wall between a room and one of its doorsteps. */
  private doorwayAt(room: Room, state: number): Room {
    const { x, y, width, height } = this.brushAt(state);
    return (state & 1) === HORIZONTAL
      ? { x: x < room.x ? x + width : x - 1, y, width: 1, height }
      : { x, y: y < room.y ? y + height : y - 1, width, height: 1 };
  }
}
