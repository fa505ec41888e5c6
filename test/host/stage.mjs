// The smallest engine that there can be, on foekit/host. Its stage has the same members as those of the real engines.
import { hostFoes } from 'foekit/host';

const TILES = { '#': 'solid', '=': 'oneWay' };

export const engine = {
  positionOf: (sprite) => sprite,
  boxOf: ({ x, y, width, height }) => ({ left: x - width / 2, top: y - height, width, height }),
  moveBy: (sprite, dx, dy) => Object.assign(sprite, { x: sprite.x + dx, y: sprite.y + dy }),
  createSprite: (kind) => ({ kind, x: 0, y: 0, width: 8, height: 8 }),
  destroySprite: (sprite) => Object.assign(sprite, { isDestroyed: true }),
  isDestroyed: (sprite) => sprite.isDestroyed,
  isDisabled: (sprite) => sprite.isDisabled,
  disable: (sprite) => Object.assign(sprite, { isDisabled: true }),
  velocityOf: (sprite) => sprite.velocity,
  setVelocity: (sprite, x, y) => sprite.velocity && Object.assign(sprite.velocity, { x, y }),
};

export async function stage(
  text,
  { unit = 32, hz = 60, heroes: places = [[1, 1]], heroSize = [1, 2], config = {} } = {},
) {
  const rows = text.trim().split(/\s+/);
  const spriteAt = (x, y, [width, height] = [1, 1]) => ({
    ...{ x: x * unit, y: y * unit, width: width * unit, height: height * unit },
  });
  const heroes = places.map(([x, y]) => ({ ...spriteAt(x, y, heroSize), health: 100, velocity: { x: 0, y: 0 } }));
  const at = (column, row) => TILES[rows[row][column]] ?? 'empty';
  const tiles = { tileWidth: unit, tileHeight: unit, columns: rows[0].length, rows: rows.length, at };
  const foes = hostFoes(engine, { tiles, hero: heroes[0], otherHeroes: heroes.slice(1), ...config });
  let isPaused = false;
  return {
    ...{ foes, heroes, spriteAt, boxOf: engine.boxOf, destroy: engine.destroySprite },
    setHeroVelocity: (index, vx, vy) => engine.setVelocity(heroes[index], vx * unit, vy * unit),
    moveSprite: (sprite, dx, dy) => engine.moveBy(sprite, dx * unit, dy * unit),
    run(seconds) {
      for (let frame = isPaused ? 0 : Math.round(seconds * hz); frame > 0; frame--) {
        for (const hero of heroes) engine.moveBy(hero, hero.velocity.x / hz, hero.velocity.y / hz);
        foes.update(1 / hz);
      }
    },
    pause: () => (isPaused = true),
    resume: () => (isPaused = false),
    restart: () => foes.stop(),
    close: () => foes.stop(),
  };
}
