// The page that Phaser and a game's own code find in Node. Its document is happy-dom's, and its window is Node's
// global.
import { Window } from 'happy-dom';
import { runningEnvironment } from '../../../game/internal.js';
import { STATELESS } from '../snapshots.js';
import { installStorage } from '../storage.js';
import { DiskImage, DiskRequest, fetchInGame, StubFontFace } from './files.js';

const FRAME_MS = 1000 / 60;
const DEFAULT_FONT_SIZE = 10;
/** The width of a letter, and how far it reaches above and below its line, as parts of its font's size. */
const LETTER = { width: 0.6, ascent: 0.8, descent: 0.2 };

export function installPage(): void {
  const page = new Window({
    url: 'http://localhost/',
    settings: { disableCSSFileLoading: true, disableJavaScriptFileLoading: true, disableIframePageLoading: true },
  });
  const { document } = page;
  const events = new EventTarget();
  const define = (name: string, value: unknown): void => {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  };

  // This copies the window's members to the global object. Whatever Node already has, such as its timers, is kept.
  for (let owner: object = page; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      if (name in globalThis || name.endsWith('Storage')) continue;
      const value = Reflect.get(page, name);
      define(name, typeof value === 'function' && /^[a-z]/.test(name) ? value.bind(page) : value);
    }
  }
  const nodeFetch = fetch;
  const replacements = {
    window: globalThis,
    self: globalThis,
    top: globalThis,
    parent: globalThis,
    document,
    navigator: page.navigator,
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    // Inside a game this is a timer in the game's time. Outside one, a loop of frames would keep Node from ending.
    requestAnimationFrame: (work: (time: number) => void) =>
      runningEnvironment() && setTimeout(() => work(performance.now()), FRAME_MS),
    cancelAnimationFrame: (handle: number) => clearTimeout(handle),
    CanvasRenderingContext2D: class {},
    Image: DiskImage,
    XMLHttpRequest: DiskRequest,
    FontFace: StubFontFace,
    AudioContext: SilentAudioContext,
    fetch: (...given: Parameters<typeof fetch>) => (runningEnvironment() ? fetchInGame(given[0]) : nodeFetch(...given)),
  };
  for (const [name, value] of Object.entries(replacements)) define(name, value);
  installStorage(false);
  // The command calls this with the game's index.html, before it runs the game's files.
  Reflect.set(globalThis, Symbol.for('foekit.fillPage'), (html: string) => {
    const template = Object.assign(document.createElement('template'), { innerHTML: html });
    for (const each of template.content.querySelectorAll('script, link, style, iframe, meta, title')) each.remove();
    document.body.replaceChildren(template.content);
  });

  Object.defineProperties(document, {
    // Phaser waits for the page, so a game that the user's own main file makes as it is imported never boots.
    readyState: { get: () => (runningEnvironment() ? 'complete' : 'loading') },
    fonts: { value: Object.assign(new Set(), { add() {}, load: async () => [], ready: Promise.resolve() }) },
  });
  const contexts = new WeakMap<object, object>();
  Object.assign(page.HTMLCanvasElement.prototype, {
    getContext(this: object, type: string): object | null {
      if (type !== '2d') return null;
      if (!contexts.has(this)) contexts.set(this, blankContext(this));
      return contexts.get(this) as object;
    },
  });
}

function doNothing(): void {}

function blankPixels(width: number, height: number): object {
  return { width, height, data: new Uint8ClampedArray(width * height * 4) };
}

/** A canvas's context that draws nothing. Its pixels are all clear, and its letters are all as wide as one another. */
function blankContext(canvas: object): object {
  const gradient = () => ({ addColorStop: doNothing, setTransform: doNothing });
  const context = {
    [STATELESS]: true,
    canvas,
    font: '',
    getImageData: (_x: number, _y: number, width: number, height: number) => blankPixels(width, height),
    createImageData: blankPixels,
    createLinearGradient: gradient,
    createRadialGradient: gradient,
    createConicGradient: gradient,
    createPattern: gradient,
    measureText(text: string) {
      const size = Number(/([\d.]+)p[xt]/.exec(context.font)?.[1] ?? DEFAULT_FONT_SIZE);
      return {
        width: text.length * size * LETTER.width,
        actualBoundingBoxAscent: size * LETTER.ascent,
        actualBoundingBoxDescent: size * LETTER.descent,
      };
    },
  };
  return new Proxy(context, { get: (_, key) => Reflect.get(context, key) ?? doNothing });
}

/**
 * Stands in for any object that only WebGL or Web Audio has, so that a game can use that object in any way without
 * harm. Reading any member of it, or calling it, returns `INERT` again.
 */
export const INERT: object = new Proxy(function inert() {}.bind(undefined), {
  get: (_, key) =>
    key === Symbol.toPrimitive ? () => 0 : typeof key === 'symbol' || key === 'then' ? undefined : INERT,
  set: () => true,
  has: (_, key) => key === STATELESS,
  apply: () => INERT,
  construct: () => INERT,
});

const ASYNC_AUDIO_METHODS = ['resume', 'suspend', 'close'];

/** Stands in for Web Audio's context, for a game that makes its own sounds. */
export function SilentAudioContext(): object {
  const finish = async (): Promise<void> => {};
  return new Proxy(INERT, {
    get: (_, key) => (ASYNC_AUDIO_METHODS.includes(key as string) ? finish : Reflect.get(INERT, key)),
  });
}
