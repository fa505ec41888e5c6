/**
 * A command for the page, as opposed to a control of the hero. `start` pauses, resumes, or restarts a fight that is
 * over.
 */
export type PageCommand =
  'restart' | 'pause' | 'start' | 'boxes' | 'gizmos' | 'mute' | 'inspector' | 'back' | 'forward';

/** Keys are physical (`KeyboardEvent.code`), and buttons are numbered as in the standard gamepad layout. */
export interface ControlBinding {
  readonly control: string;
  readonly keys: readonly string[];
  readonly mouse?: number;
  readonly pad?: readonly number[];
  /** A stick's axis, and the direction along that axis. */
  readonly stick?: readonly [axis: number, sign: -1 | 1];
}

export const MOUSE = { left: 0, middle: 1, right: 2 } as const;

const KNOWN_BINDINGS: readonly ControlBinding[] = [
  { control: 'left', keys: ['KeyA', 'ArrowLeft'], pad: [14], stick: [0, -1] },
  { control: 'right', keys: ['KeyD', 'ArrowRight'], pad: [15], stick: [0, 1] },
  { control: 'up', keys: ['KeyW', 'ArrowUp'], pad: [12], stick: [1, -1] },
  { control: 'down', keys: ['KeyS', 'ArrowDown'], pad: [13], stick: [1, 1] },
  { control: 'jump', keys: ['Space', 'KeyZ'], pad: [0] },
  { control: 'slash', keys: ['KeyJ', 'KeyX'], mouse: MOUSE.left, pad: [2] },
  { control: 'roll', keys: ['KeyK', 'KeyC', 'ShiftLeft'], mouse: MOUSE.right, pad: [1, 5] },
  { control: 'slow', keys: ['KeyL', 'KeyV', 'KeyE'], mouse: MOUSE.middle, pad: [4, 6, 7] },
  { control: 'fire', keys: ['KeyF'], pad: [3] },
  { control: 'aimLeft', keys: [], stick: [2, -1] },
  { control: 'aimRight', keys: [], stick: [2, 1] },
  { control: 'aimUp', keys: [], stick: [3, -1] },
  { control: 'aimDown', keys: [], stick: [3, 1] },
];

export const COMMAND_KEYS: ReadonlyMap<string, PageCommand> = new Map([
  ['KeyR', 'restart'],
  ['KeyP', 'pause'],
  ['Escape', 'pause'],
  ['Enter', 'start'],
  ['KeyH', 'boxes'],
  ['KeyG', 'gizmos'],
  ['KeyM', 'mute'],
  ['KeyI', 'inspector'],
  ['Comma', 'back'],
  ['Period', 'forward'],
]);

export const COMMAND_BUTTONS: ReadonlyMap<number, PageCommand> = new Map([
  [8, 'restart'],
  [9, 'start'],
]);

/** Controls that the playground does not know get the digits, in order. */
export function bindingsFor(controls: readonly string[]): ControlBinding[] {
  const others = controls.filter((control) => !KNOWN_BINDINGS.some((known) => known.control === control));
  return [
    ...KNOWN_BINDINGS.filter(({ control }) => controls.includes(control)),
    ...others.slice(0, 10).map((control, i) => ({ control, keys: [`Digit${(i + 1) % 10}`] })),
  ];
}
