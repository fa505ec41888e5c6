// Turns foekit's input into the key and mouse events that Phaser would get from a browser.
import type Phaser from 'phaser';
import { inDefinition, refuse, unknownName } from '../../core/index.js';
import type { ControlInput } from '../../game/index.js';
import type { Point } from '../../level/index.js';
import type { PhaserModule } from './host.js';
import type { PageListeners } from './listeners.js';

export interface KeyboardKey {
  /** The key's name in `Phaser.Input.Keyboard.KeyCodes`. */
  readonly name: string;
  /** The value of `KeyboardEvent.key`. */
  readonly key: string;
  /** The values of `KeyboardEvent.code`. A key such as Shift is on the keyboard twice, and has two codes. */
  readonly codes: readonly string[];
}

const DIGITS = 'ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE'.split(' ');
const keyOf = (name: string, code: string, key = code): KeyboardKey => ({ name, key, codes: [code] });
const pairedKey = (name: string, key: string): KeyboardKey => ({ name, key, codes: [`${key}Left`, `${key}Right`] });

const KEYS: readonly KeyboardKey[] = [
  ...['Left', 'Right', 'Up', 'Down'].map((way) => keyOf(way.toUpperCase(), `Arrow${way}`)),
  keyOf('SPACE', 'Space', ' '),
  keyOf('ESC', 'Escape'),
  pairedKey('SHIFT', 'Shift'),
  pairedKey('CTRL', 'Control'),
  pairedKey('ALT', 'Alt'),
  ...'Enter Tab Backspace Delete Insert Home End PageUp PageDown CapsLock Pause'
    .split(' ')
    .map((code) => keyOf(code.replace(/\B[A-Z]/, '_$&').toUpperCase(), code)),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => keyOf(letter, `Key${letter}`, letter.toLowerCase())),
  ...DIGITS.flatMap((name, n) => [keyOf(name, `Digit${n}`, `${n}`), keyOf(`NUMPAD_${name}`, `Numpad${n}`, `${n}`)]),
  ...Array.from({ length: 12 }, (_, i) => keyOf(`F${i + 1}`, `F${i + 1}`)),
  keyOf('NUMPAD_ADD', 'NumpadAdd', '+'),
  keyOf('NUMPAD_SUBTRACT', 'NumpadSubtract', '-'),
  keyOf('SEMICOLON', 'Semicolon', ';'),
  keyOf('PLUS', 'Equal', '='),
  keyOf('COMMA', 'Comma', ','),
  keyOf('MINUS', 'Minus', '-'),
  keyOf('PERIOD', 'Period', '.'),
  keyOf('FORWARD_SLASH', 'Slash', '/'),
  keyOf('BACK_SLASH', 'Backslash', '\\'),
  keyOf('QUOTES', 'Quote', "'"),
  keyOf('BACKTICK', 'Backquote', '`'),
  keyOf('OPEN_BRACKET', 'BracketLeft', '['),
  keyOf('CLOSED_BRACKET', 'BracketRight', ']'),
];

/** Finds a key by Phaser's name for it, which may be in upper or lower case. */
export function keyNamed(given: unknown, place: string): KeyboardKey {
  const name = inDefinition.text(given, place);
  const found = KEYS.find((each) => each.name === name.toUpperCase());
  if (found) return found;
  const meant = KEYS.find(({ codes, key }) => codes.includes(name) || key === name);
  const names = (meant ? [meant] : KEYS).map((each) => each.name);
  const problem = meant ? `Phaser calls that key "${meant.name}".` : unknownName('key', name, names);
  return refuse('definition', place, `${problem} Use the names in Phaser.Input.Keyboard.KeyCodes.`);
}

/** The listeners that Phaser adds to the page. Phaser's types mark them as private. */
type MouseListeners = Record<'onMouseMove' | 'onMouseDown' | 'onMouseUp', (event: object) => void>;
type KeyListeners = Record<'onKeyDown' | 'onKeyUp', (event: object) => void> & { queue: unknown[] };

function doNothing(): void {}

/** The main camera of the running scene that has the most bodies. That is taken to be the scene of the fight. */
export function fightCamera(game: Phaser.Game): Phaser.Cameras.Scene2D.Camera | undefined {
  const countBodies = (scene: Phaser.Scene): number => scene.physics?.world?.bodies.size ?? 0;
  return game.scene.getScenes(true).toSorted((a, b) => countBodies(b) - countBodies(a))[0]?.cameras.main;
}

