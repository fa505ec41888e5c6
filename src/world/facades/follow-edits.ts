// Under `foekit/vite`, moves a world that the game holds to each new version of its scene.
import { development, type Losses } from '../../core/index.js';
import { type Editor, migrateTuning } from '../../game/internal.js';
import type { SceneSpec } from '../definitions/scene.js';
import type { Simulation } from './world.js';

export function followEdits(world: Simulation): Simulation {
  const plugin = development();
  plugin?.follow(world, () => {
    const scene = plugin.latest(world.scene);
    if (scene === world.scene) return [];
    // Only a scene that has just gained its physics has to wait for that engine to load.
    const loading = world.physics ? undefined : scene.physics?.load();
    return loading ? loading.then(() => reloadInPlace(world, scene)) : reloadInPlace(world, scene);
  });
  return world;
}

/** A copy is migrated, and the world then takes the copy's state. So an error leaves the world as it was. */
function reloadInPlace(world: Simulation, scene: SceneSpec): Losses {
  const editor = world.editor as Editor;
  const tuning = migrateTuning(world, scene, (name) => editor.tunableNameIn(scene, name));
  const { game, losses } = editor.migrate(scene, tuning.set, editor.startOptions);
  world.rewindToVersion((game as Simulation).setup, game.snapshot());
  return [...losses, ...tuning.losses];
}
