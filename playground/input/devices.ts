import type { Point } from 'foekit/level';
import type { Input, Perspective } from 'foekit/world';
import { type Bindings, type ControlBinding, isAim, MOUSE_BUTTONS, PAD_BUTTONS, type PageCommand } from './bindings.js';

export interface DeviceListener extends DragListener {
  /** The scene's bindings. They can change after a reload, or when a file of another scene is opened. */
  bindings(): Bindings;
  perspective(): Perspective;
  command(command: PageCommand): void;
  /** The player pressed something. */
  activity(): void;
  focusLost(): void;
  /** The position of the hero with this index, in the page's pixels. */
  heroOnScreen(hero: number): Point;
  /** Returns whether the click was consumed, so that it is not also a slash. */
  click(pointer: Point): boolean;
}

const MOUSE = { left: 0, middle: 1 } as const;
const STICK_THRESHOLD = 0.5;
/** A click keeps aiming for this many ticks, in case the slash has to wait for its cooldown. */
const AIM_TICKS = 7;

/** Turns the keyboard, the mouse and gamepads into an input for each hero on each tick. */
export class Devices {
  /** One buffer for each hero. */
  private readonly buffers: InputBuffer[] = [];
  private readonly drag: Drag;
  private padSources = new Set<string>();
  private pointer: Point = { x: 0, y: 0 };
  private pointerSlashes = false;
  private aimTicks = 0;

  constructor(
    host: HTMLElement,
    private readonly listener: DeviceListener,
  ) {
    this.drag = new Drag(host, listener);
    addEventListener('keydown', (event) => this.keyDown(event));
    addEventListener('keyup', ({ code }) => this.release(code));
    // These are mouse events, because pointer events do not report a second button while the first is down.
    host.addEventListener('mousedown', (event) => this.mouseDown(event));
    host.addEventListener('contextmenu', (event) => event.preventDefault());
    addEventListener('mousemove', ({ clientX: x, clientY: y }) => {
      this.pointer = { x, y };
    });
    addEventListener('mouseup', ({ button }) => {
      this.release(MOUSE_BUTTONS[button]);
      if (button === MOUSE.left) this.pointerSlashes = false;
    });
    addEventListener('blur', () => this.releaseAll());
    document.addEventListener('visibilitychange', () => document.hidden && this.releaseAll());
  }

  /** The next tick's input for each hero. */
  nextInputs(): Input[] {
    const { heroes } = this.listener.bindings();
    const clicker = heroes.findIndex((hero) => hero.some(({ buttons }) => buttons.includes('MouseLeft')));
    const pointer = this.drag.take();
    const inputs = heroes.map((bindings, hero): Input => {
      const held = this.bufferOf(hero).take();
      if ([...held].some(isAim)) held.add('slash');
      if (this.aimTicks > 0 && hero === Math.max(clicker, 0)) for (const aim of this.aimsOfPointer(hero)) held.add(aim);
      const pressed = bindings.filter(({ control }) => held.has(control)).map(({ control }) => [control, true]);
      return { ...Object.fromEntries(pressed), ...(hero === 0 && { pointer }) };
    });
    if (!this.pointerSlashes && this.aimTicks > 0) this.aimTicks--;
    return inputs;
  }