export class InputSimulator {
  /** The keys that are down, and the pixel at which the pointer is pressed. This is part of the game's state. */
  readonly held: { keys: readonly KeyboardKey[]; pointer: Point | undefined } = { keys: [], pointer: undefined };
  private readonly bindings: readonly (readonly [control: string, key: KeyboardKey])[];

  constructor(
    private readonly game: Phaser.Game,
    private readonly phaser: PhaserModule,
    keys: Readonly<Record<string, KeyboardKey>>,
    private readonly listeners: PageListeners,
  ) {
    this.bindings = Object.entries(keys);
    // The pointer's events are in the game's pixels already, whatever the size and place of the canvas.
    game.input.transformPointer = ({ position, prevPosition }, x, y) => {
      prevPosition.copy(position);
      position.set(x, y);
    };
  }

  press(input: ControlInput<string>): void {
    const { held } = this;
    const before = held.keys;
    const keys = [...new Set(this.bindings.flatMap(([control, each]) => (input[control] ? [each] : [])))];
    held.keys = keys;
    for (const each of before) if (!keys.includes(each)) this.sendKey('keyup', each);
    for (const each of keys) if (!before.includes(each)) this.sendKey('keydown', each);

    const lastPixel = held.pointer;
    const pixel = input.pointer && this.pixelOf(input.pointer);
    held.pointer = pixel;
    if (pixel && (pixel.x !== lastPixel?.x || pixel.y !== lastPixel.y))
      this.sendMouse('Move', pixel, lastPixel ? 1 : 0);
    if (pixel && !lastPixel) this.sendMouse('Down', pixel, 1);
    if (!pixel && lastPixel) this.sendMouse('Up', lastPixel, 0);
  }

  /**
   * Converts a point of the world to a pixel of the canvas. Phaser can convert only the other way, so this works
   * backwards from three corners of the camera's view.
   */
  private pixelOf({ x, y }: Point): Point {
    const camera = fightCamera(this.game);
    if (!camera) return { x, y };
    const corner = camera.getWorldPoint(0, 0);
    const across = camera.getWorldPoint(camera.width, 0).subtract(corner);
    const down = camera.getWorldPoint(0, camera.height).subtract(corner);
    const offset = new this.phaser.Math.Vector2(x, y).subtract(corner);
    const area = across.cross(down);
    return { x: (offset.cross(down) / area) * camera.width, y: (across.cross(offset) / area) * camera.height };
  }

  private sendKey(type: 'keydown' | 'keyup', { name, key, codes: [code] }: KeyboardKey): void {
    const keyboard = this.game.input.keyboard as unknown as KeyListeners | null;
    const keyCode = (this.phaser.Input.Keyboard.KeyCodes as unknown as Record<string, number>)[name];
    const event = { ...this.baseEvent(type), key, code, keyCode, which: keyCode, repeat: false, location: 0 };
    if (keyboard) {
      keyboard[type === 'keydown' ? 'onKeyDown' : 'onKeyUp'](event);
      // Phaser has handled the event by now. If the event stayed in the queue, Phaser would handle it again with the
      // next key of this tick.
      keyboard.queue = [];
    }
    this.listeners.send(event, this.game.canvas);
    if (type === 'keyup' || (key.length > 1 && name !== 'ENTER')) return;
    const charCode = name === 'ENTER' ? keyCode : key.charCodeAt(0);
    const typed = { ...event, type: 'keypress', charCode, keyCode: charCode, which: charCode };
    this.listeners.send(typed, this.game.canvas);
  }

  private sendMouse(action: 'Move' | 'Down' | 'Up', { x, y }: Point, buttons: number): void {
    if (!this.game.input.mousePointer) return;
    const event = { ...this.baseEvent(`mouse${action.toLowerCase()}`), pageX: x, pageY: y, button: 0, buttons };
    (this.game.input as unknown as MouseListeners)[`onMouse${action}`](event);
  }

  /**
   * The fields that all events share. An event is a plain object, because the time of a browser's own event cannot be
   * set, and a snapshot cannot copy such an event.
   */
  private baseEvent(type: string): { readonly type: string } & Record<string, unknown> {
    const isHeld = (name: string): boolean => this.held.keys.some((each) => each.name === name);
    return {
      type,
      target: this.game.canvas,
      timeStamp: this.game.loop.now,
      shiftKey: isHeld('SHIFT'),
      ctrlKey: isHeld('CTRL'),
      altKey: isHeld('ALT'),
      metaKey: false,
      defaultPrevented: false,
      preventDefault: doNothing,
      stopPropagation: doNothing,
      stopImmediatePropagation: doNothing,
    };
  }
}
