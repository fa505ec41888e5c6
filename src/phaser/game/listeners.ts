// The event listeners that a game adds to the page. Key listeners hear only the keys that foekit presses, and they rewind
// with the fight. Every listener that a fight adds is removed when that fight ends.
import { runningEnvironment } from '../../game/internal.js';

type Options = boolean | AddEventListenerOptions | undefined;
type Method = (this: EventTarget | undefined, type: string, callback: Callback | null, options?: Options) => void;
type Callback = EventListenerOrEventListenerObject;

interface Listener {
  readonly target: EventTarget;
  readonly type: string;
  readonly callback: Callback;
  readonly capture: boolean;
  readonly once: boolean;
  readonly signal: AbortSignal | undefined;
  /** Whether it was set as a property, such as `window.onkeydown`. */
  readonly isProperty?: boolean;
}

const KEY_EVENTS = ['keydown', 'keypress', 'keyup'];

const listenersOfFights = new WeakMap<object, PageListeners>();
/** What is added to the real page during each fight. Snapshots leave it out, as a rewind does not remove it. */
const addedToPage = new WeakMap<PageListeners, Listener[]>();
/** The key listeners that the game's modules added as they were imported. Each fight begins with them. */
const ofModules = { keys: [] as readonly Listener[] };
let isImporting = false;
let isInstalled = false;

export class PageListeners {
  /** The listeners for keys. The list is replaced whole, and is part of the game's state. */
  keys = ofModules.keys;

  /** Becomes the listeners of the fight that is starting. */
  constructor() {
    install();
    listenersOfFights.set(runningEnvironment() as object, this);
    addedToPage.set(this, []);
  }

  /** Passes an event down from the window to the canvas, and back up, as a browser does. */
  send(event: { readonly type: string }, canvas: EventTarget): void {
    const path = [globalThis, document, document.body, canvas];
    const at = (target: EventTarget, capture: boolean): Listener[] =>
      this.keys.filter((each) => each.target === target && each.type === event.type && each.capture === capture);
    const due = [...path.flatMap((each) => at(each, true)), ...path.toReversed().flatMap((each) => at(each, false))];
    for (const listener of due) {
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

/** While a start waits for its files, the code that runs is the page's and not the game's. */
function currentFight(): PageListeners | undefined {
  const environment = runningEnvironment();
  return environment && (isImporting || !environment.isInStart) ? listenersOfFights.get(environment) : undefined;
}

/** The holder of the key listeners that are added now, or undefined if they belong to the page. */
function currentHolder(): typeof ofModules | undefined {
  return currentFight() ?? (isImporting ? ofModules : undefined);
}

function listenerOf(target: EventTarget, type: string, callback: Callback, options: Options): Listener {
  const {
    capture = false,
    once = false,
    signal,
  } = Object(options) === options ? Object(options) : { capture: options };
  return { target, type, callback, capture: Boolean(capture), once, signal };
}

function isSame(a: Listener, b: Listener): boolean {
  const isAlike = a.target === b.target && a.type === b.type && a.isProperty === b.isProperty;
  return isAlike && (a.isProperty || (a.callback === b.callback && a.capture === b.capture));
}

function hearsKeys({ target, type }: Listener): boolean {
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
  const methods = owner as Record<'addEventListener' | 'removeEventListener', Method>;
  const { addEventListener: add, removeEventListener: remove } = methods;
  methods.addEventListener = function (type, callback, options) {
    const holder = currentHolder();
    if (holder && callback) {
      const listener = listenerOf(this ?? globalThis, type, callback, options);
      if (hearsKeys(listener)) {
        if (!holder.keys.some((each) => isSame(each, listener))) holder.keys = [...holder.keys, listener];
        return;
      }
      if (holder instanceof PageListeners) addedToPage.get(holder)?.push(listener);
    }
    add.call(this, type, callback, options);
  };
  methods.removeEventListener = function (type, callback, options) {
    const holder = currentHolder();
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
  const asListener = (callback: Callback): Listener => ({
    ...listenerOf(target, type, callback, false),
    isProperty: true,
  });
  const isThis = (each: Listener): boolean => isSame(each, asListener(each.callback));
  Object.defineProperty(target, name, {
    configurable: true,
    get: () => currentHolder()?.keys.find(isThis)?.callback ?? original?.get?.call(target) ?? null,
    set(callback: Callback | null) {
      const holder = currentHolder();
      if (!holder) original?.set?.call(target, callback);
      else holder.keys = [...holder.keys.filter((each) => !isThis(each)), ...(callback ? [asListener(callback)] : [])];
    },
  });
}
