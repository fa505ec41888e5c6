// Turns a page's keys and pointer into a game's input, and into commands for the inspector.
import type { Input, LiveGame } from '../../game/internal.js';
import type { Point } from '../../level/index.js';

export type KeyCommand = 'pause' | 'back' | 'forward' | 'restart' | 'mute';

/** Keys by their `KeyboardEvent.code`. No key is both a control and a command. */
export interface KeyBindings {
  readonly controls: ReadonlyMap<string, readonly string[]>;
  /** A command has no key if the game's controls use all of that command's keys. */
  readonly commands: ReadonlyMap<KeyCommand, string | undefined>;
}

/** The keys for controls that the game does not bind. They match the playground's keys. */
const DEFAULT_KEYS: ReadonlyMap<string, readonly string[]> = new Map([
  ['left', ['KeyA', 'ArrowLeft']],
  ['right', ['KeyD', 'ArrowRight']],
  ['up', ['KeyW', 'ArrowUp']],
  ['down', ['KeyS', 'ArrowDown']],
  ['jump', ['Space', 'KeyZ']],
  ['slash', ['KeyJ', 'KeyX']],
  ['roll', ['KeyK', 'KeyC']],
]);
/** Any other control gets the first free key of these. There are enough for the 30 controls that a game may have. */
const SPARE_KEYS = [
  ...[...'JKLUIO'].map((letter) => `Key${letter}`),
  ...[...'1234567890'].map((digit) => `Digit${digit}`),
  ...[...'HNYBGTVFECXZQWASD'].map((letter) => `Key${letter}`),
];
/** Each command gets the first of its keys that the game does not use. */
const COMMAND_KEYS: readonly (readonly [KeyCommand, readonly string[]])[] = [
  ['pause', ['KeyP', 'Escape', 'F8']],
  ['back', ['Comma', 'BracketLeft']],
  ['forward', ['Period', 'BracketRight']],
  ['restart', ['KeyR', 'Backspace']],
  ['mute', ['KeyM', 'F9']],
];

/** Gives each control the keys that the game has `given` for it, or else default keys that are still free. */
export function keyBindingsFor(
  names: readonly string[],
  given: Readonly<Record<string, readonly string[]>>,
): KeyBindings {
  const controls = new Map(names.map((name) => [name, Object.hasOwn(given, name) ? given[name] : []]));
  const isFree = (key: string): boolean => ![...controls.values()].some((keys) => keys.includes(key));
  const unbound = (): string[] => names.filter((name) => controls.get(name)?.length === 0);
  for (const name of unbound()) controls.set(name, DEFAULT_KEYS.get(name)?.filter(isFree) ?? []);
  for (const name of unbound()) controls.set(name, SPARE_KEYS.filter(isFree).slice(0, 1));
  return { controls, commands: new Map(COMMAND_KEYS.map(([command, keys]) => [command, keys.find(isFree)])) };
}

const KEY_TEXTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ArrowLeft: '←',
    ArrowRight: '→',
    ArrowUp: '↑',
    ArrowDown: '↓',
    Comma: ',',
    Period: '.',
    BracketLeft: '[',
    BracketRight: ']',
  }),
);

/** The label that is printed on a key. */
export function keyText(code: string): string {
  return KEY_TEXTS.get(code) ?? code.replace(/^(Key|Digit)|(?<=Shift|Control|Alt)(Left|Right)$/, '');
}

export interface KeyboardListener {
  onControl(): void;
  onCommand(command: KeyCommand): void;
}

/** Listens to a page's keys until `signal` is aborted. */
export class Keyboard {
  private readonly held = new Set<string>();
  /** The keys pressed since the last tick, so that a tap between two ticks is not lost. */
  private readonly pressed = new Set<string>();

  constructor(
    private readonly bindings: KeyBindings,
    private readonly listener: KeyboardListener,
    signal: AbortSignal,
  ) {
    addEventListener('keydown', (event) => this.press(event), { signal });
    addEventListener('keyup', ({ code }) => this.held.delete(code), { signal, capture: true });
    addEventListener('blur', () => this.held.clear(), { signal });
  }

  nextInput(): Input {
    const isDown = (key: string): boolean => this.held.has(key) || this.pressed.has(key);
    const down = [...this.bindings.controls].filter(([, keys]) => keys.some(isDown));
    this.pressed.clear();
    return Object.fromEntries(down.map(([control]) => [control, true]));
  }

  private press(event: KeyboardEvent): void {
    const { code, repeat, target } = event;
    if (target instanceof Element && target.matches('input, textarea, select, :read-write')) return;
    const gameKeys = [...this.bindings.controls.values()].flat();
    // The browser keeps its shortcuts, unless the game uses their modifier as a control.
    const modifiers = Object.entries({ Control: event.ctrlKey, Alt: event.altKey, Meta: event.metaKey });
    const heldModifiers = modifiers.filter(([, isHeld]) => isHeld).map(([name]) => name);
    const command = [...this.bindings.commands].find(([, key]) => key === code)?.[0];
    if (command && heldModifiers.length === 0) {
      event.preventDefault();
      if (!repeat || command === 'back' || command === 'forward') this.listener.onCommand(command);
    } else if (gameKeys.includes(code) && heldModifiers.every((name) => gameKeys.some((key) => key.startsWith(name)))) {
      event.preventDefault();
      this.held.add(code);
      if (repeat) return;
      this.pressed.add(code);
      this.listener.onControl();
    }
  }
}

/** Follows the pointer while it is pressed on the game, until `signal` is aborted. */
export class Pointer {
  private position: Pick<PointerEvent, 'clientX' | 'clientY'> | undefined;
  private isHeld = false;
  /** Whether there was a press since the last tick, so that a click between two ticks is not lost. */
  private wasPressed = false;

  constructor(onPress: () => void, signal: AbortSignal) {
    const move = ({ clientX, clientY }: PointerEvent): void => {
      this.position = { clientX, clientY };
    };
    const press = (event: PointerEvent): void => {
      if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
      move(event);
      this.isHeld = this.wasPressed = true;
      onPress();
    };
    const release = (): void => {
      this.isHeld = false;
    };
    document.body.addEventListener('pointerdown', press, { signal });
    addEventListener('pointermove', move, { signal });
    for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, release, { signal });
  }

  /** The pointer's position in the game for the next tick, or undefined if the pointer is not pressed. */
  nextPoint(game: LiveGame): Point | undefined {
    const { position, isHeld, wasPressed } = this;
    this.wasPressed = false;
    return position && (isHeld || wasPressed) ? game.pointAt?.(position.clientX, position.clientY) : undefined;
  }
}
