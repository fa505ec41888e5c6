// What `foekit run --resume` does, for a scene and for a game of the user's own.
import { blamingSave, checkOverrides, refuse } from '../core/index.js';
import { type FightSetup, type GameSpec, type LiveGame, openReplay, playRecording } from '../game/internal.js';
import { type Level, Tile } from '../level/index.js';
import type { SceneSpec, Simulation } from '../world/internal.js';
import { withFileInErrors } from './failure.js';
import { readJson } from './files.js';
import { isScene } from './load-scene.js';
import { ignoreSpawnFlag, loadLevelFlag, type SceneFlags } from './options.js';

/** How to go on from a save: start `definition` with `setup`, and give the fight to `catchUp`. */
export interface ResumePlan {
  readonly definition: GameSpec;
  readonly setup: FightSetup;
  catchUp(game: LiveGame): Promise<void>;
}

export async function planResume(game: GameSpec, file: string, flags: SceneFlags): Promise<ResumePlan> {
  ignoreSpawnFlag(game, flags, 'a save holds its actors');
  const level = await loadLevelFlag(flags);
  const save = readJson(file);
  const result = await (isScene(game) ? resumeFromSave(game, save, file, flags, level) : resumeFromReplay(game, save, file, flags));
  const { seed } = result.setup;
  if (flags.seed !== undefined && flags.seed !== seed)
    refuse('argument', file, `it was saved with seed ${seed}. Leave out --seed.`);
  return result;
}

async function resumeFromSave(
  scene: SceneSpec,
  save: unknown,
  file: string,
  { set }: SceneFlags,
  level: Level | undefined,
): Promise<ResumePlan> {
  const world = (await withFileInErrors(file, () => scene.restore(save, { set }))) as Simulation;
  if (level && !(level.width === world.level.width && hasSameWalls(level, world.level)))
    refuse('argument', file, `it was saved in another level than ${level.name}. Leave out --level.`);
  return { definition: { ...scene, start: async () => world }, setup: { seed: world.seed }, catchUp: async () => {} };
}

function hasSameWalls(a: Level, b: Level): boolean {
  return a.height === b.height && a.tiles.every((tile, i) => (tile === Tile.solid) === (b.tiles[i] === Tile.solid));
}

async function resumeFromReplay(definition: GameSpec, replay: unknown, file: string, { set }: SceneFlags): Promise<ResumePlan> {
  const open = () => withFileInErrors(file, async () => blamingSave(() => openReplay(definition, replay)));
  const { seed, overrides } = await open();
  const wanted = Object.entries(checkOverrides(definition.allTunables, set ?? {}, definition.name));
  const changed = wanted.find(
    ([name, value]) => String(value) !== String(overrides[name] ?? definition.allTunables.get(name)?.value),
  );
  if (changed)
    refuse(
      'argument',
      file,
      `a game of your own is resumed by playing it again, so ${changed[0]} cannot change. Leave out --set.`,
    );
  return {
    definition,
    setup: { seed, set: overrides },
    async catchUp(game) {
      const { divergence } = await playRecording(await open(), game);
      if (divergence)
        refuse(
          'save',
          file,
          `the game has changed since this was saved, so it cannot go on. At tick ${divergence.tick}, ${divergence.reason}.`,
        );
    },
  };
}
