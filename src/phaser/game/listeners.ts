// The event listeners that a game adds to the page. Key listeners hear only the keys that foekit presses, and they
// rewind with the fight. Every listener that a fight adds is removed when that fight ends.
import { runningEnvironment } from '../../game/internal.js';

type Options = boolean | AddEventListenerOptions | undefined;
type PageMethod = (this: EventTarget | undefined, type: string, callback: Callback | null, options?: Options) => void;
type Callback = EventListenerOrEventListenerObject;

interface PageListener {
  readonly target: EventTarget;
  readonly type: string;
  readonly callback: Callback;
  readonly capture: boolean;
  readonly once: boolean;
  readonly signal: AbortSignal | undefined;
  /** Whether the listener was set as a property, such as `window.onkeydown`. */
  readonly isProperty?: boolean;
}

const KEY_EVENTS = ['keydown', 'keypress', 'keyup'];

const listenersOfFights = new WeakMap<object, PageListeners>();
/**
 * The listeners that each fight has added to the real page. Snapshots leave them out, because a rewind does not remove
 * them.
 */
const addedToPage = new WeakMap<PageListeners, PageListener[]>();
/** The key listeners that the game's modules added as they were imported. Each fight begins with them. */
const moduleListeners = { keys: [] as readonly PageListener[] };
let isImporting = false;
let isInstalled = false;

export class PageListeners {
  /** The listeners for keys. The list is replaced whole, and is part of the game's state. */
  keys = moduleListeners.keys;

  /** From now on, the listeners that the starting fight adds are kept in this object. */
  constructor() {
    install();
    listenersOfFights.set(runningEnvironment() as object, this);
    addedToPage.set(this, []);
  }

  /** Passes an event down from the window to the canvas, and back up, as a browser does. */
  send(event: { readonly type: string }, canvas: EventTarget): void {
    const path = [globalThis, document, document.body, canvas];
    const listenersAt = (target: EventTarget, capture: boolean): PageListener[] =>
      this.keys.filter((each) => each.target === target && each.type === event.type && each.capture === capture);
    const capturing = path.flatMap((target) => listenersAt(target, true));
    const bubbling = path.toReversed().flatMap((target) => listenersAt(target, false));
    for (const listener of [...capturing, ...bubbling]) {
      const { target, callback, once, signal } = listener;
      if (signal?.aborted || !this.keys.includes(listener)) continue;
      if (once) this.keys = this.keys.filter((each) => each !== listener);
      if (typeof callback === 'function') callback.call(target, event as Event);
      else callback.handleEvent(event as Event);
    }
  }

  close(): void {
    for (const { target, type, callback, capture } of addedToPage.get(this)?.splice(0) ?? [])
      target.removeEventListener(type, callback, capture);
  }
}

/** From now on, a key listener that is added outside a fight is taken to be the game's. */
export function beginImporting(): void {
  install();
  isImporting = true;
}

/** From now on, a key listener that is added outside a fight belongs to the page, and hears the real keyboard. */
export function endImporting(): void {
  isImporting = false;
}

/**
 * The listeners of the fight whose code is running. While a starting game waits for its files, any code that runs
 * belongs to the page and not to the game.
 */
function currentFight(): PageListeners | undefined {
  const environment = runningEnvironment();
  return environment && (isImporting || !environment.isInStart) ? listenersOfFights.get(environment) : undefined;
}

/** The object that keeps any key listener that is added now, or undefined if such a listener belongs to the page. */
function currentKeyListeners(): typeof moduleListeners | undefined {
  return currentFight() ?? (isImporting ? moduleListeners : undefined);
}

function listenerOf(target: EventTarget, type: string, callback: Callback, options: Options): PageListener {
  const { capture, once = false, signal } = Object(Object(options) === options ? options : { capture: options });
  return { target, type, callback, capture: Boolean(capture), once, signal };
}

/** Whether two calls of `addEventListener` added the same listener. A listener that is a property never matches. */
function isSame(a: PageListener, b: PageListener): boolean {
  if (a.isProperty || b.isProperty) return false;
  return a.target === b.target && a.type === b.type && a.callback === b.callback && a.capture === b.capture;
}

function isKeyListener({ target, type }: PageListener): boolean {
  const isOnPath = [globalThis, document, document.body].includes(target as never);
  return KEY_EVENTS.includes(type) && (isOnPath || target instanceof HTMLCanvasElement);
}

function install(): void {
  if (isInstalled) return;
  isInstalled = true;
  const targets = [globalThis, document];
  for (const owner of new Set(targets.map((target) => ownerOf(target, 'addEventListener')))) replaceMethods(owner);
  for (const target of targets) for (const type of KEY_EVENTS) replaceProperty(target, type);
}

function ownerOf(object: object, name: string): object {
  const parent = Object.getPrototypeOf(object);
  return Object.hasOwn(object, name) || !parent ? object : ownerOf(parent, name);
}

function replaceMethods(owner: object): void {
  const methods = owner as Record<'addEventListener' | 'removeEventListener', PageMethod>;
  const { addEventListener: add, removeEventListener: remove } = methods;
  methods.addEventListener = function (type, callback, options) {
    const holder = currentKeyListeners();
    if (holder && callback) {
      const listener = listenerOf(this ?? globalThis, type, callback, options);
      if (isKeyListener(listener)) {
        if (!holder.keys.some((each) => isSame(each, listener))) holder.keys = [...holder.keys, listener];
        return;
      }
      if (holder instanceof PageListeners) addedToPage.get(holder)?.push(listener);
    }
    add.call(this, type, callback, options);
  };
  methods.removeEventListener = function (type, callback, options) {
    const holder = currentKeyListeners();
    if (holder && callback) {
      const listener = listenerOf(this ?? globalThis, type, callback, options);
      holder.keys = holder.keys.filter((each) => !isSame(each, listener));
    }
    remove.call(this, type, callback, options);
  };
}

function replaceProperty(target: EventTarget, type: string): void {
  const name = `on${type}`;
  const original = Object.getOwnPropertyDescriptor(ownerOf(target, name), name);
  const isThisProperty = (each: PageListener): boolean =>
    each.isProperty === true && each.target === target && each.type === type;
  Object.defineProperty(target, name, {
    configurable: true,
    get: () => currentKeyListeners()?.keys.find(isThisProperty)?.callback ?? original?.get?.call(target) ?? null,
    set(callback: Callback | null) {
      const holder = currentKeyListeners();
      if (!holder) return original?.set?.call(target, callback);
      const others = holder.keys.filter((each) => !isThisProperty(each));
      holder.keys = callback ? [...others, { ...listenerOf(target, type, callback, false), isProperty: true }] : others;
    },
  });
}
