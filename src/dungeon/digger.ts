import FlatQueue from 'flatqueue';
import { boundsOf, fillRect, type Room } from './rect.js';

const ACROSS = 0;
const DOWN = 1;

// The bits of a spot. Those that depend on the way of travel are shifted left by the axis.
const BLOCKED = 1;
const DUG = 2;
const ALONGSIDE = 8;
/** A doorstep of the room that the search in hand is making for. */
const EXIT = 32;

const BAND_ROWS = 32;

const STEP_COST = 4;
const TURN_COST = 16;
/** For each half tile that a door is from the middle of its wall. */
const OFF_CENTRE_COST = 1;
const CORNER_DOOR_COST = 8;
/** Running beside another corridor would make one wider corridor of the two, so it is the last resort. */
const ALONGSIDE_COST = 2000;
/** Guessing a little over the cost of a step keeps a long search narrow. */
const STEP_GUESS = 5;

/** How a state was reached: by a step forward or back along its axis, by a turn on the spot, or through a door. */
const Move = { forward: 0, back: 1, turn: 2, door: 3 } as const;

/** Its straight runs, in order from the doorway of one room to that of the other, and both doorways. */
interface Corridor {
  readonly runs: Room[];
  readonly doorways: Room[];
}

interface Scratch {
  readonly costs: Int32Array;
  readonly moves: Uint8Array;
}

/** Enough for some 2,000 rooms, in 20 MB. */
const MOST_STATES_KEPT = 4_000_000;
let kept: Scratch | undefined;

/** Fresh pages of memory cost more than the searches in them. A search leaves every cost at 0, so the next dungeon can have them. */
function scratchFor(states: number): Scratch {
  if (kept && kept.costs.length >= states) return kept;
  const scratch = { costs: new Int32Array(states), moves: new Uint8Array(states) };
  if (states <= MOST_STATES_KEPT) kept = scratch;
  return scratch;
}

/**
 * Finds corridors, one after another, by A* for a square brush as wide as a corridor. A spot is the brush's top left
 * tile, and a state is a spot and an axis. The brush never touches a room's wall, and the gap between rooms leaves it
 * a way round each, so there always is a corridor, and it opens only the two rooms that it links.
 */
export class Digger {
  private readonly area: Room;
  private readonly spots: Uint8Array;
  /** By state. 0 is unreached. */
  private readonly costs: Int32Array;
  private readonly moves: Uint8Array;
  /** Counted apart, as an array that is emptied gives its memory back. */
  private readonly reached: number[] = [];
  private reachedCount = 0;
  private readonly queue = new FlatQueue<number>();
  private goal: Room;

  constructor(
    rooms: readonly Room[],
    private readonly brush: number,
  ) {
    // Room for a corridor round the outside, and for the marks beside it.
    this.area = boundsOf(rooms, 2 * brush + 2);
    const { x: left, y: top, width: stride, height: rows } = this.area;
    this.spots = new Uint8Array(stride * rows).fill(BLOCKED);
    ({ costs: this.costs, moves: this.moves } = scratchFor(2 * stride * rows));
    this.goal = rooms[0];
    const open = { x: brush + 1, y: brush + 1, width: stride - 3 * brush - 1, height: rows - 3 * brush - 1 };
    fillRect(this.spots, stride, open, 0);
    for (const { x, y, width, height } of rooms) {
      const near = { x: x - left - brush, y: y - top - brush, width: width + brush + 1, height: height + brush + 1 };
      fillRect(this.spots, stride, near, BLOCKED);
    }
  }

  /** A corridor for each pair. They are dug a band of the map at a time, so that a large one stays in the cache. */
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
      // A cost is made negative once its state is done with.
      if (cost < 0) continue;
      costs[state] = -cost;
      if (spots[state >> 1] & (EXIT << (state & 1))) {
        const total = cost + this.doorCost(to, state);
        if (total < bestCost) [best, bestCost] = [state, total];
      }
      const step = (state & 1) === ACROSS ? 2 : 2 * stride;
      this.reach(state + step, cost + STEP_COST, Move.forward);
      this.reach(state - step, cost + STEP_COST, Move.back);
      this.reach(state ^ 1, cost + TURN_COST, Move.turn);
    }
    for (const state of exits) spots[state >> 1] &= ~(EXIT << (state & 1));
    while (this.reachedCount > 0) costs[reached[--this.reachedCount]] = 0;
    queue.clear();
    return this.wayTo(best);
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
    this.queue.push(state, cost + this.guess(state));
  }

  private guess(state: number): number {
    const { area, goal, brush } = this;
    const row = ((state >> 1) / area.width) | 0;
    const x = area.x + (state >> 1) - row * area.width;
    const y = area.y + row;
    const dx = Math.max(goal.x - x, x + brush - goal.x - goal.width, 0);
    const dy = Math.max(goal.y - y, y + brush - goal.y - goal.height, 0);
    const mustTurn = ((state & 1) === ACROSS ? dy : dx) > 0;
    return (dx + dy - brush - 1) * STEP_GUESS + (mustTurn ? TURN_COST : 0);
  }

  private wayTo(end: number): number[] {
    const states = [end];
    for (let state = end, move = this.moves[end]; move !== Move.door; move = this.moves[state]) {
      const step = (state & 1) === ACROSS ? 2 : 2 * this.area.width;
      if (move === Move.turn) state ^= 1;
      else state += move === Move.forward ? -step : step;
      states.push(state);
    }
    return states.reverse();
  }

  /** The states just outside a room's wall that face it squarely. */
  private doorsteps({ x, y, width, height }: Room): number[] {
    const { brush } = this;
    const steps: number[] = [];
    for (let row = y; row <= y + height - brush; row++)
      steps.push(this.stateAt(x - brush - 1, row, ACROSS), this.stateAt(x + width + 1, row, ACROSS));
    for (let column = x; column <= x + width - brush; column++)
      steps.push(this.stateAt(column, y - brush - 1, DOWN), this.stateAt(column, y + height + 1, DOWN));
    return steps;
  }

  private doorCost(room: Room, doorstep: number): number {
    const { x, y } = this.brushAt(doorstep);
    const isAcross = (doorstep & 1) === ACROSS;
    const offset = isAcross ? y - room.y : x - room.x;
    const slack = (isAcross ? room.height : room.width) - this.brush;
    return Math.abs(2 * offset - slack) * OFF_CENTRE_COST + (offset === 0 || offset === slack ? CORNER_DOOR_COST : 0);
  }

  private stateAt(x: number, y: number, axis: number): number {
    return 2 * ((y - this.area.y) * this.area.width + x - this.area.x) + axis;
  }

  /** Later corridors may follow this one or cross it, but should keep a wall away when they go the same way. */
  private mark(state: number): void {
    const { spots, brush } = this;
    const axis = state & 1;
    const [ahead, aside] = axis === ACROSS ? [1, this.area.width] : [this.area.width, 1];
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
    return (state & 1) === ACROSS
      ? { x: x < room.x ? x + width : x - 1, y, width: 1, height }
      : { x, y: y < room.y ? y + height : y - 1, width, height: 1 };
  }
}
