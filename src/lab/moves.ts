// The hero's inputs as a search sees them: combinations of controls, each held for some ticks.
import type { RandomStream } from '../core/index.js';
import { type Input, type LiveGame, POINTER } from '../game/internal.js';
import type { Point } from '../level/index.js';
import { type HeroAbilities, inputOf } from './abilities.js';
import { scaledTicks } from './game-queries.js';
import { hasLadder } from './surfaces.js';

export const NO_INPUT: Input = Object.freeze({});

/** One move of the hero: an input, and the number of ticks for which it is held. */
export interface InputHold {
  readonly input: Input;
  readonly ticks: number;
}

/** Joins the inputs of neighbouring ticks into holds. */
export function holdsOf(inputs: readonly Input[]): InputHold[] {
  const holds: { input: Input; ticks: number }[] = [];
  for (const input of inputs) {
    const last = holds.at(-1);
    if (last?.input === input) last.ticks++;
    else holds.push({ input, ticks: 1 });
  }
  return holds;
}

/** The input of each tick of some holds. */
export function inputsOf(holds: readonly InputHold[]): Input[] {
  return holds.flatMap(({ input, ticks }) => Array<Input>(ticks).fill(input));
}

/** In ticks at 60 a second. */
const MAX_HOLD = 130;
/** How many buttons are held with the steering. Each entry is equally likely. */
const BUTTON_COUNTS = [0, 0, 1, 1, 1, 1, 1, 2, 2, 3];
/** A button that was seen to move or guard the hero is picked this many times as often as any other. */
const MOVE_WEIGHT = 5;
const POINTER_CHANCE = 0.04;
/** In tiles. */
const POINTER_RANGE = 10;

/**
 * Picks random inputs from all of the hero's controls. No control is left out for seeming to do nothing, as it may work
 * only in the air, with another control, or after a long hold.
 */
export class InputPicker {
  private readonly steering: readonly (readonly string[])[];
  private readonly buttons: readonly string[];
  private readonly weights: readonly number[];
  /** Equal inputs are the same object, so that they can be compared quickly. */
  private readonly known = new Map<string, Input>([['[]', NO_INPUT]]);

  constructor(
    private readonly game: LiveGame,
    { steering, moves, climb }: HeroAbilities,
    private readonly random: RandomStream,
    without: readonly string[] = [],
  ) {
    this.steering = steering.filter((held) => !held.some((control) => without.includes(control)));
    const excluded = [...without, ...steering.flat()];
    this.buttons = game.definition.controls.filter((control) => !excluded.includes(control));
    const climbs = hasLadder(game) ? [climb?.up, climb?.down] : [];
    this.weights = this.buttons.map((button) => ([...moves, ...climbs].includes(button) ? MOVE_WEIGHT : 1));
  }

  /** A way of steering, with up to three buttons. Now and then it also points at an enemy or at a place near the hero. */
  input(): Input {
    const { random, buttons, weights } = this;
    const held = random.chance(0.25) ? [] : [...random.pick(this.steering)];
    for (let left = buttons.length > 0 ? random.pick(BUTTON_COUNTS) : 0; left > 0; left--)
      held.push(buttons[random.weighted(weights)]);
    return random.chance(POINTER_CHANCE) ? { ...inputOf(held), pointer: this.point() } : this.holding(held);
  }

  /** A number of ticks for which to hold an input. Short holds are likelier than long ones. */
  holdTicks(): number {
    return this.upTo(scaledTicks(this.game, MAX_HOLD));
  }

  /** A whole number from 1 to `most`, with small numbers likelier than large ones. */
  upTo(most: number): number {
    const fraction = this.random.next();
    return 1 + Math.floor(fraction * fraction * most);
  }

  /** The input that holds these controls. */
  holding(controls: readonly string[]): Input {
    const held = [...new Set(controls)].sort();
    const key = JSON.stringify(held);
    const input = this.known.get(key) ?? inputOf(held);
    this.known.set(key, input);
    return input;
  }

  /** The input that holds all the controls of two others. It has no pointer. */
  combining(a: Input, b: Input): Input {
    return this.holding([...Object.keys(a), ...Object.keys(b)].filter((control) => control !== POINTER));
  }

  /** The same input with one control, or the pointer, released. */
  releasing(input: Input, control: string): Input {
    const { [control]: _, ...rest } = input;
    return POINTER in rest ? rest : this.holding(Object.keys(rest));
  }

  private point(): Point {
    const { random, game } = this;
    const { x, y } = random.pick(game.actors.length > 0 ? game.actors : [game.hero]);
    const offset = (): number => random.between(-POINTER_RANGE, POINTER_RANGE);
    return random.chance(0.5) ? { x, y } : { x: game.hero.x + offset(), y: game.hero.y + offset() };
  }
}
