import type { TunableValue } from 'foekit';
import { type Inspector, type InspectorOptions, mountInspector, type Timeline } from 'foekit/inspector';
import { dungeon } from 'foekit/scenes';
import type { Scene, World } from 'foekit/world';
import { Stage } from '../draw/stage.js';
import { type Chart, chartFor } from '../dungeon/chart.js';
import type { Command } from '../input/bindings.js';
import { Devices } from '../input/devices.js';
import { Clicks } from './clicks.js';
import { Fight } from './fight.js';
import { Flow } from './flow.js';
import type { Launch } from './launch.js';
import { Library } from './library.js';
import { Messages } from './messages.js';
import { Presenter } from './presenter.js';
import { SaveSlot } from './save-slot.js';
import { optionsOf } from './staging.js';
import { Starter } from './starter.js';
import type { GameState } from './state.js';

const SEEDS = 100_000;
/** In a narrower window the inspector would leave the game too little, so it starts closed. */
const ROOM_FOR_INSPECTOR = 1100;

/** Where on the page the game and the inspector go. */
export interface Places extends Required<InspectorOptions> {
  readonly canvas: HTMLElement;
}

/** Joins input, a fight, the inspector, drawing and sound, once for each frame. */
export class Game {
  readonly messages = new Messages();
  readonly library: Library;
  readonly clicks: Clicks;
  private readonly fight: Fight;
  private readonly timeline: Timeline;
  private readonly flow: Flow;
  private readonly inspector: Inspector<number>;
  private readonly devices: Devices;
  private readonly presenter: Presenter;
  private readonly starter: Starter;
  private readonly shown = { boxes: false, gizmos: false, inspector: innerWidth >= ROOM_FOR_INSPECTOR };
  private slot: SaveSlot;
  private chart: Chart | undefined;
  private notes: Timeline['notes'] | undefined;
  private lastFrameAt: number | undefined;

  private constructor(
    launch: Launch,
    world: World,
    stage: Stage,
    { canvas, ...places }: Places,
    private readonly show: (state: GameState) => void,
  ) {
    this.presenter = new Presenter(stage);
    this.fight = new Fight(world, {
      nextInput: () => this.devices.nextInput(),
      areaAround: (hero) => stage.areaAround(hero),
      react: (effects, view, before) => this.presenter.react(effects, view, before),
      jumped: () => stage.reset(),
      failed: (error) => this.flow.fail(error),
    });
    this.timeline = this.fight.timeline;
    this.flow = new Flow(this.timeline, this.messages);
    this.starter = new Starter(this.timeline, this.flow, (options) =>
      this.scene.start({ ...optionsOf(this.library.staging), ...options }),
    );
    this.clicks = new Clicks(this.fight, this.flow, stage);
    this.inspector = mountInspector(this.timeline, places);
    this.library = new Library(launch, this.timeline, this.messages, (staged) => this.starter.enter(staged, 'ready'));
    this.slot = new SaveSlot(launch.scene);
    this.fight.handOver(launch.bot);
    if (!launch.bot) this.flow.standStill(this.isGenerated ? 'planning' : 'ready');
    this.devices = new Devices(canvas, {
      controls: () => this.scene.controls,
      command: (command) => this.command(command),
      activity: () => this.playOn(),
      focusLost: () => ((this.fight.botName || this.fight.isInThePast) && !document.hidden) || this.pause(),
      heroOnScreen: () => stage.heroOnScreen(),
      perspective: () => this.fight.world.perspective,
      inLevel: (pointer) => stage.inLevel(pointer),
      grab: (place) => this.clicks.grab(place),
      click: (pointer) => this.clicks.useTool(pointer) || this.clicks.inspect(pointer, this.openInspector),
    });
    requestAnimationFrame(this.frame);
  }

  static async start(launch: Launch, places: Places, show: (state: GameState) => void): Promise<Game> {
    const game = new Game(
      launch,
      await launch.scene.start(launch.options),
      await Stage.create(places.canvas),
      places,
      show,
    );
    if (launch.replay) await game.library.open([launch.replay]);
    return game;
  }

