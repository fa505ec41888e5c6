import { isFoekitError, type TunableValue } from 'foekit';
import type { Point } from 'foekit/body';
import { type Bot, bots } from 'foekit/lab';
import { propsOf } from 'foekit/physics';
import { dungeon } from 'foekit/scenes';
import type { Edit, Effect, Input, View, World } from 'foekit/world';
import { Stage } from '../draw/stage.js';
import { Chart, isDungeon } from '../dungeon/chart.js';
import type { Command } from '../input/bindings.js';
import { Devices } from '../input/devices.js';
import { Speaker } from '../sound/speaker.js';
import { Fight } from './fight.js';
import type { Launch } from './launch.js';
import { SaveSlot } from './save-slot.js';

const SEEDS = 100_000;
const NOTICE_MS = 6000;

/** While `planning`, the dungeon's map is shown and the world waits. */
export type Phase = 'planning' | 'ready' | 'playing' | 'paused' | 'failed';

/** What a click on the game does in place of slashing: one of the scene's actions, at the pointer. */
export interface Tool {
  readonly label: string;
  readonly action: string;
  readonly payload: object;
}

/** What the page around the canvas shows. */
export interface GameState {
  readonly world: World;
  readonly view: View;
  readonly chart: Chart | undefined;
  readonly bot: string | undefined;
  readonly hasSave: boolean;
  readonly phase: Phase;
  readonly boxes: boolean;
  readonly gizmos: boolean;
  readonly muted: boolean;
  readonly tunables: Readonly<Record<string, string>>;
  readonly tool: Tool | undefined;
  /** What came of the last change, save or load. */
  readonly notice: string | undefined;
  readonly error: unknown;
}

