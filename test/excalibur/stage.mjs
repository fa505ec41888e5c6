// The real Excalibur in Node, on a clock that the test moves.
import '../support/page.mjs';
import * as ex from 'excalibur';
import { excaliburFoes } from 'foekit/excalibur';

export { ex };

/** Makes a tile map from rows of `#` for solid tiles, `=` for one-way tiles and `.` for air. */
export function tileMapOf(text, unit, pos = ex.vec(0, 0)) {
  const rows = text.trim().split(/\s+/);
  const map = new ex.TileMap({ pos, tileWidth: unit, tileHeight: unit, columns: rows[0].length, rows: rows.length });
  for (const tile of map.tiles) {
    const letter = rows[tile.y][tile.x];
    tile['isSolid' in tile ? 'isSolid' : 'solid'] = letter === '#' || letter === '=';
    if (letter === '=') tile.data.set('oneWay', true);
  }
  return map;
}

/**
 * Starts a scene with a level, heroes and foes. Positions and sizes are in tiles, and a position is the middle of a box's
 * bottom edge. `restart` begins the scene again, and replaces `foes` and `heroes` on the object that is returned.
 */
export async function stage(
  levelText,
  { unit = 32, hz = 60, heroes = [[1, 1]], heroSize = [0.9, 1.9], config = {} } = {},
) {
  ex.Flags._reset();
  ex.Flags.useCanvasGraphicsContext();
  const game = new ex.Engine({
    width: 640,
    height: 480,
    suppressPlayButton: true,
    suppressConsoleBootMessage: true,
    suppressMinimumBrowserFeatureDetection: true,
    physics: { gravity: ex.vec(0, 49 * unit) },
  });
  const scene = game.currentScene;
  game.debug.useTestClock();
  await game.start();
  // The clock would log an error and go on, so the frames are run without it.
  const frame = () => game._mainloop(1000 / hz);

  const actorAt = (x, y, width, height, collisionType) => {
    const [pos, anchor] = [ex.vec(x * unit, y * unit), ex.vec(0.5, 1)];
    const actor = new ex.Actor({
      pos,
      anchor,
      width: width * unit,
      height: height * unit,
      color: ex.Color.Red,
      collisionType,
    });
    scene.add(actor);
    return actor;
  };
  const made = {
    game,
    scene,
    spriteAt: (x, y) => actorAt(x, y, 1, 1, ex.CollisionType.Active),
    setHeroVelocity: (index, vx, vy) => made.heroes[index].vel.setTo(vx * unit, vy * unit),
    moveSprite: (actor, dx, dy) => actor.pos.setTo(actor.pos.x + dx * unit, actor.pos.y + dy * unit),
    boxOf(actor) {
      const { left, top, width, height } = actor.graphics.localBounds.transform(actor.transform.get().matrix);
      return { left, top, width, height };
    },
    destroy: (actor) => actor.kill(),
    run(seconds) {
      for (let count = Math.round(seconds * hz); count > 0; count--) frame();
    },
    pause: () => (scene.pause ? scene.pause() : Object.assign(game, { timescale: 0 })),
    resume: () => (scene.resume ? scene.resume() : Object.assign(game, { timescale: 1 })),
    restart() {
      scene.clear(false);
      create();
      return made;
    },
    close() {
      made.foes.stop();
      game.dispose();
    },
  };
  function create() {
    made.map = tileMapOf(levelText, unit);
    scene.add(made.map);
    made.heroes = heroes.map(([x, y]) =>
      Object.assign(actorAt(x, y, ...heroSize, ex.CollisionType.Passive), { health: 100 }),
    );
    const [hero, ...otherHeroes] = made.heroes;
    made.foes = excaliburFoes(scene, { hero, ...(otherHeroes.length > 0 && { otherHeroes }), ...config });
  }
  create();
  return made;
}
