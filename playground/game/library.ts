// The page's scenes, and the files that can be loaded into its timeline: saves, replays, levels and the user's edited
// code.
import { findMap, type MapLevel, readLevel } from 'foekit/formats';
import type { Timeline } from 'foekit/inspector';
import type { Level } from 'foekit/level';
import type { Scene, StartOptions, World } from 'foekit/world';
import { hasPictureName } from '../../src/formats/art/index.js';
import { kindSheets } from '../art/kind-sheets.js';
import { pictures } from '../art/pictures.js';
import { bytesOf, download, readStoredFile } from './files.js';
import { fetchGivenLevel, playAlike } from './given-level.js';
import type { LaunchOptions } from './launch.js';
import type { Messages } from './messages.js';
import { importOwnScene } from './user-code.js';

/** A level that replaces the scene's own, and the kinds that its objects spawn as. */
export interface LevelSetup extends Pick<StartOptions, 'spawn'> {
  readonly level?: Level;
  /** The dropped project, if the level is one of several in it. */
  readonly project?: {
    readonly choices: MapLevel['choices'];
    readonly choice: string;
    read(choice: string): Promise<Level>;
  };
}

export function startOptionsOf({ level, spawn }: LevelSetup): Pick<StartOptions, 'level' | 'spawn'> {
  return { level, spawn };
}

/** Reads a map that was dropped together with the files that it uses. */
async function readDropped(files: readonly File[]): Promise<LevelSetup> {
  const contents = await Promise.all(files.map(async (file) => [file.name, await bytesOf(file)]));
  const { map, read } = findMap(Object.fromEntries(contents));
  const level = await readLevel(map, read);
  const { choices } = level;
  const project = { choices, choice: choices[0], read: (choice: string) => readLevel(`${map}#${choice}`, read) };
  return { level, project: choices.length > 1 ? project : undefined };
}

/** Holds the page's scenes, and opens files on the timeline. */
export class SceneLibrary {
  scenes: readonly Scene[];
  /** The scene in play. The timeline's world may still be running an older version, from before a reload. */
  scene: Scene;
  /** The level setup that a restart uses. */
  levelSetup: LevelSetup;
  /**
   * The setup that the sidebar shows. It differs from `levelSetup` while a map cannot be played yet, as when none of
   * its objects is an enemy.
   */
  pendingSetup: LevelSetup;
  /** The scene from the user's file, if there is one. */
  private own: Scene | undefined;
  /** The latest version of the level that `--level` gives, if it gives one. */
  private givenLevel: Level | undefined;

  constructor(
    private readonly launch: LaunchOptions,
    private readonly timeline: Timeline,
    private readonly messages: Messages,
    private readonly enter: (world: World) => void,
  ) {
    this.scenes = launch.scenes;
    this.scene = launch.scene;
    this.levelSetup = { level: launch.options.level, spawn: launch.options.spawn };
    this.pendingSetup = this.levelSetup;
    this.givenLevel = launch.options.level;
    this.own = launch.source === undefined ? undefined : launch.scenes[0];
  }

  download(what: 'save' | 'replay'): void {
    const { timeline, scene } = this;
    const source = scene === this.own ? this.launch.source : undefined;
    try {
      download(
        `${scene.name}.${what}.json`,
        what === 'save' ? timeline.world.save() : { source, ...timeline.replay() },
      );
    } catch (error) {
      this.messages.showError(`The ${what} cannot be made`, error);
    }
  }

  /** Opens a save, a replay, a map, sheets or pictures. A file that does not open leaves the fight as it was. */
  async open(given: readonly File[]): Promise<void> {
    const droppedPictures = given.filter(({ name }) => hasPictureName(name));
    const others = given.filter(({ name }) => !hasPictureName(name));
    pictures.add(droppedPictures);
    const files = await kindSheets.take(others, droppedPictures);
    if (files.length === 0) {
      const notice =
        others.length > 0
          ? 'The sidebar says which kind each sheet draws.'
          : 'A picture is drawn wherever the level or a sheet names its file.';
      return this.messages.showNotice(notice);
    }
    const [{ name }] = files;
    try {
      const data = files.length === 1 ? await readStoredFile(files[0]) : undefined;
      if (!data)
        return this.startLevel(files.length === 1 ? name : 'The map', async () => ({
          spawn: this.pendingSetup.spawn,
          ...(await readDropped(files)),
        }));
      const scene = this.scenes.find((each) => each.name === data.scene) ?? this.scene;
      await this.timeline.open(data.text, scene);
      if (scene !== this.scene) this.pendingSetup = this.levelSetup = {};
      this.scene = scene;
      this.messages.report = undefined;
      this.messages.showNotice(`Opened ${name}.`);
    } catch (error) {
      this.messages.showError(`${name} does not open`, error);
    }
  }

  /** Starts the scene again in another level, or with another cast. */
  async startLevel(name: string, read: () => LevelSetup | Promise<LevelSetup>): Promise<void> {
    let levelSetup: LevelSetup | undefined;
    try {
      levelSetup = await read();
      this.pendingSetup = levelSetup;
      const world = await this.scene.start({
        ...startOptionsOf(levelSetup),
        seed: this.timeline.world.seed,
        set: this.timeline.overrides,
      });
      if (this.pendingSetup !== levelSetup) return;
      this.levelSetup = levelSetup;
      this.messages.report = undefined;
      this.enter(world);
    } catch (error) {
      this.messages.showError(
        levelSetup ? `${name} does not play yet. The sidebar casts its objects.` : `${name} does not open`,
        error,
      );
    }
  }

  /** Reads the level of `--level` again. The fight goes on if only the level's art has changed. */
  async reloadLevel(): Promise<void> {
    const { givenLevel: old, pendingSetup, levelSetup } = this;
    if (!old || pendingSetup.level !== old) return;
    try {
      const level = await fetchGivenLevel();
      if (pendingSetup === levelSetup && playAlike(old, level)) this.messages.report = undefined;
      else {
        this.givenLevel = level;
        await this.startLevel(level.name, () => ({ ...pendingSetup, level }));
      }
      if (!this.messages.report) this.messages.showNotice(`Reloaded ${level.name}.`);
    } catch (error) {
      this.messages.showError(`${old.name} did not load. The old version goes on.`, error);
    }
  }

  /** Imports the user's file again, and hot-reloads its scene. */
  async reload(): Promise<void> {
    const source = this.launch.source as string;
    try {
      const scene = await importOwnScene(source);
      const isInPlay = this.scene === this.own;
      if (isInPlay) await this.timeline.reload(scene, startOptionsOf(this.levelSetup));
      this.scenes = [scene, ...this.scenes.slice(1)];
      this.own = scene;
      if (isInPlay) this.scene = scene;
      this.messages.report = undefined;
      const isWaiting = isInPlay && this.timeline.world.scene !== scene;
      this.messages.showNotice(`Reloaded ${source}.${isWaiting ? ' It takes over where you play on.' : ''}`);
    } catch (error) {
      this.messages.showError(`${source} did not load. The old version goes on.`, error);
    }
  }
}
