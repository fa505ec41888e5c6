// The real Kaplay in Node, on a clock that the test moves.
import '../support/page.mjs';
import { kaplayFoes } from 'foekit/kaplay';
import kaplay from 'kaplay';

/** Starts Kaplay, and returns it with a function that runs one frame and throws any error of that frame. */
export async function startKaplay(hz) {
  let nextFrame;
  // If a frame ends exactly on one of Kaplay's own fixed steps, every body() throws, with or without foekit. A clock that
  // counts from 0 in even frames can do that, so this one starts between two steps.
  let time = 0.123;
  const frame = () => {
    globalThis.requestAnimationFrame = (callback) => (nextFrame = callback);
    time += 1000 / hz;
    // Kaplay catches an error in a frame, and logs it.
    const { error } = console;
    let failure;
    console.error = (logged) => (failure ??= logged);
    nextFrame(time);
    console.error = error;
    if (failure) throw failure;
  };
  globalThis.requestAnimationFrame = (callback) => (nextFrame = callback);
  // Kaplay warns when it is started a second time.
  const { warn } = console;
  console.warn = () => {};
  const k = kaplay({ width: 640, height: 480, global: false, debug: false, loadingScreen: false });
  console.warn = warn;
  const load = async () => {
    while (k.loadProgress() < 1) await new Promise(setImmediate);
    frame();
  };
  await load();
  return { k, frame, load };
}

/**
 * Starts a scene with a level, heroes and foes. Positions and sizes are in tiles, and a position is the middle of a box's
 * bottom edge. `restart` begins the scene again, and replaces `foes` and `heroes` on the object that is returned. Kaplay
 * keeps its state in its module, so only the newest stage can be used.
 */
export async function stage(
  levelText,
  { unit = 32, hz = 60, heroes = [[1, 1]], heroSize = [0.9, 1.9], config = {} } = {},
) {
  const { k, frame, load } = await startKaplay(hz);
  k.setGravity(49 * unit);
  const objectAt = (x, y, width, height, ...more) =>
    k.add([k.pos(x * unit, y * unit), k.rect(width * unit, height * unit), k.anchor('bot'), ...more]);
  const velocities = new Map();
  const made = {
    k,
    load,
    spriteAt: (x, y) => objectAt(x, y, 1, 1, k.area(), k.body()),
    setHeroVelocity: (index, vx, vy) => velocities.set(made.heroes[index], k.vec2(vx * unit, vy * unit)),
    moveSprite: (object, dx, dy) => object.moveBy(dx * unit, dy * unit),
    boxOf({ pos, width, height, anchor, scale = { x: 1, y: 1 } }) {
      const [across, down] = [width * scale.x, height * scale.y];
      return { left: pos.x - across / 2, top: pos.y - down / (anchor === 'bot' ? 1 : 2), width: across, height: down };
    },
    destroy: (object) => object.destroy(),
    run(seconds) {
      for (let count = Math.round(seconds * hz); count > 0; count--) frame();
    },
    pause: () => (k.debug.paused = true),
    resume: () => (k.debug.paused = false),
    restart() {
      // Kaplay changes the scene at the end of a frame.
      const wasPaused = k.debug.paused;
      k.debug.paused = true;
      k.go('fight');
      frame();
      k.debug.paused = wasPaused;
      return made;
    },
    close() {
      made.foes.stop();
      k.quit();
    },
  };
  k.scene('fight', () => {
    const solid = () => [
      k.rect(unit, unit),
      k.area({ collisionIgnore: ['ground'] }),
      k.body({ isStatic: true }),
      'ground',
    ];
    const tiles = { '#': solid, '=': () => [...solid(), 'oneWay'] };
    made.level = k.addLevel(levelText.trim().split(/\s+/), { tileWidth: unit, tileHeight: unit, tiles });
    // Drawing the tiles would take most of each frame.
    made.level.hidden = true;
    made.heroes = heroes.map(([x, y]) => {
      const hero = objectAt(x, y, ...heroSize, k.health(100));
      hero.onUpdate(() => velocities.has(hero) && hero.move(velocities.get(hero)));
      // Tests that are shared between engines read and set `health`.
      const hasMethods = typeof hero.hp === 'function';
      const [get, set] = [
        () => (hasMethods ? hero.hp() : hero.hp),
        (hp) => (hasMethods ? hero.setHP(hp) : Object.assign(hero, { hp })),
      ];
      return Object.defineProperty(hero, 'health', { get, set });
    });
    const [hero, ...otherHeroes] = made.heroes;
    made.foes = kaplayFoes(k, { hero, ...(otherHeroes.length > 0 && { otherHeroes }), ...config });
  });
  return made.restart();
}