/** Joins input, a fight, drawing and sound, once for each frame. */
export class Game {
  tool: Tool | undefined;
  private readonly devices: Devices;
  private readonly speaker = new Speaker();
  private readonly slot: SaveSlot;
  private phase: Phase;
  private botName: string | undefined;
  private bot: Bot | undefined;
  private chart: Chart | undefined;
  private boxes = false;
  private gizmos = false;
  private tunables: Readonly<Record<string, string>>;
  private notice: { readonly text: string; readonly until: number } | undefined;
  /** Counts the requests for a new world, so that a slow one cannot land after a later one. */
  private requests = 0;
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
    this.slot = new SaveSlot(launch.scene);
    this.botName = launch.bot;
    this.phase = launch.bot ? 'playing' : this.isGenerated ? 'planning' : 'ready';
    this.devices = new Devices(host, launch.scene, {
      command: (command) => this.command(command),
      activity: () => this.resume(),
      focusLost: () => (this.botName && !document.hidden) || this.pause(),
      heroOnScreen: () => stage.heroOnScreen(),
      perspective: () => this.fight.world.perspective,
      inLevel: (pointer) => stage.inLevel(pointer),
      grab: (place) => this.grab(place),
      click: (pointer) => this.useTool(pointer),
    });
    requestAnimationFrame(this.frame);
  }

  static async start(launch: Launch, host: HTMLElement, show: (state: GameState) => void): Promise<Game> {
    const fight = new Fight(await launch.scene.start(launch.options));
    return new Game(launch, await Stage.create(host), fight, host, show);
  }

  /** Whether there is a map to watch being made. */
  get isGenerated(): boolean {
    return this.launch.scene === dungeon && !this.launch.options.level;
  }

  command(command: Command): void {
    if (command === 'boxes') this.boxes = !this.boxes;
    else if (command === 'gizmos') this.gizmos = !this.gizmos;
    else if (command === 'pause' && this.tool) this.tool = undefined;
    else if (command === 'mute') this.speaker.muted = !this.speaker.muted;
    else if (command === 'restart' || (command === 'start' && this.fight.world.outcome)) void this.restart();
    else if (command === 'start' && this.phase === 'planning') this.phase = 'ready';
    else if (this.phase === 'playing') this.pause();
    else this.resume();
  }

  newSeed(): Promise<void> {
    return this.restart(1 + Math.floor(Math.random() * SEEDS), this.tunables, this.isGenerated);
  }

  tune(name: string, value: TunableValue): void {
    const tunables = { ...this.tunables, [name]: String(value) };
    if (this.phase === 'planning') void this.restart(this.fight.world.seed, tunables);
    else if (this.edit({ set: { [name]: value } })) this.tunables = tunables;
  }

  /** Without a name, the player takes over. */
  handOver(botName: string | undefined): void {
    this.botName = botName;
    this.bot = undefined;
    if (botName) this.resume();
  }

  save(): void {
    try {
      this.slot.write({ world: this.fight.world, tunables: this.tunables, explored: this.chart?.explored ?? '' });
      this.tell('Saved in this browser.');
    } catch (error) {
      this.tell((error as Error).message);
    }
  }

  async load(): Promise<void> {
    try {
      const { world, tunables, explored } = await this.slot.read();
      this.enter(world, tunables, 'paused');
      this.chart = isDungeon(world.level) ? new Chart(world.level, explored) : undefined;
    } catch (error) {
      this.tell((error as Error).message);
    }
  }

  replayFile(): File {
    const { scene, source } = this.launch;
    return new File([JSON.stringify({ source, ...this.fight.replay() })], `${scene.name}.replay.json`, {
      type: 'application/json',
    });
  }

  private async restart(
    seed = this.fight.world.seed,
    tunables = this.tunables,
    plans = this.phase === 'planning',
  ): Promise<void> {
    const request = ++this.requests;
    try {
      const world = await this.launch.scene.start({ ...this.launch.options, seed, set: tunables });
      if (request !== this.requests) return;
      this.enter(world, tunables, plans ? 'planning' : 'ready');
      this.resume();
    } catch (error) {
      this.refuse(error);
    }
  }

  private enter(world: World, tunables: GameState['tunables'], phase: Phase): void {
    this.fight = new Fight(world);
    this.bot = undefined;
    this.stage.reset();
    this.tunables = tunables;
    this.phase = phase;
    this.notice = undefined;
  }

  private nextInput(): Input {
    const { world } = this.fight;
    // This is taken either way, so that presses do not pile up while a bot plays.
    const input = this.devices.nextInput();
    if (!this.botName || world.outcome) return input;
    this.bot ??= bots[this.botName](world);
    return this.bot(world);
  }

  private grab(place: Point): boolean {
    const { world } = this.fight;
    const touched = world.scene.props.length > 0 && !this.tool ? propsOf(world).at(place) : undefined;
    if (!this.fight.view().props.some(({ id, pickable }) => id === touched?.id && pickable)) return false;
    this.resume();
    return true;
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
      this.react(this.fight.step(this.nextInput(), [edit]));
      this.notice = undefined;
      return true;
    } catch (error) {
      this.refuse(error);
      return false;
    }
  }

  private tell(text: string): void {
    this.notice = { text, until: performance.now() + NOTICE_MS };
  }

  /** Bad input leaves the game as it was. An error in the scene's own code stops it. */
  private refuse(error: unknown): void {
    if (isFoekitError(error) && error.kind !== 'hook') this.tell(error.message);
    else this.fail(error);
  }

  private resume(): void {
    this.speaker.wake();
    if (this.phase !== 'ready' && this.phase !== 'paused') return;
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

    const { phase, boxes, gizmos, tunables, tool, error } = this;
    const { world } = this.fight;
    const view = this.fight.view();
    this.speaker.loop(phase === 'playing' ? view.actors.flatMap(({ loops }) => loops) : []);
    if (this.chart?.level !== world.level) this.chart = isDungeon(world.level) ? new Chart(world.level) : undefined;
    this.chart?.lookFrom(world.hero);
    this.show({
      world,
      chart: this.chart,
      bot: this.botName,
      hasSave: this.slot.isFilled,
      view,
      phase,
      boxes,
      gizmos,
      muted: this.speaker.muted,
      tunables,
      tool,
      notice: this.notice && now < this.notice.until ? this.notice.text : undefined,
      error,
    });
    if (phase === 'planning') return;
    const overlays = { boxes, gizmos: gizmos ? world.gizmos() : undefined };
    this.stage.draw(view, world.level, phase === 'playing' || phase === 'ready' ? seconds : 0, overlays);
  };

  private play(seconds: number): void {
    const { world } = this.fight;
    const wasOver = world.outcome !== undefined;
    try {
      this.react(this.fight.advance(seconds, () => this.nextInput()));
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
