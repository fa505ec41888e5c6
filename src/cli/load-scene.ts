// Finds the scene or game that a command is about: a built-in scene, a user's file, or the scene that a replay names.
import { existsSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { foekitError, isFoekitError, isRecord, openStored, refuse, show, unknownName } from '../core/index.js';
import { GAME_REPLAY_FORMAT, GAME_REPLAY_VERSION, type GameSpec, isGame } from '../game/internal.js';
import { scenes } from '../scenes/index.js';
import { REPLAY_FORMAT, REPLAY_VERSION, type SceneSpec } from '../world/internal.js';
import { bundleForNode } from './bundle.js';
import { BUNDLE_FOLDER_PREFIX } from './errors.js';
import { withFileErrors } from './files.js';
import { whileLoading } from './runners/watchdog.js';

export interface LoadedScene {
  /** A scene, or a game of the user's own. */
  readonly scene: GameSpec;
  /** The file that it came from. A built-in scene has none. */
  readonly file?: string;
  /** The file's bundle. Threads load this, so they all play the same scene even if the file is edited meanwhile. */
  readonly code?: string;
}

/** Finds a built-in scene by name, or loads a user's file. */
export async function loadScene(nameOrFile: string): Promise<LoadedScene> {
  const builtIn = scenes.find(({ name }) => name === nameOrFile);
  if (builtIn) return { scene: builtIn as SceneSpec };
  if (extname(nameOrFile) === '' && !existsSync(nameOrFile)) {
    const names = scenes.map(({ name }) => name);
    const problem = unknownName('built-in scene', nameOrFile, names);
    refuse('argument', 'foekit', `${problem} For your own, give its file, such as my-boss.ts.`);
  }
  if (!withFileErrors(nameOrFile, () => statSync(nameOrFile)).isFile() || !/\.[cm]?[jt]sx?$/.test(nameOrFile)) {
    refuse('argument', nameOrFile, 'a scene is a TypeScript or JavaScript file. "foekit init" writes one.');
  }
  const { module, code } = await importFile(nameOrFile);
  const scene = module.default;
  if (!isGame(scene)) {
    const advice = 'End it with: export default scene({ … }). For a game of your own, use defineGame or phaserGame.';
    refuse('definition', nameOrFile, `its default export is not a scene. ${advice}`);
  }
  return { scene, file: nameOrFile, code };
}

export function isScene(game: GameSpec): game is SceneSpec {
  return game.catalog !== undefined;
}

/** Loads the scene or game in which a replay was recorded, from where the replay says that it is. */
export async function sceneOfReplay(
  data: unknown,
  file: string,
  advice = 'Say where it is with --scene.',
): Promise<LoadedScene> {
  if (!isRecord(data) || (data.format !== REPLAY_FORMAT && data.format !== GAME_REPLAY_FORMAT)) {
    const isSave = isRecord(data) && data.format === 'foekit-save';
    if (isSave) refuse('save', file, 'this is a save, not a replay. Open it with "foekit run <scene> --resume".');
    refuse('save', file, 'this is not a foekit replay.');
  }
  // The version is checked first. A replay from a later release may name a scene that this release lacks, and the
  // version explains that better.
  const isOfScene = data.format === REPLAY_FORMAT;
  const stored = openStored(data, data.format, isOfScene ? REPLAY_VERSION : GAME_REPLAY_VERSION, file);
  const [source, name] = [stored.source, isOfScene ? stored.scene : stored.game];
  // A download from the playground is seldom next to its scene, so the working folder is tried too.
  const path = typeof source === 'string' ? [join(dirname(file), source), source].find(existsSync) : undefined;
  if (path) return loadScene(path);
  const scene = isOfScene && source === undefined && scenes.find((each) => each.name === name);
  return scene
    ? { scene: scene as SceneSpec }
    : refuse('save', file, `its ${isOfScene ? 'scene' : 'game'}, ${show(source ?? name)}, was not found. ${advice}`);
}

/** Bundles a user's file and imports it. Given `bundled` code, it imports that instead. */
export async function importFile(
  file: string,
  bundled?: string,
): Promise<{ module: { default?: unknown }; code: string }> {
  const folder = withFileErrors(tmpdir(), () => mkdtempSync(join(realpathSync(tmpdir()), BUNDLE_FOLDER_PREFIX)));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  // The watchdog may end the process while the file loads.
  process.on('exit', removeFolder);
  try {
    const bundle = join(folder, 'scene.mjs');
    const code = bundled ?? (await bundleForNode(file, bundle));
    withFileErrors(tmpdir(), () => writeFileSync(bundle, code));
    return { module: await whileLoading(file, () => import(pathToFileURL(bundle).href)), code };
  } catch (error) {
    if (isFoekitError(error)) throw error;
    const message =
      error instanceof Error
        ? error.message.replace(/'file:[^']*\/dist\/([\w/]+?)(?:\/node)?\/index\.js'/, entryName)
        : String(error);
    throw foekitError('definition', file, message, error);
  } finally {
    process.off('exit', removeFolder);
    removeFolder();
  }
}

/**
 * When an export is missing, Node names the module by its file. This gives the entry point that the user wrote instead.
 */
function entryName(_: string, folder: string): string {
  return folder === 'brain' ? '"foekit"' : `"foekit/${folder}"`;
}