  private get scene(): Scene {
    return this.library.scene;
  }

  /** Whether there is a map to watch being made. */
  private get isGenerated(): boolean {
    return this.scene === dungeon && !this.library.staging.level;
  }

  private get openInspector(): Inspector<number> | undefined {
    return this.shown.inspector ? this.inspector : undefined;
  }

  command(command: Command): void {
    const { shown, clicks } = this;
    const { speaker } = this.presenter;
    const { phase } = this.flow;
    speaker.wake();
    if (command === 'boxes' || command === 'gizmos' || command === 'inspector') shown[command] = !shown[command];
    else if (command === 'back' || command === 'on') this.flow.nudge(command);
    else if (command === 'pause' && clicks.tool) clicks.tool = undefined;
    else if (command === 'mute') speaker.muted = !speaker.muted;
    else if (command === 'restart' || (command === 'start' && this.fight.world.outcome)) void this.starter.restart();
    else if (command === 'start' && phase === 'planning') this.flow.standStill('ready');
    else if (phase === 'playing') this.pause();
    else this.flow.resume();
  }

  newSeed(): Promise<void> {
    return this.starter.restart(1 + Math.floor(Math.random() * SEEDS), this.isGenerated);
  }

  /** A scene's option takes a tick of its own, so that it shows while the game is paused too. */
  tune(name: string, value: TunableValue): void {
    const set = { [name]: value };
    this.flow.attempt(() => (this.flow.phase === 'planning' ? this.timeline.tune(set) : this.timeline.step([{ set }])));
  }

  /** Without a name, the player takes over. */
  handOver(botName: string | undefined): void {
    this.fight.handOver(botName);
    if (!botName) return;
    this.flow.resume();
    this.playOn();
  }

  save(): void {
    try {
      this.slot.write({ world: this.fight.world, explored: this.chart?.explored ?? '' });
      this.messages.tell('Saved in this browser.');
    } catch (error) {
      this.messages.tell((error as Error).message);
    }
  }

  async load(): Promise<void> {
    try {
      const { world, explored } = await this.slot.read();
      this.starter.enter(world, 'paused');
      this.chart = chartFor(world.level, explored);
    } catch (error) {
      this.messages.tell((error as Error).message);
    }
  }

  private playOn(): void {
    this.presenter.speaker.wake();
    this.flow.playOn();
  }

  private pause(): void {
    this.timeline.paused = true;
    // A hidden tab gets no more frames in which to do this.
    this.presenter.speaker.loop([]);
  }

  private readonly frame = (now: number): void => {
    requestAnimationFrame(this.frame);
    this.devices.pollGamepads();
    const seconds = Math.min(Math.max(now - (this.lastFrameAt ?? now), 0) / 1000, 1);
    this.lastFrameAt = now;
    try {
      this.flow.advance(seconds);
      void this.starter.followTuning();
      this.keepUp();
      const { state } = this;
      this.show(state);
      this.presenter.present(state, this.timeline, this.openInspector?.selected, seconds);
    } catch (error) {
      this.flow.fail(error);
    }
  };

  /** A file, a reload or the stairs can have changed the scene or the level. */
  private keepUp(): void {
    const { world, notes } = this.timeline;
    if (notes !== this.notes && notes.length > 0) this.messages.warn('Not all is as it was', notes);
    this.notes = notes;
    if (this.slot.scene !== this.scene) this.slot = new SaveSlot(this.scene);
    if (this.chart?.level !== world.level) this.chart = chartFor(world.level);
    this.chart?.lookFrom(world.hero);
  }

  private get state(): GameState {
    const { scene, chart, fight, messages } = this;
    return {
      ...this.shown,
      scene,
      chart,
      scenes: this.library.scenes,
      world: fight.world,
      view: fight.view(),
      bot: fight.botName,
      isInThePast: fight.isInThePast,
      phase: this.flow.phase,
      set: this.timeline.overrides,
      tool: this.clicks.tool,
      hasSave: this.slot.isFilled,
      muted: this.presenter.speaker.muted,
      notice: messages.notice,
      report: messages.report,
    };
  }
}
