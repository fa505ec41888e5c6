// Packs a tick's input into bits, and reads and writes inputs in the form that replays store.
import { deferredType, type Expect, inArgument, inSave, isRecord, refuse, unknownName } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { Input } from './game.js';

export const POINTER = 'pointer';
/** The limits of any x or y that comes from a user or a file. */
export const POSITION_RANGE = { min: -1e12, max: 1e12 } as const;

export function checkedPoint(source: unknown, expect: Expect, place: string): Point {
  const { x, y } = (source ?? {}) as Partial<Point>;
  return { x: expect.number(x, `${place}.x`, POSITION_RANGE), y: expect.number(y, `${place}.y`, POSITION_RANGE) };
}

/** What the player held during one tick. */
export interface HeldInput {
  /** One bit for each control. */
  readonly held: number;
  readonly pointer: Point | undefined;
}

/** The player's controls, one bit each, and the pointer. */
export class Buttons {
  held = 0;
  pressed = 0;
  pointer: Point | undefined = undefined;
  private readonly controls: readonly string[];

  constructor(
    controls: readonly string[],
    private readonly owner: string,
  ) {
    this.controls = Array.from(controls);
  }

  /** Takes the next tick's input. An invalid input throws, and changes nothing. */
  press(input: Input): void {
    if (!isRecord(input)) this.refuseInput(input);
    let hasKeys = false;
    let held = 0;
    let pointer: Point | undefined;
    for (const control in input) {
      hasKeys = true;
      if (!input[control]) continue;
      if (control !== POINTER) held |= this.bitOf(control);
      else pointer = Object.freeze(checkedPoint(input.pointer, inArgument, `${this.owner} › pointer`));
    }
    // A promise or a generator has no keys, so it would otherwise count as an input with nothing held.
    if (!hasKeys && deferredType(input)) this.refuseInput(input);
    this.pointer = pointer;
    this.pressed = held & ~this.held;
    this.held = held;
  }

  isHeld(control: string): boolean {
    return (this.held & this.bitOf(control)) !== 0;
  }

  isPressed(control: string): boolean {
    return (this.pressed & this.bitOf(control)) !== 0;
  }

  /**
   * The names of the controls in `bits`. They are sorted, so that stored data does not depend on the order of
   * declaration.
   */
  namesOf(bits: number): string[] {
    return this.controls.filter((_, i) => bits & (1 << i)).sort();
  }

  inputOf({ held, pointer }: HeldInput): Input {
    return { ...Object.fromEntries(this.namesOf(held).map((control) => [control, true])), pointer };
  }

  /** Reads a stored list of controls. A control that the game does not have is ignored. */
  bitsOf(stored: unknown, place: string): number {
    const names = inSave.list(stored, place).map((control) => inSave.text(control, place));
    return this.controls.reduce((bits, control, i) => (names.includes(control) ? bits | (1 << i) : bits), 0);
  }

  private refuseInput(input: unknown): never {
    return inArgument.wrong(input, `${this.owner} › step`, 'the controls that are held, such as { jump: true }');
  }

  private bitOf(control: string): number {
    // There are at most 30 controls, so a scan is quicker than a map.
    const { controls } = this;
    for (let i = 0; i < controls.length; i++) if (controls[i] === control) return 1 << i;
    return refuse('argument', this.owner, unknownName('control', control, controls));
  }
}

/** Writes inputs as a replay stores them: `[30, "jump", "right"]` for each run of ticks with the same input. */
export function saveInputs(steps: readonly HeldInput[], buttons: Buttons): unknown[][] {
  const runs: [ticks: number, bits: number, pointer: Point | undefined][] = [];
  for (const { held, pointer } of steps) {
    const run = runs.at(-1);
    if (run?.[1] === held && run[2]?.x === pointer?.x && run[2]?.y === pointer?.y) run[0]++;
    else runs.push([1, held, pointer]);
  }
  return runs.map(([ticks, bits, pointer]) => [ticks, ...buttons.namesOf(bits), ...(pointer ? [pointer] : [])]);
}

/** Checks that a replay's inputs cover exactly `ticks` ticks, and returns the input of each tick in turn. */
export function loadInputs(data: unknown, buttons: Buttons, ticks: number, maxTicks: number): Iterator<Input, void> {
  const runs = inSave.list(data, 'replay › inputs', maxTicks).map((entry, i) => {
    const place = `replay › inputs[${i}]`;
    const [length, ...held] = inSave.list(entry, place);
    const pointer = isRecord(held.at(-1)) ? checkedPoint(held.pop(), inSave, place) : undefined;
    const input = buttons.inputOf({ held: buttons.bitsOf(held, place), pointer });
    return { length: inSave.number(length, place, { min: 1, max: maxTicks, integer: true }), input };
  });
  const total = runs.reduce((sum, { length }) => sum + length, 0);
  if (total !== ticks)
    refuse('save', 'replay', `it has inputs for ${total} ticks, but hashes for ${ticks}. Part of it is missing.`);
  return eachTickOf(runs);
}

function* eachTickOf(runs: readonly { length: number; input: Input }[]): Iterator<Input, void> {
  for (const { length, input } of runs) for (let i = 0; i < length; i++) yield input;
}
