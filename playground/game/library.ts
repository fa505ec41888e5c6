import type { Timeline } from 'foekit/inspector';
import type { Scene, StartOptions } from 'foekit/world';
import { download, readJson } from './files.js';
import type { Launch } from './launch.js';
import type { Messages } from './messages.js';
import { importOwnScene } from './own-scene.js';

type Staging = Pick<StartOptions, 'level' | 'spawn'>;

/** The scenes that the page has, and what comes into the timeline from files: saves, replays and edits. */
export class Library {
  scenes: readonly Scene[];
  /** The one in play. The timeline's world can be of an older version, before a reload. */
  scene: Scene;
  /** Those from the command line are for the scene that it named. */
  staging: Staging;
  private own: Scene | undefined;

  constructor(
    private readonly launch: Launch,
    private readonly timeline: Timeline,
    private readonly messages: Messages,
  ) {
    this.scenes = launch.scenes;
    this.scene = launch.scene;
    this.staging = { level: launch.options.level, spawn: launch.options.spawn };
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
  async open([file]: readonly File[]): Promise<void> {
    try {
      const data = await readJson(file);
      const scene = this.scenes.find(({ name }) => name === (data as { scene?: unknown } | null)?.scene) ?? this.scene;
      await this.timeline.open(data, scene);
      if (scene !== this.scene) this.staging = {};
      this.scene = scene;
      this.messages.report = undefined;
      this.messages.tell(`Opened ${file.name}.`);
    } catch (error) {
      this.messages.blame(`${file.name} does not open`, error);
    }
  }

  /** Takes up the user's file anew. */
  async reload(): Promise<void> {
    const source = this.launch.source as string;
    try {
      const scene = await importOwnScene(source);
      const isInPlay = this.scene === this.own;
      if (isInPlay) await this.timeline.reload(scene, this.staging);
      this.scenes = [scene, ...this.scenes.slice(1)];
      this.own = scene;
      if (isInPlay) this.scene = scene;
      this.messages.report = undefined;
      this.messages.tell(`Reloaded ${source}.`);
    } catch (error) {
      this.messages.blame(`${source} did not load. The old version goes on.`, error);
    }
  }
}
