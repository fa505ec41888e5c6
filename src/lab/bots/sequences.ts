// A sequence is a run of holds whose directions are relative to an enemy, so that a bot can use it again from the
// other side. This file turns sequences into inputs.
import { hypot } from '../../core/index.js';
import { type Input, type LiveGame, type LiveGameActor, POINTER } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import type { HeroAbilities } from '../abilities.js';

/** Some controls, held for some ticks. */
export interface Hold {
  /** The pointer counts as a control here. */
  readonly held: readonly string[];
  readonly ticks: number;
  /** Where to steer, in eighths of a turn from the way to the enemy. Without a heading, the hero does not steer. */
  readonly heading?: number;
}

export type Sequence = readonly Hold[];

export const TOWARD = 0;
export const AWAY = 4;

const COMPASS = [
  ['right'],
  ['right', 'down'],
  ['down'],
  ['left', 'down'],
  ['left'],
  ['left', 'up'],
  ['up'],
  ['right', 'up'],
] as const;
/** A direction is nearer to an axis than to a diagonal if its share along the other axis is below this. */
const SINE_OF_SIXTEENTH_TURN = 0.3827;

/** The ways in which a hero can steer, and last of all not steering. */
export function headingsIn({ perspective }: LiveGame): (number | undefined)[] {
  return perspective === 'top-down' ? [AWAY, 2, 6, TOWARD, 1, 3, 5, 7, undefined] : [AWAY, TOWARD, undefined];
}

/** The middle of an actor's body. */
export function centreOf({ perspective }: LiveGame, { x, y, height }: LiveGameActor): Point {
  return { x, y: perspective === 'side' ? y - height / 2 : y };
}

export function ticksOf(sequence: Sequence): number {
  return sequence.reduce((sum, { ticks }) => sum + ticks, 0);
}

/** Makes an input. If the pointer is among the controls, it is pressed at `aim`. */
export function inputAt(held: readonly string[], aim: Point): Input {
  const input: Record<string, boolean | Point> = {};
  for (const control of held) input[control] = control === POINTER ? aim : true;
  return input;
}

/** Where an enemy is, as seen from the hero at one moment. */
export class Bearing {
  private readonly toward: number;

  constructor(
    game: LiveGame,
    private readonly directions: HeroAbilities['directions'],
    readonly target: Point,
  ) {
    const [dx, dy] = [target.x - game.hero.x, game.perspective === 'top-down' ? target.y - game.hero.y : 0];
    const least = hypot(dx, dy) * SINE_OF_SIXTEENTH_TURN;
    const across = Math.abs(dx) < least ? [] : [dx < 0 ? 'left' : 'right'];
    const along = Math.abs(dy) <= least ? [] : [dy < 0 ? 'up' : 'down'];
    this.toward = COMPASS.findIndex((names) => names.join() === [...across, ...along].join());
  }

  /** The input of each tick of a sequence. */
  inputsOf(sequence: Sequence, aim = this.target): Input[] {
    const inputs: Input[] = [];
    for (const { held, ticks, heading } of sequence) {
      const input = inputAt([...this.steeringFor(heading), ...held], aim);
      for (let left = ticks; left > 0; left--) inputs.push(input);
    }
    return inputs;
  }

  private steeringFor(heading: number | undefined): string[] {
    if (heading === undefined) return [];
    return COMPASS[(this.toward + heading) % COMPASS.length].flatMap((direction) => this.directions[direction] ?? []);
  }
}
