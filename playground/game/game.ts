import { isFoekitError, type TunableValue } from 'foekit';
import type { Point } from 'foekit/body';
import type { Edit, Effect, View } from 'foekit/world';
import { Stage } from '../draw/stage.js';
import type { Command } from '../input/bindings.js';
import { Devices } from '../input/devices.js';
import { Speaker } from '../sound/speaker.js';
import { Fight } from './fight.js';
import type { Launch } from './launch.js';

export type Phase = 'ready' | 'playing' | 'paused' | 'failed';

/** What a click on the game does in place of slashing: one of the scene's actions, at the pointer. */
export interface Tool {
  readonly label: string;
  readonly action: string;
  readonly payload: object;
}

/** What the page around the canvas shows. */
export interface GameState {
  readonly view: View;
  readonly phase: Phase;
  readonly seed: number;
  readonly boxes: boolean;
  readonly gizmos: boolean;
  readonly muted: boolean;
  readonly tunables: Readonly<Record<string, string>>;
  readonly tool: Tool | undefined;
  /** Why the last change was refused. */
  readonly notice: string | undefined;
  readonly error: unknown;
}

/** Joins input, a fight, drawing and sound, once for each frame. */
export class Game {
  tool: Tool | undefined;
  private readonly devices: Devices;
  private readonly speaker = new Speaker();
  private phase: Phase = 'ready';
  private boxes = false;
  private gizmos = false;
  private tunables: Readonly<Record<string, string>>;
  private notice: string | undefined;
  private error: unknown;
  private lastFrameAt: number | undefined;

  private constructor(
    private readonly launch: Launch,
    private readonly stage: Stage,
    private fight: Fight,
    host: HTMLElement,
    private readonly show: (state: GameState) => void,
  ) {
    this.tunables = launch.tunables;
    this.devices = new Devices(host, launch.scene, {
      command: (command) => this.command(command),
      activity: () => this.resume(),
      focusLost: () => this.pause(),
      heroOnScreen: () => stage.heroOnScreen(),
      click: (pointer) => this.useTool(pointer),
    });
    requestAnimationFrame(this.frame);
  }

  static async start(launch: Launch, host: HTMLElement, show: (state: GameState) => void): Promise<Game> {
    const fight = new Fight(await launch.scene.start(launch.options));
    return new Game(launch, await Stage.create(host, launch.scene.perspective === 'top-down'), fight, host, show);
  }

  command(command: Command): void {
    if (command === 'boxes') this.boxes = !this.boxes;
    else if (command === 'gizmos') this.gizmos = !this.gizmos;
    else if (command === 'pause' && this.tool) this.tool = undefined;
    else if (command === 'mute') this.speaker.muted = !this.speaker.muted;
    else if (command === 'restart' || (command === 'start' && this.fight.world.outcome)) void this.restart();
    else if (this.phase === 'playing') this.pause();
    else this.resume();
  }

  async restart(seed = this.fight.world.seed): Promise<void> {
    try {
      this.fight = new Fight(await this.launch.scene.start({ ...this.launch.options, seed, set: this.tunables }));
      this.stage.reset();
      this.phase = 'ready';
      this.resume();
    } catch (error) {
      this.fail(error);
    }
  }

  tune(name: string, value: TunableValue): void {
    if (this.edit({ set: { [name]: value } })) this.tunables = { ...this.tunables, [name]: String(value) };
  }

  replayFile(): File {
    const { scene, source } = this.launch;
    return new File([JSON.stringify({ source, ...this.fight.replay() })], `${scene.name}.replay.json`, {
      type: 'application/json',
    });
  }

  private useTool(pointer: Point): boolean {
    const { tool } = this;
    if (tool)
      this.edit({
        action: tool.action,
        payload: { ...tool.payload, ...this.stage.pointedAt(pointer, this.fight.view()) },
      });
    return tool !== undefined;
  }

  /** An edit takes a tick of its own, so that it shows while the game is paused too. */
  private edit(edit: Edit): boolean {
    try {
      this.react(this.fight.step(this.devices.nextInput(), [edit]));
      this.notice = undefined;
      return true;
    } catch (error) {
      if (isFoekitError(error) && error.kind !== 'hook') this.notice = error.message;
      else this.fail(error);
      return false;
    }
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

    const { phase, boxes, gizmos, tunables, tool, notice, error } = this;
    const { world } = this.fight;
    const view = this.fight.view();
    this.speaker.loop(phase === 'playing' ? view.actors.flatMap(({ loops }) => loops) : []);
    this.show({
      view,
      phase,
      seed: world.seed,
      boxes,
      gizmos,
      muted: this.speaker.muted,
      tunables,
      tool,
      notice,
      error,
    });
    const overlays = { boxes, gizmos: gizmos ? world.gizmos() : undefined };
    this.stage.draw(view, world.level, phase === 'playing' || phase === 'ready' ? seconds : 0, overlays);
  };

  private play(seconds: number): void {
    const { world } = this.fight;
    const wasOver = world.outcome !== undefined;
    try {
      this.react(this.fight.advance(seconds, () => this.devices.nextInput()));
      if (world.outcome && !wasOver) this.speaker.play(world.outcome);
    } catch (error) {
      this.fail(error);
    }
  }

  private react(effects: readonly Effect[]): void {
    if (effects.length === 0) return;
    const view = this.fight.view();
    for (const effect of effects) {
      this.stage.react(effect, view);
      this.speaker.react(effect, view);
    }
  }
}
