import type { Timeline } from 'foekit/inspector';
import type { Scene, World } from 'foekit/world';
import { download, readStoredFile } from './files.js';
import type { Launch } from './launch.js';
import type { Messages } from './messages.js';
import { importOwnScene } from './own-scene.js';
import { optionsOf, readDropped, type Staging } from './staging.js';

/** The scenes that the page has, and what comes into the timeline from files: saves, replays, levels and edits. */
export class Library {
  scenes: readonly Scene[];
  /** The one in play. The timeline's world can be of an older version, before a reload. */
  scene: Scene;
  /** What a restart starts with. */
  staging: Staging;
  /** The same, or a map that does not play yet, as when none of its objects is an enemy. */
  offered: Staging;
  private own: Scene | undefined;

  constructor(
    private readonly launch: Launch,
    private readonly timeline: Timeline,
    private readonly messages: Messages,
    private readonly enter: (world: World) => void,
  ) {
    this.scenes = launch.scenes;
    this.scene = launch.scene;
    this.staging = { level: launch.options.level, spawn: launch.options.spawn };
    this.offered = this.staging;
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
      this.messages.blame(`The ${what} cannot be made`, error);
    }
  }

  /** A file that does not open leaves the fight as it was. */
  async open(files: readonly File[]): Promise<void> {
    const [{ name }] = files;
    try {
      const data = files.length === 1 ? await readStoredFile(files[0]) : undefined;
      if (!data)
        return this.stage(files.length === 1 ? name : 'The map', async () => ({
          spawn: this.offered.spawn,
          ...(await readDropped(files)),
        }));
      const scene = this.scenes.find((each) => each.name === data.scene) ?? this.scene;
      await this.timeline.open(data.text, scene);
      if (scene !== this.scene) this.offered = this.staging = {};
      this.scene = scene;
      this.messages.report = undefined;
      this.messages.tell(`Opened ${name}.`);
    } catch (error) {
      this.messages.blame(`${name} does not open`, error);
    }
  }

  /** Starts the scene again in another level, or with another cast. */
  async stage(name: string, read: () => Staging | Promise<Staging>): Promise<void> {
    let staging: Staging | undefined;
    try {
      staging = await read();
      this.offered = staging;
      const world = await this.scene.start({
        ...optionsOf(staging),
        seed: this.timeline.world.seed,
        set: this.timeline.overrides,
      });
      if (this.offered !== staging) return;
      this.staging = staging;
      this.messages.report = undefined;
      this.enter(world);
    } catch (error) {
      this.messages.blame(
        staging ? `${name} does not play yet. The sidebar casts its objects.` : `${name} does not open`,
        error,
      );
    }
  }

  /** Takes up the user's file anew. */
  async reload(): Promise<void> {
    const source = this.launch.source as string;
    try {
      const scene = await importOwnScene(source);
      const isInPlay = this.scene === this.own;
      if (isInPlay) await this.timeline.reload(scene, optionsOf(this.staging));
      this.scenes = [scene, ...this.scenes.slice(1)];
      this.own = scene;
      if (isInPlay) this.scene = scene;
      this.messages.report = undefined;
      const isWaiting = isInPlay && this.timeline.world.scene !== scene;
      this.messages.tell(`Reloaded ${source}.${isWaiting ? ' It takes over where you play on.' : ''}`);
    } catch (error) {
      this.messages.blame(`${source} did not load. The old version goes on.`, error);
    }
  }
}
