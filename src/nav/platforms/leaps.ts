import type { Point } from '../../level/index.js';
import type { Leap } from './flight.js';
import { airTime, type Figures } from './jumper.js';
import { gripOf, type Spot } from './ledges.js';

/** How far over the higher of its two floors the lowest jump goes. */
const CLEARANCE = 0.4;
/** Seconds that a leap keeps in hand, to get across. */
const SPARE = 0.04;
/** The shares of its spare time that a body may wait before it heads across. */
const WAITS = [0, 1, 0.5];

/** The gentlest jump that would do, were nothing in the way. */
export function gentlestLaunch({ speed, jumpSpeed, gravity }: Figures, from: Point, to: Point): number {
  const rise = from.y - to.y;
  const seconds = Math.abs(to.x - from.x) / speed + SPARE;
  const toClear = Math.sqrt(2 * gravity * (Math.max(rise, 0) + CLEARANCE));
  const toCross = gravity * seconds * seconds > 2 * rise ? rise / seconds + (gravity * seconds) / 2 : 0;
  return Math.min(Math.max(toClear, toCross), jumpSpeed);
}

/** The ways worth trying to get to a spot, quickest first. A body that does not jump leaves the floor at `via`. */
export function waysTo(figures: Figures, type: Leap['type'], from: Point, via: number, to: Spot): Iterable<Leap> {
  return type === 'jump' ? jumps(figures, from, to) : across(figures, type, from, to, 0, via);
}

function* jumps(figures: Figures, from: Point, to: Spot): Generator<Leap> {
  const { jumpSpeed, gravity, speed } = figures;
  const gentlest = gentlestLaunch(figures, from, to);
  const rise = from.y - to.y;
  const { spots } = to.ledge;
  const sides = [-1, 1].filter((side) => rise > 0 && to === spots.at(side < 0 ? 0 : -1));
  for (const launch of new Set([gentlest, (2 * gentlest + jumpSpeed) / 3, jumpSpeed])) {
    yield* across(figures, 'jump', from, to, launch, from.x);
    // Out, up past the end of a ledge that is overhead, and back onto it.
    for (const side of sides) {
      const via = to.x + side * gripOf(figures);
      if (side * (via - from.x) <= 0 || Math.abs(via - from.x) / speed > launch / gravity) continue;
      yield leap('jump', from, to, launch, via, -Math.sqrt(launch * launch - 2 * gravity * rise));
      yield leap('jump', from, to, launch, via, -Math.sqrt(Math.max(launch * launch - 2 * gravity * (rise - 1), 0)));
    }
  }
}

/** The ways to rise or fall at `via`, and head across sooner or later. */
export function* across(
  figures: Figures,
  type: Leap['type'],
  from: Point,
  to: Point,
  launch: number,
  via: number,
): Generator<Leap> {
  const crossing = Math.abs(to.x - via) / figures.speed;
  const spare = airTime(figures, launch, from.y - to.y) - crossing - SPARE;
  for (const wait of WAITS) {
    yield leap(type, from, to, launch, via, wait === 0 ? -launch : wait * spare * figures.gravity - launch);
    if (crossing === 0 || !(spare > 0)) return;
  }
}

/** Adding 0 turns -0 into 0, as JSON would. */
function leap(type: Leap['type'], from: Point, to: Point, launch: number, via: number, turn: number): Leap {
  return { type, from: { x: from.x, y: from.y }, to: { x: to.x, y: to.y }, launch: launch + 0, via, turn: turn + 0 };
}
