import { inArgument, inSave, isRecord, refuse, unknownName } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { checkedPoint } from '../surroundings.js';
import type { Input } from '../world.js';

export const POINTER = 'pointer';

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

  /** Takes the next tick's input. A wrong one changes nothing. */
  press(input: Input): void {
    if (!isRecord(input))
      inArgument.wrong(input, `${this.owner} › step`, 'the controls that are held, such as { jump: true }');
    let held = 0;
    let pointer: Point | undefined;
    for (const control in input) {
      if (!input[control]) continue;
      if (control !== POINTER) held |= this.bitOf(control);
      else pointer = Object.freeze(checkedPoint(input.pointer, inArgument, `${this.owner} › pointer`));
    }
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

  /** Sorted, so that stored data does not depend on the order in which controls are declared. */
  namesOf(bits: number): string[] {
    return this.controls.filter((_, i) => bits & (1 << i)).sort();
  }

  /** A control that is gone is passed over. */
  bitsOf(stored: unknown, place: string): number {
    const names = inSave.list(stored, place).map((control) => inSave.text(control, place));
    return this.controls.reduce((bits, control, i) => (names.includes(control) ? bits | (1 << i) : bits), 0);
  }

  private bitOf(control: string): number {
    // There are at most 30, and this is quicker than a map.
    const { controls } = this;
    for (let i = 0; i < controls.length; i++) if (controls[i] === control) return 1 << i;
    return refuse('argument', this.owner, unknownName('control', control, controls));
  }
}