  /** Gamepads send no events, so this is called once a frame. Each drives the hero of its number, or the only hero. */
  pollGamepads(): void {
    const { heroes, commandButtons } = this.listener.bindings();
    const sources = new Set<string>();
    const whenNew = (source: string, act: () => void): void => {
      sources.add(source);
      if (!this.padSources.has(source)) act();
    };
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      const hero = heroes.length > 1 ? pad.index : 0;
      const isPressed = (button: string): boolean => pad.buttons[PAD_BUTTONS.indexOf(button)]?.pressed;
      for (const { control, buttons, stick } of heroes[hero] ?? []) {
        const source = `pad ${pad.index} ${control}`;
        if (buttons.some(isPressed) || (stick && pad.axes[stick[0]] * stick[1] > STICK_THRESHOLD))
          whenNew(source, () => {
            this.bufferOf(hero).press(source, control);
            this.listener.activity();
          });
      }
      for (const [button, command] of commandButtons)
        if (isPressed(button)) whenNew(`pad ${pad.index} button ${button}`, () => this.listener.command(command));
    }
    for (const source of this.padSources) if (!sources.has(source)) this.release(source);
    this.padSources = sources;
  }

  private bufferOf(hero: number): InputBuffer {
    this.buffers[hero] ??= new InputBuffer();
    return this.buffers[hero];
  }

  /** Presses every control, of any hero, that a key or a mouse button is bound to. */
  private press(source: string, isBound: (binding: ControlBinding) => boolean): void {
    for (const [hero, bindings] of this.listener.bindings().heroes.entries())
      for (const { control } of bindings.filter(isBound)) this.bufferOf(hero).press(source, control);
    this.listener.activity();
  }

  private release(source: string): void {
    for (const buffer of this.buffers) buffer.release(source);
  }

  private keyDown(event: KeyboardEvent): void {
    const { code, target, ctrlKey, altKey, metaKey } = event;
    const isForThePage =
      target instanceof Element && target.matches('button, a') && (code === 'Space' || code === 'Enter');
    const isInAField = target instanceof Element && target.matches('input, select');
    const { heroes, commandKeys } = this.listener.bindings();
    const boundKeys = heroes.flat().flatMap(({ keys }) => keys);
    // A key with Control or Alt is a shortcut of the browser's, unless the scene has bound that modifier to a control.
    const binds = (modifier: string): boolean => boundKeys.some((key) => key.startsWith(modifier));
    const isForTheBrowser = metaKey || (ctrlKey && !binds('Control')) || (altKey && !binds('Alt'));
    if (isForThePage || isInAField || isForTheBrowser) return;
    const isBound = boundKeys.includes(code);
    const command = ctrlKey || altKey ? undefined : commandKeys.get(code);
    if (isBound || command) event.preventDefault();
    if (event.repeat && command !== 'back' && command !== 'forward') return;
    if (isBound) this.press(code, ({ keys }) => keys.includes(code));
    else if (command) this.listener.command(command);
  }

  private mouseDown(event: MouseEvent): void {
    if (event.button === MOUSE.middle) event.preventDefault();
    this.pointer = { x: event.clientX, y: event.clientY };
    if (event.button === MOUSE.left) {
      if (this.listener.click(this.pointer)) return;
      this.pointerSlashes = true;
      this.aimTicks = AIM_TICKS;
    }
    const button = MOUSE_BUTTONS[event.button];
    this.press(button, ({ buttons }) => buttons.includes(button));
  }

  /** The aim controls that point from the hero to the pointer: four directions in side view, and eight from above. */
  private aimsOfPointer(index: number): string[] {
    const hero = this.listener.heroOnScreen(index);
    const dx = this.pointer.x - hero.x;
    const dy = this.pointer.y - hero.y;
    const least =
      Math.max(Math.abs(dx), Math.abs(dy)) * (this.listener.perspective() === 'side' ? 1 : Math.tan(Math.PI / 8));
    const aims = [
      Math.abs(dx) >= least && (dx < 0 ? 'aimLeft' : 'aimRight'),
      Math.abs(dy) >= least && (dy < 0 ? 'aimUp' : 'aimDown'),
    ];
    return aims.filter((aim) => aim !== false);
  }

  private releaseAll(): void {
    for (const buffer of this.buffers) buffer.releaseAll();
    this.drag.release();
    this.pointerSlashes = false;
    this.aimTicks = 0;
    this.listener.focusLost();
  }
}

/** Tracks which controls are held, and by which keys or buttons. A tap between two ticks is kept for the next tick. */
export class InputBuffer {
  private readonly holders = new Map<string, readonly string[]>();
  private readonly tapped = new Set<string>();
  private reported = new Set<string>();

  /** `source` names one key, button or stick. One source can hold several controls. */
  press(source: string, control: string): void {
    if (![...this.holders.values()].flat().includes(control)) this.tapped.add(control);
    this.holders.set(source, [...(this.holders.get(source) ?? []), control]);
  }

  release(source: string): void {
    this.holders.delete(source);
  }

  releaseAll(): void {
    this.holders.clear();
    this.tapped.clear();
  }

  /** Returns the controls for the next tick. */
  take(): Set<string> {
    const held = new Set([...[...this.holders.values()].flat(), ...this.tapped]);
    for (const control of [...this.tapped]) {
      // If a control was released and pressed again within a tick, the release is reported first. Otherwise the game
      // would not see the second press.
      if (this.reported.has(control)) held.delete(control);
      else this.tapped.delete(control);
    }
    this.reported = held;
    return new Set(held);
  }
}

interface DragListener {
  /** Converts the page's pixels to the level's tiles. */
  inLevel(pointer: Point): Point;
  /** Returns whether a press here picks something up. */
  grab(place: Point): boolean;
}

/** Turns a drag by either mouse button, a finger or a pen into the `pointer` of each tick's input. */
class Drag {
  private pointerId: number | undefined;
  private onPage: Point | undefined;
  /** The presses and releases that no tick has received yet. A release is undefined. */
  private readonly waiting: (Point | undefined)[] = [];
  private reported: Point | undefined;

  constructor(
    host: HTMLElement,
    private readonly listener: DragListener,
  ) {
    host.addEventListener('pointerdown', (event) => {
      const onPage = { x: event.clientX, y: event.clientY };
      const place = listener.inLevel(onPage);
      if (this.onPage || event.button === MOUSE.middle || !listener.grab(place)) return;
      // `preventDefault` keeps the press from also being a slash. The capture reports a release outside the window.
      event.preventDefault();
      host.setPointerCapture(event.pointerId);
      this.pointerId = event.pointerId;
      this.onPage = onPage;
      this.waiting.push(place);
    });
    host.addEventListener('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
      if (pointerId === this.pointerId) this.onPage = { x, y };
    });
    host.addEventListener('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.pointerId) this.release();
    });
  }

  release(): void {
    if (!this.onPage) return;
    // The last move of a flick can come in the same frame as its release.
    const last = this.listener.inLevel(this.onPage);
    if (last.x !== this.reported?.x || last.y !== this.reported.y) this.waiting.push(last);
    this.waiting.push(undefined);
    this.pointerId = undefined;
    this.onPage = undefined;
  }

  take(): Point | undefined {
    this.reported = this.waiting.length > 0 ? this.waiting.shift() : this.onPage && this.listener.inLevel(this.onPage);
    return this.reported;
  }
}
