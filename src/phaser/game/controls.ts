// Turns foekit's input into the key and mouse events that Phaser would get from a browser.
import type Phaser from 'phaser';
import { inDefinition, refuse, unknownName } from '../../core/index.js';
import type { ControlInput } from '../../game/index.js';
import type { Point } from '../../level/index.js';
import type { Engine } from './host.js';
import type { PageListeners } from './listeners.js';

export interface Key {
  /** Its name in `Phaser.Input.Keyboard.KeyCodes`. */
  readonly name: string;
  /** Its `KeyboardEvent.key`. */
  readonly key: string;
  /** Its `KeyboardEvent.code`. Some keys are on the keyboard twice. */
  readonly codes: readonly string[];
}

const DIGITS = 'ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE'.split(' ');
const key = (name: string, code: string, text = code): Key => ({ name, key: text, codes: [code] });
const twice = (name: string, text: string): Key => ({ name, key: text, codes: [`${text}Left`, `${text}Right`] });

const KEYS: readonly Key[] = [
  ...['Left', 'Right', 'Up', 'Down'].map((way) => key(way.toUpperCase(), `Arrow${way}`)),
  key('SPACE', 'Space', ' '),
  key('ESC', 'Escape'),
  twice('SHIFT', 'Shift'),
  twice('CTRL', 'Control'),
  twice('ALT', 'Alt'),
  ...'Enter Tab Backspace Delete Insert Home End PageUp PageDown CapsLock Pause'
    .split(' ')
    .map((code) => key(code.replace(/\B[A-Z]/, '_$&').toUpperCase(), code)),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => key(letter, `Key${letter}`, letter.toLowerCase())),
  ...DIGITS.flatMap((name, n) => [key(name, `Digit${n}`, `${n}`), key(`NUMPAD_${name}`, `Numpad${n}`, `${n}`)]),
  ...Array.from({ length: 12 }, (_, i) => key(`F${i + 1}`, `F${i + 1}`)),
  key('NUMPAD_ADD', 'NumpadAdd', '+'),
  key('NUMPAD_SUBTRACT', 'NumpadSubtract', '-'),
  key('SEMICOLON', 'Semicolon', ';'),
  key('PLUS', 'Equal', '='),
  key('COMMA', 'Comma', ','),
  key('MINUS', 'Minus', '-'),
  key('PERIOD', 'Period', '.'),
  key('FORWARD_SLASH', 'Slash', '/'),
  key('BACK_SLASH', 'Backslash', '\\'),
  key('QUOTES', 'Quote', "'"),
  key('BACKTICK', 'Backquote', '`'),
  key('OPEN_BRACKET', 'BracketLeft', '['),
  key('CLOSED_BRACKET', 'BracketRight', ']'),
];

/** Phaser takes a key's name in either case. */
export function keyNamed(given: unknown, place: string): Key {
  const name = inDefinition.text(given, place);
  const found = KEYS.find((each) => each.name === name.toUpperCase());
  if (found) return found;
  const meant = KEYS.find(({ codes, key: text }) => codes.includes(name) || text === name);
  const names = (meant ? [meant] : KEYS).map((each) => each.name);
  const problem = meant ? `Phaser calls that key "${meant.name}".` : unknownName('key', name, names);
  return refuse('definition', place, `${problem} Use the names in Phaser.Input.Keyboard.KeyCodes.`);
}

/** The listeners that Phaser gives to the page. Its types call them private. */
type MouseListeners = Record<'onMouseMove' | 'onMouseDown' | 'onMouseUp', (event: object) => void>;
type KeyListeners = Record<'onKeyDown' | 'onKeyUp', (event: object) => void> & { queue: unknown[] };

function ignoreCall(): void {}

export class Controls {
  /** What is held now. It is part of the game's state. */
  readonly held: { keys: readonly Key[]; pointer: Point | undefined } = { keys: [], pointer: undefined };
  private readonly bindings: readonly (readonly [control: string, key: Key])[];

  constructor(
    private readonly game: Phaser.Game,
    private readonly engine: Engine,
    keys: Readonly<Record<string, Key>>,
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

    const was = held.pointer;
    const pixel = input.pointer && this.pixelOf(input.pointer);
    held.pointer = pixel;
    if (pixel && (pixel.x !== was?.x || pixel.y !== was.y)) this.sendMouse('Move', pixel, was ? 1 : 0);
    if (pixel && !was) this.sendMouse('Down', pixel, 1);
    if (!pixel && was) this.sendMouse('Up', was, 0);
  }

  /** The main camera of the scene that has the most bodies, which is the one whose world the actors are in. */
  camera(): Phaser.Cameras.Scene2D.Camera | undefined {
    const bodies = (scene: Phaser.Scene): number => scene.physics?.world?.bodies.size ?? 0;
    return this.game.scene.getScenes(true).toSorted((a, b) => bodies(b) - bodies(a))[0]?.cameras.main;
  }

  /** Phaser can only turn a pixel into a point of the world, so this works backwards from three of those. */
  private pixelOf({ x, y }: Point): Point {
    const camera = this.camera();
    if (!camera) return { x, y };
    const corner = camera.getWorldPoint(0, 0);
    const across = camera.getWorldPoint(camera.width, 0).subtract(corner);
    const down = camera.getWorldPoint(0, camera.height).subtract(corner);
    const offset = new this.engine.Math.Vector2(x, y).subtract(corner);
    const area = across.cross(down);
    return { x: (offset.cross(down) / area) * camera.width, y: (across.cross(offset) / area) * camera.height };
  }

  private sendKey(type: 'keydown' | 'keyup', { name, key: text, codes }: Key): void {
    const keyboard = this.game.input.keyboard as unknown as KeyListeners | null;
    const keyCode = (this.engine.Input.Keyboard.KeyCodes as unknown as Record<string, number>)[name];
    const event = {
      ...this.event(type),
      key: text,
      code: codes[0],
      keyCode,
      which: keyCode,
      repeat: false,
      location: 0,
    };
    if (keyboard) {
      keyboard[type === 'keydown' ? 'onKeyDown' : 'onKeyUp'](event);
      // Phaser has handled the event by now, and would handle it again with the next one of this tick.
      keyboard.queue = [];
    }
    this.listeners.send(event, this.game.canvas);
    if (type === 'keyup' || (text.length > 1 && name !== 'ENTER')) return;
    const charCode = name === 'ENTER' ? keyCode : text.charCodeAt(0);
    const typed = { ...event, type: 'keypress', charCode, keyCode: charCode, which: charCode };
    this.listeners.send(typed, this.game.canvas);
  }

  private sendMouse(action: 'Move' | 'Down' | 'Up', { x, y }: Point, buttons: number): void {
    if (!this.game.input.mousePointer) return;
    const event = { ...this.event(`mouse${action.toLowerCase()}`), pageX: x, pageY: y, button: 0, buttons };
    (this.game.input as unknown as MouseListeners)[`onMouse${action}`](event);
  }

  /** A plain object, because the time of a browser's own event cannot be set, and a snapshot cannot copy one. */
  private event(type: string): { readonly type: string } & Record<string, unknown> {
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
      preventDefault: ignoreCall,
      stopPropagation: ignoreCall,
      stopImmediatePropagation: ignoreCall,
    };
  }
}
