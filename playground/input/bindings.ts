// Decides which keys and buttons drive each hero's controls, and which are left for the page's commands.
import type { Scene } from 'foekit/world';

/**
 * A command for the page, as opposed to a control of the hero. `start` pauses, resumes, or restarts a fight that is
 * over.
 */
export type PageCommand =
  'restart' | 'pause' | 'start' | 'boxes' | 'gizmos' | 'plain' | 'mute' | 'inspector' | 'back' | 'forward';

/** Keys are physical (`KeyboardEvent.code`), and buttons have the names that a scene's `buttons` uses. */
export interface ControlBinding {
  readonly control: string;
  readonly keys: readonly string[];
  readonly buttons: readonly string[];
  /** A stick's axis, and the direction along that axis. */
  readonly stick: StickDirection | undefined;
}

/** All the bindings of a scene. Nothing that drives a control also gives a command. */
export interface Bindings {
  /** The bindings of each hero's controls. */
  readonly heroes: readonly (readonly ControlBinding[])[];
  readonly commandKeys: ReadonlyMap<string, PageCommand>;
  readonly commandButtons: ReadonlyMap<string, PageCommand>;
}

type StickDirection = readonly [axis: number, sign: -1 | 1];
type Hero = Pick<Scene['heroes'][number], 'controls' | 'keys' | 'buttons'>;
/** The names of keys or of buttons, by control. */
type Layout = Readonly<Record<string, readonly string[]>>;

/** The mouse's buttons, in the order of `MouseEvent.button`. */
export const MOUSE_BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight'];
/** A gamepad's buttons, in the order of the standard gamepad layout. */
export const PAD_BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'.split(' ');

const FIRST_KEYS: Layout = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
  jump: ['Space', 'KeyZ'],
  slash: ['KeyJ', 'KeyX'],
  roll: ['KeyK', 'KeyC', 'ShiftLeft'],
  slow: ['KeyL', 'KeyV', 'KeyE'],
  fire: ['KeyF'],
};
/** A second hero takes the right half of the keyboard. */
const SECOND_KEYS: Layout = {
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  jump: ['KeyN', 'ShiftRight'],
  slash: ['KeyJ'],
  roll: ['KeyK'],
  slow: ['KeyL'],
  fire: ['KeyU'],
};
const SPARE_KEYS = [...[...'1234567890'].map((digit) => `Digit${digit}`), ...[...'QTYOB'].map((key) => `Key${key}`)];

const DEFAULT_BUTTONS: Layout = {
  left: ['Left'],
  right: ['Right'],
  up: ['Up'],
  down: ['Down'],
  jump: ['A'],
  slash: ['MouseLeft', 'X'],
  roll: ['MouseRight', 'B', 'RB'],
  slow: ['MouseMiddle', 'LT', 'RT', 'LB'],
  fire: ['Y'],
};
const SPARE_BUTTONS = ['A', 'X', 'B', 'Y', 'RB', 'LB', 'RT', 'LT', 'LS', 'RS'];

const STICKS = new Map<string, StickDirection>([
  ['left', [0, -1]],
  ['right', [0, 1]],
  ['up', [1, -1]],
  ['down', [1, 1]],
  ['aimLeft', [2, -1]],
  ['aimRight', [2, 1]],
  ['aimUp', [3, -1]],
  ['aimDown', [3, 1]],
]);

/** Each command has its usual keys, and a substitute for when the scene's controls take all of those. */
const COMMAND_KEYS: readonly (readonly [PageCommand, usual: readonly string[], substitute: string])[] = [
  ['restart', ['KeyR'], 'Backspace'],
  ['pause', ['KeyP', 'Escape'], 'F8'],
  ['start', ['Enter'], 'NumpadEnter'],
  ['boxes', ['KeyH'], 'F2'],
  ['gizmos', ['KeyG'], 'F4'],
  ['plain', ['KeyT'], 'Backslash'],
  ['mute', ['KeyM'], 'F9'],
  ['inspector', ['KeyI'], 'F10'],
  ['back', ['Comma'], 'BracketLeft'],
  ['forward', ['Period'], 'BracketRight'],
];
const COMMAND_BUTTONS: readonly (readonly [string, PageCommand])[] = [
  ['Back', 'restart'],
  ['Start', 'start'],
];

const bindingsByScene = new WeakMap<object, Bindings>();

/** A scene's own bindings come first. Its other controls, and the page's commands, get what those leave free. */
export function bindingsOf(scene: { readonly heroes: readonly Hero[] }): Bindings {
  const bindings = bindingsByScene.get(scene) ?? bind(scene.heroes);
  bindingsByScene.set(scene, bindings);
  return bindings;
}

function bind(heroes: readonly Hero[]): Bindings {
  const keys = heroes.map((hero) => new Assignment(hero.controls, hero.keys));
  const buttons = heroes.map((hero) => new Assignment(hero.controls, hero.buttons));
  const isFreeKey = (key: string): boolean => !keys.some((hero) => hero.uses(key));

  // The second hero chooses first, because the first hero has another key for each of those that it loses.
  keys[1]?.fill((control) => namesIn(SECOND_KEYS, control).filter(isFreeKey));
  for (const hero of keys.slice(0, 2)) {
    hero.fill((control) => namesIn(FIRST_KEYS, control).filter(isFreeKey));
    hero.fill((control) => (isAim(control) ? [] : SPARE_KEYS.filter(isFreeKey).slice(0, 1)));
  }
  buttons.forEach((hero, index) => {
    // Each hero has a gamepad of its own, but there is only one mouse.
    const isFree = (button: string): boolean =>
      MOUSE_BUTTONS.includes(button) ? index === 0 && !buttons.some((each) => each.uses(button)) : !hero.uses(button);
    hero.fill((control) => namesIn(DEFAULT_BUTTONS, control).filter(isFree));
    hero.fill((control) => (STICKS.has(control) ? [] : SPARE_BUTTONS.filter(isFree).slice(0, 1)));
  });

  return {
    heroes: heroes.map(({ controls }, i) =>
      controls.map((control) => ({
        control,
        keys: keys[i].of(control),
        buttons: buttons[i].of(control),
        stick: STICKS.get(control),
      })),
    ),
    commandKeys: new Map(
      COMMAND_KEYS.flatMap(([command, usual, substitute]) =>
        (usual.some(isFreeKey) ? usual : [substitute]).filter(isFreeKey).map((key) => [key, command] as const),
      ),
    ),
    commandButtons: new Map(COMMAND_BUTTONS.filter(([button]) => !buttons.some((hero) => hero.uses(button)))),
  };
}

/** Whether a control is one of those that the pointer and the right stick drive. */
export function isAim(control: string): boolean {
  return STICKS.has(control) && control.startsWith('aim');
}

function namesIn(layout: Layout, control: string): readonly string[] {
  return Object.hasOwn(layout, control) ? layout[control] : [];
}

/** The keys, or the buttons, that have been given to one hero's controls so far. */
class Assignment {
  private readonly names: Map<string, readonly string[]>;

  constructor(controls: readonly string[], given: Layout) {
    this.names = new Map(controls.map((control) => [control, namesIn(given, control)]));
  }

  of(control: string): readonly string[] {
    return this.names.get(control) ?? [];
  }

  uses(name: string): boolean {
    return [...this.names.values()].some((names) => names.includes(name));
  }

  /** Gives each control that still has nothing whatever `choose` returns for it. */
  fill(choose: (control: string) => readonly string[]): void {
    for (const [control, names] of this.names) if (names.length === 0) this.names.set(control, choose(control));
  }
}
