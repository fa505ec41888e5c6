// A headless Phaser scene, with the members that test/host/adapters.test.ts asks of every engine.
import { stage as phaserStage } from './headless.mjs';

export async function stage(
  text,
  { unit = 32, hz = 60, heroes: places = [[1, 1]], heroSize = [1, 2], config = {} } = {},
) {
  const absent = places.slice(1).map(() => undefined);
  const game = await phaserStage(text, {
    hz,
    tile: [unit, unit],
    config: { onHit: undefined, otherHeroes: absent, ...config },
  });
  const { scene, foes, run } = game;
  const manager = scene.game.scene;
  const spriteAt = (x, y, [width, height] = [1, 1]) => game.spriteAt(x, y).setDisplaySize(width * unit, height * unit);
  const heroes = places.map(([x, y]) => Object.assign(spriteAt(x, y, heroSize), { health: 100 }));
  for (const hero of heroes) hero.body.allowGravity = false;
  [foes.hero, ...foes.otherHeroes] = heroes;
  return {
    ...{ foes, heroes, spriteAt, run },
    setHeroVelocity: (index, vx, vy) => heroes[index].setVelocity(vx * unit, vy * unit),
    moveSprite: (sprite, dx, dy) => sprite.setPosition(sprite.x + dx * unit, sprite.y + dy * unit),
    boxOf(sprite) {
      const { x: left, y: top, width, height } = sprite.getBounds();
      return { left, top, width, height };
    },
    destroy: (sprite) => sprite.destroy(),
    pause: () => scene.sys.pause(),
    resume: () => scene.sys.resume(),
    restart() {
      scene.scene.restart();
      run(1 / hz);
    },
    close: () => manager.game && manager.destroy(),
  };
}
