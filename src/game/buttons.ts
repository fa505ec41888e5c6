// Packs a tick's input into bits, and reads and writes inputs in the form that replays store.
import {
  deferredType,
  type Expect,
  inArgument,
  inSave,
  isRecord,
  refuse,
  type SnapshotBuffer,
  unknownName,
} from '../core/index.js';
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
  /** What the players of the other heroes held, if there are several heroes. */
  readonly others?: readonly HeldInput[];
}

/** In a joined input, a control of the second hero or a later one has that hero's number in front: `2:jump`. */
const HERO_PREFIX = /^([2-9]):(.+)$/;

/** Joins the inputs of several heroes into one input, which the tools can pass around like any other. */
export function joinInputs(inputs: readonly (Input | undefined)[]): Input {
  const entriesOf = (input: Input | undefined, i: number): [string, Input[string]][] =>
    Object.entries(input ?? {}).map(([control, value]) => [i === 0 ? control : `${i + 1}:${control}`, value]);
  return Object.fromEntries(inputs.flatMap(entriesOf));
}

interface ControlledGame {
  readonly name: string;
  readonly controls: readonly string[];
  readonly heroes?: readonly { readonly controls: readonly string[] }[];
}

/** The player's controls, one bit each, and the pointer. */
export class Buttons {
  held = 0;
  pressed = 0;
  pointer: Point | undefined = undefined;
  private readonly controls: readonly string[];
  /** An input that has been checked, but not yet taken. */
  private nextHeld = 0;
  private nextPointer: Point | undefined = undefined;

  /** @param others The buttons of the second hero and of each later one. */
  constructor(
    controls: readonly string[],
    private readonly owner: string,
    readonly others: readonly Buttons[] = [],
  ) {
    this.controls = Array.from(controls);
  }

  /** Makes the buttons of all the heroes of a game. */
  static of({ name, controls, heroes = [] }: ControlledGame): Buttons {
    const others = heroes.slice(1).map((hero, i) => new Buttons(hero.controls, `${name} › hero ${i + 2}`));
    return new Buttons(controls, name, others);
  }

  /** Takes the next tick's input, or a list with the input of each hero. An invalid input throws, and changes nothing. */
  press(input: Input | readonly Input[]): void {
    if (this.others.length > 0 || Array.isArray(input)) this.pressForEachHero(input);
    else {
      this.check(input as Input);
      this.takeChecked();
    }
  }

  private pressForEachHero(input: Input | readonly Input[]): void {
    const all = [this, ...this.others];
    const inputs = Array.isArray(input) ? input : this.split(input as Input);
    if (inputs.length > all.length)
      refuse(
        'argument',
        `${this.owner} › step`,
        `it was given inputs for ${inputs.length} heroes, but has ${all.length}.`,
      );
    for (const [i, buttons] of all.entries()) buttons.check(inputs[i] ?? {});
    for (const buttons of all) buttons.takeChecked();
  }

  /** Undoes `joinInputs`. */
  private split(input: Input): Input[] {
    if (!isRecord(input) || deferredType(input)) this.refuseInput(input);
    const inputs: Record<string, Input[string]>[] = [];
    for (const key in input) {
      const [, hero = 1, control = key] = HERO_PREFIX.exec(key) ?? [];
      inputs[Number(hero) - 1] ??= {};
      inputs[Number(hero) - 1][control] = input[key];
    }
    return inputs;
  }

  private check(input: Input): void {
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
    this.nextPointer = pointer;
    this.nextHeld = held;
  }

  private takeChecked(): void {
    this.pointer = this.nextPointer;
    this.pressed = this.nextHeld & ~this.held;
    this.held = this.nextHeld;
  }

  /** A copy of what is held now, which later ticks do not change. */
  heldInput(): HeldInput {
    const { held, pointer, others } = this;
    return others.length === 0 ? { held, pointer } : { held, pointer, others: others.map((each) => each.heldInput()) };
  }

  write(buffer: SnapshotBuffer): void {
    buffer.writeNumber(this.held);
    buffer.writeNumber(this.pressed);
    buffer.write(this.pointer);
    for (let i = 0; i < this.others.length; i++) this.others[i].write(buffer);
  }

  read(buffer: SnapshotBuffer): void {
    this.held = buffer.readNumber() | 0;
    this.pressed = buffer.readNumber() | 0;
    this.pointer = buffer.read();
    for (let i = 0; i < this.others.length; i++) this.others[i].read(buffer);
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

  inputOf({ held, pointer, others }: HeldInput): Input {
    const input = { ...Object.fromEntries(this.namesOf(held).map((control) => [control, true])), pointer };
    return others ? joinInputs([input, ...others.map((each, i) => this.others[i].inputOf(each))]) : input;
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

export function isSameInput(a: HeldInput, b: HeldInput): boolean {
  const isSame = a.held === b.held && a.pointer?.x === b.pointer?.x && a.pointer?.y === b.pointer?.y;
  return isSame && (a.others ?? []).every((each, i) => isSameInput(each, (b.others as HeldInput[])[i]));
}

/**
 * Writes inputs as a replay stores them: `[30, "jump", "right"]` for each run of ticks with the same input. A list follows
 * for each further hero.
 */
export function saveInputs(steps: readonly HeldInput[], buttons: Buttons): unknown[][] {
  const runs: { ticks: number; input: HeldInput }[] = [];
  for (const input of steps) {
    const run = runs.at(-1);
    if (run && isSameInput(run.input, input)) run.ticks++;
    else runs.push({ ticks: 1, input });
  }
  return runs.map(({ ticks, input }) => [ticks, ...saveInput(input, buttons)]);
}

function saveInput({ held, pointer, others = [] }: HeldInput, buttons: Buttons): unknown[] {
  const lists = others.map((each, i) => saveInput(each, buttons.others[i]));
  return [...buttons.namesOf(held), ...(pointer ? [pointer] : []), ...lists];
}

function loadInput(items: readonly unknown[], buttons: Buttons, place: string): HeldInput {
  const held = [...items];
  const lists = buttons.others.length > 0 ? held.splice(-buttons.others.length) : [];
  const others = buttons.others.map((each, i) => loadInput(inSave.list(lists[i], place), each, place));
  const pointer = isRecord(held.at(-1)) ? checkedPoint(held.pop(), inSave, place) : undefined;
  return { held: buttons.bitsOf(held, place), pointer, others: others.length > 0 ? others : undefined };
}

/** Checks that a replay's inputs cover exactly `ticks` ticks, and returns the input of each tick in turn. */
export function loadInputs(data: unknown, buttons: Buttons, ticks: number, maxTicks: number): Iterator<Input, void> {
  const runs = inSave.list(data, 'replay › inputs', maxTicks).map((entry, i) => {
    const place = `replay › inputs[${i}]`;
    const [length, ...held] = inSave.list(entry, place);
    const input = buttons.inputOf(loadInput(held, buttons, place));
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
