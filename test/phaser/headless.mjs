import { createRequire } from 'node:module';
import { arcadeFoes } from 'foekit/phaser';

// The real Phaser, headless. Phaser looks at the page as it loads, so it is given the smallest stand-in that it
// accepts.
const nothing = () => {};
const listener = { addEventListener: nothing, removeEventListener: nothing };
const pixels = () => ({ data: new Uint8ClampedArray(4) });
const context = new Proxy({ getImageData: pixels }, { get: (own, key) => own[key] ?? nothing });
const element = () => ({
  ...listener,
  style: {},
  getContext: (type) => (type === '2d' ? context : null),
  appendChild: nothing,
  getBoundingClientRect: () => ({ left: 0, top: 0, width: 0, height: 0 }),
});
const page = {
  ...listener,
  window: globalThis,
  screen: {},
  navigator: { userAgent: '', appVersion: '' },
  document: { ...listener, readyState: 'complete', documentElement: {}, body: element(), createElement: element },
  requestAnimationFrame: nothing,
  cancelAnimationFrame: nothing,
  HTMLCanvasElement: class {},
  HTMLVideoElement: class {},
  Image: class {
    width = 32;
    height = 32;
    set src(_address) {
      queueMicrotask(() => this.onload?.());
    }
  },
};
for (const [name, value] of Object.entries(page)) Object.defineProperty(globalThis, name, { value, writable: true });

/** FOEKIT_PHASER names the file of another version to test, such as its dist/phaser.js. */
export const Phaser = createRequire(import.meta.url)(process.env.FOEKIT_PHASER ?? 'phaser');

const TILES = { '#': 0, '=': 1 };

export function layerOf(scene, text, { tile = [32, 32], at = [0, 0], scale = 1 } = {}) {
  const data = text
    .trim()
    .split(/\s+/)
    .map((row) => [...row].map((letter) => TILES[letter] ?? -1));
  const map = scene.make.tilemap({ data, tileWidth: tile[0], tileHeight: tile[1] });
  const layer = map.createLayer(0, map.addTilesetImage('__DEFAULT', undefined, 1, 1), ...at).setScale(scale);
  layer.setCollision(TILES['#']);
  layer.forEachTile((each) => each.index === TILES['='] && each.setCollision(false, false, true, false));
  return layer;
}

/** A running scene with a level, a weightless hero at a point in tiles, and a record of all that the game is told. */
export async function stage(text, { hero: [heroX, heroY] = [1, -20], hz = 60, config = {}, ...grid } = {}) {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.HEADLESS,
      banner: false,
      autoFocus: false,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false },
      physics: { default: 'arcade' },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  const layer = layerOf(scene, text, grid);
  const [width, height] = [layer.layer.baseTileWidth * layer.scaleX, layer.layer.baseTileHeight * layer.scaleY];
  const { world } = scene.physics;
  world.gravity.y = 49 * height;
  const spriteAt = (x, y) =>
    scene.physics.add.sprite(layer.x + x * width, layer.y + y * height, '__DEFAULT').setOrigin(0.5, 1);
  const hero = spriteAt(heroX, heroY).setDisplaySize(0.9 * width, 1.9 * height);
  hero.body.allowGravity = false;

  const told = { hits: [], sounds: [], effects: [], loops: [] };
  const foes = arcadeFoes(scene, {
    layers: layer,
    hero,
    onHit: (hit) => told.hits.push(hit) > 0,
    onFire: () => spriteAt(0, 0),
    onSound: (name) => told.sounds.push(name),
    onEffect: (name) => told.effects.push(name),
    onLoop: (name, _foe, playing) => told.loops.push([name, playing]),
    ...config,
  });
  let time = 0;
  const run = (seconds) => {
    // A hair over, so that rounding does not put Arcade's step off to the next frame.
    const delta = 1000 / hz + 1e-9;
    for (let frame = Math.round(seconds * hz); frame > 0; frame--) {
      time += delta;
      game.headlessStep(time, delta);
    }
  };
  const until = (holds, limit = 60) => {
    for (let frame = 0; !holds(); frame++) {
      if (frame > limit * hz) throw new Error(`${holds} did not hold within ${limit} s`);
      run(1 / hz);
    }
  };
  const add = (kind, x, y, options) => foes.add(kind, spriteAt(x, y), options);
  return { scene, world, layer, hero, foes, spriteAt, add, run, until, ...told };
}

export const room = (width, floor) => `${`${'.'.repeat(width)}\n`.repeat(floor)}${'#'.repeat(width)}`;
