import type { View } from 'foekit/world';
import { Stage } from '../draw/stage.js';
import type { Command } from '../input/bindings.js';
import { Devices } from '../input/devices.js';
import { Speaker } from '../sound/speaker.js';
import { Fight } from './fight.js';
import type { Launch } from './launch.js';

export type Phase = 'ready' | 'playing' | 'paused' | 'failed';

/** What the page around the canvas shows. */
export interface GameState {
  readonly view: View;
  readonly phase: Phase;
  readonly seed: number;
  readonly boxes: boolean;
  readonly muted: boolean;
  readonly error: unknown;
}

/** Joins input, a fight, drawing and sound, once for each frame. */
export class Game {
  private readonly devices: Devices;
  private readonly speaker = new Speaker();
  private phase: Phase = 'ready';
  private boxes = false;
  private error: unknown;
  private lastFrameAt: number | undefined;

  private constructor(
    private readonly launch: Launch,
    private readonly stage: Stage,
    private fight: Fight,
    host: HTMLElement,
    private readonly show: (state: GameState) => void,
  ) {
    stage.reset(fight.world.level);
    this.devices = new Devices(host, launch.scene.controls, {
      command: (command) => this.command(command),
      activity: () => this.resume(),
      focusLost: () => this.pause(),
      heroOnScreen: () => stage.heroOnScreen(),
    });
    requestAnimationFrame(this.frame);
  }

  static async start(launch: Launch, host: HTMLElement, show: (state: GameState) => void): Promise<Game> {
    const fight = new Fight(await launch.scene.start(launch.options));
    return new Game(launch, await Stage.create(host), fight, host, show);
  }

  command(command: Command): void {
    if (command === 'boxes') this.boxes = !this.boxes;
    else if (command === 'mute') this.speaker.muted = !this.speaker.muted;
    else if (command === 'restart' || (command === 'start' && this.fight.world.outcome)) void this.restart();
    else if (this.phase === 'playing') this.pause();
    else this.resume();
  }

  async restart(seed = this.fight.world.seed): Promise<void> {
    try {
      this.fight = new Fight(await this.launch.scene.start({ ...this.launch.options, seed }));
      this.stage.reset(this.fight.world.level);
      this.phase = 'ready';
      this.resume();
    } catch (error) {
      this.fail(error);
    }
  }

  replayFile(): File {
    const { scene, source } = this.launch;
    return new File([JSON.stringify({ source, ...this.fight.replay() })], `${scene.name}.replay.json`, {
      type: 'application/json',
    });
  }

  private resume(): void {
    this.speaker.wake();
    if (this.phase === 'failed' || this.phase === 'playing') return;
    this.phase = 'playing';
    this.lastFrameAt = undefined;
  }

  private pause(): void {
    if (this.phase === 'playing' && !this.fight.world.outcome) this.phase = 'paused';
    // A hidden tab gets no more frames in which to do this.
    this.speaker.loop([]);
  }

  private fail(error: unknown): void {
    console.error(error);
    this.error = error;
    this.phase = 'failed';
  }

  private readonly frame = (now: number): void => {
    requestAnimationFrame(this.frame);
    this.devices.pollGamepads();
    const seconds = Math.min(Math.max(now - (this.lastFrameAt ?? now), 0) / 1000, 1);
    this.lastFrameAt = now;
    if (this.phase === 'playing') this.play(seconds);

    const { phase, boxes, error } = this;
    const view = this.fight.view();
    this.speaker.loop(phase === 'playing' ? view.actors.flatMap(({ loops }) => loops) : []);
    this.stage.draw(view, phase === 'playing' || phase === 'ready' ? seconds : 0, boxes);
    this.show({ view, phase, seed: this.fight.world.seed, boxes, muted: this.speaker.muted, error });
  };

  private play(seconds: number): void {
    const { world } = this.fight;
    const wasOver = world.outcome !== undefined;
    try {
      const effects = this.fight.advance(seconds, () => this.devices.nextInput());
      const view = this.fight.view();
      for (const effect of effects) {
        this.stage.react(effect, view);
        this.speaker.react(effect, world.hero.id, world.timeScale);
      }
      if (world.outcome && !wasOver) this.speaker.play(world.outcome);
    } catch (error) {
      this.fail(error);
    }
  }
}
