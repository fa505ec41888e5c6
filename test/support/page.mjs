// The smallest stand-in for a page that Excalibur and Kaplay run on. Every drawing call is accepted, and does nothing.
const nothing = () => {};
const listener = { addEventListener: nothing, removeEventListener: nothing };

/** Returns an object on which any other property can be read, called or constructed, and gives such an object again. */
export function anything(own = {}) {
  return new Proxy(function stub() {}, {
    get(_, key) {
      if (key in own) return own[key];
      if (key === Symbol.toPrimitive) return () => 1;
      return key === 'then' ? undefined : ANYTHING;
    },
    set: (_, key, value) => own === NOTHING || Reflect.set(own, key, value),
    apply: () => ANYTHING,
    construct: () => ANYTHING,
  });
}
const NOTHING = {};
const ANYTHING = anything(NOTHING);

const pixels = (_x, _y, width = 1, height = 1) => new ImageData(width, height);
class ImageData {
  constructor(...args) {
    [this.width, this.height] = args.slice(-2);
    this.data = new Uint8ClampedArray(4);
  }
}

class Element {
  style = { setProperty: nothing };
  dataset = {};
  width = 640;
  height = 480;
  offsetWidth = 640;
  offsetHeight = 480;
  addEventListener = nothing;
  removeEventListener = nothing;
  setAttribute = nothing;
  getAttribute = nothing;
  removeChild = nothing;
  remove = nothing;
  focus = nothing;
  canPlayType = () => '';
  toDataURL = () => 'data:image/png,';
  getBoundingClientRect = () => ({ x: 0, y: 0, left: 0, top: 0, width: this.width, height: this.height });
  appendChild(child) {
    return Object.assign(child, { parentNode: this, parentElement: this });
  }
  getContext() {
    const measureText = () => ({ width: 8, actualBoundingBoxAscent: 8, actualBoundingBoxDescent: 0 });
    return anything({
      canvas: this,
      getImageData: pixels,
      measureText,
      drawingBufferWidth: 640,
      drawingBufferHeight: 480,
    });
  }
}

class Image extends Element {
  set src(_address) {
    queueMicrotask(() => this.onload?.());
  }
}

const observer = class {
  observe = nothing;
  disconnect = nothing;
};
const page = {
  ...listener,
  window: globalThis,
  self: globalThis,
  top: globalThis,
  devicePixelRatio: 1,
  innerWidth: 640,
  innerHeight: 480,
  focus: nothing,
  navigator: { userAgent: '', getGamepads: () => [] },
  document: {
    ...listener,
    visibilityState: 'visible',
    body: new Element(),
    head: new Element(),
    documentElement: new Element(),
    createElement: () => new Element(),
  },
  matchMedia: () => ({ ...listener, addListener: nothing, removeListener: nothing }),
  requestAnimationFrame: nothing,
  cancelAnimationFrame: nothing,
  ResizeObserver: observer,
  AudioContext: new Proxy(class {}, { construct: () => anything({ decodeAudioData: async () => ANYTHING }) }),
  DOMMatrix: ANYTHING,
  Window: class {},
  XMLHttpRequest: ANYTHING,
  AudioBuffer: class {
    getChannelData = () => new Float32Array(1);
  },
  HTMLCanvasElement: Element,
  HTMLImageElement: Image,
  Image,
  ImageData,
};
for (const [name, value] of Object.entries(page)) Object.defineProperty(globalThis, name, { value, writable: true });
