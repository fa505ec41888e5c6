import type { TunableValue } from 'foekit';
import { type Inspector, type InspectorOptions, mountInspector, type Timeline } from 'foekit/inspector';
import { dungeon } from 'foekit/scenes';
import type { Scene, World } from 'foekit/world';
import { levelArt } from '../art/level-art.js';
import { pictures } from '../art/pictures.js';
import { WorldRenderer } from '../draw/world-renderer.js';
import { type ExploredMap, exploredMapFor } from '../dungeon/minimap.js';
import { bindingsOf, type PageCommand } from '../input/bindings.js';
import { Devices } from '../input/devices.js';
import { ClickHandler } from './clicks.js';
import { LiveFight } from './fight.js';
import type { LaunchOptions } from './launch.js';
import { SceneLibrary, startOptionsOf } from './library.js';
import { Messages } from './messages.js';
import { Presenter } from './presenter.js';
import { RunControl, WorldStarter } from './run-control.js';
import type { PageState } from './state.js';
import { SaveSlot } from './storage.js';

const SEEDS = 100_000;
/** In a narrower window, the inspector would leave too little room for the game, so it starts closed. */
const MIN_WIDTH_FOR_INSPECTOR = 1100;

/** Where on the page the game and the inspector go. */
export interface PageElements extends Required<InspectorOptions> {
  readonly canvas: HTMLElement;
}

/** The props of a component that shows the page's state and sends commands to the game. */
export interface PageProps {
  readonly game: Playground;
  readonly state: PageState;
}

/** The main loop. It connects input, the fight, the inspector, drawing and sound, and updates them once a frame. */
export class Playground {
  readonly messages = new Messages();
  readonly library: SceneLibrary;
  readonly clicks: ClickHandler;
  private readonly fight: LiveFight;
  private readonly timeline: Timeline;
  private readonly control: RunControl;
  private readonly inspector: Inspector<number>;
  private readonly devices: Devices;
  private readonly presenter: Presenter;
  private readonly starter: WorldStarter;
  private readonly shown = { boxes: false, gizmos: false, inspector: innerWidth >= MIN_WIDTH_FOR_INSPECTOR };
  private slot: SaveSlot;
  private exploredMap: ExploredMap | undefined;
  private notes: Timeline['notes'] | undefined;
  private lastFrameAt: number | undefined;

  private constructor(
    launch: LaunchOptions,
    world: World,
    renderer: WorldRenderer,
    { canvas, ...elements }: PageElements,
    private readonly show: (state: PageState) => void,
  ) {
    this.presenter = new Presenter(renderer);
    this.fight = new LiveFight(world, {
      nextInput: () => this.devices.nextInputs(),
      areaAround: (hero) => renderer.areaAround(hero),
      react: (effects, view, before) => this.presenter.react(effects, view, before),
      jumped: () => renderer.reset(),
      failed: (error) => this.control.fail(error),
    });
    this.timeline = this.fight.timeline;
    this.control = new RunControl(this.timeline, this.messages);
    this.starter = new WorldStarter(this.timeline, this.control, (options) =>
      this.scene.start({ ...startOptionsOf(this.library.levelSetup), ...options }),
    );
    this.clicks = new ClickHandler(this.fight, this.control, renderer);
    this.inspector = mountInspector(this.timeline, elements);
    this.library = new SceneLibrary(launch, this.timeline, this.messages, (staged) =>
      this.starter.enter(staged, 'ready'),
    );
    this.slot = new SaveSlot(launch.scene);
    this.fight.handOver(launch.bot);
    if (!launch.bot) this.control.pauseAs(this.isGenerated ? 'planning' : 'ready');
    this.devices = new Devices(canvas, {
      bindings: () => bindingsOf(this.scene),
      command: (command) => this.command(command),
      activity: () => this.playOn(),
      focusLost: () => ((this.fight.botName || this.fight.isInThePast) && !document.hidden) || this.pause(),
      heroOnScreen: (hero) => renderer.heroOnScreen(hero),
      perspective: () => this.fight.world.perspective,
      inLevel: (pointer) => renderer.inLevel(pointer),
      grab: (place) => this.clicks.grab(place),
      click: (pointer) => this.clicks.useTool(pointer) || this.clicks.inspect(pointer, this.openInspector),
    });
    requestAnimationFrame(this.frame);
  }

  static async start(
    launch: LaunchOptions,
    elements: PageElements,
    show: (state: PageState) => void,
  ): Promise<Playground> {
    const game = new Playground(
      launch,
      await launch.scene.start(launch.options),
      await WorldRenderer.create(elements.canvas),
      elements,
      show,
    );
    if (launch.replay) await game.library.open([launch.replay]);
    return game;
  }

  private get scene(): Scene {
    return this.library.scene;
  }

  /** Whether the level is generated, so that the page can show its map being made. */
  private get isGenerated(): boolean {
    return this.scene === dungeon && !this.library.levelSetup.level;
  }

  private get openInspector(): Inspector<number> | undefined {
    return this.shown.inspector ? this.inspector : undefined;
  }

  command(command: PageCommand): void {
    const { shown, clicks } = this;
    const { sound } = this.presenter;
    const { phase } = this.control;
    sound.unlock();
    if (command === 'boxes' || command === 'gizmos' || command === 'inspector') shown[command] = !shown[command];
    else if (command === 'back' || command === 'forward') this.control.stepOneTick(command);
    else if (command === 'pause' && clicks.tool) clicks.tool = undefined;
    else if (command === 'plain') pictures.toggle();
    else if (command === 'mute') sound.muted = !sound.muted;
    else if (command === 'restart' || (command === 'start' && this.fight.world.outcome)) void this.starter.restart();
    else if (command === 'start' && phase === 'planning') this.control.pauseAs('ready');
    else if (phase === 'playing') this.pause();
    else this.control.resume();
  }

  newSeed(): Promise<void> {
    return this.starter.restart(1 + Math.floor(Math.random() * SEEDS), this.isGenerated);
  }

  /** Changes one of the scene's tunables. The change plays one tick, so that it shows even while the game is paused. */
  tune(name: string, value: TunableValue): void {
    const set = { [name]: value };
    this.control.attempt(() =>
      this.control.phase === 'planning' ? this.timeline.tune(set) : this.timeline.step([{ set }]),
    );
  }

  /** Lets a bot play. Without a name, the player takes over. */
  handOver(botName: string | undefined): void {
    this.fight.handOver(botName);
    if (!botName) return;
    this.control.resume();
    this.playOn();
  }

  save(): void {
    try {
      this.slot.write({ world: this.fight.world, explored: this.exploredMap?.explored ?? '' });
      this.messages.showNotice('Saved in this browser.');
    } catch (error) {
      this.messages.showNotice((error as Error).message);
    }
  }

  async load(): Promise<void> {
    try {
      const { world, explored } = await this.slot.read();
      this.starter.enter(world, 'paused');
      this.exploredMap = exploredMapFor(world.level, explored);
    } catch (error) {
      this.messages.showNotice((error as Error).message);
    }
  }

  private playOn(): void {
    this.presenter.sound.unlock();
    this.control.playOn();
  }

  private pause(): void {
    this.timeline.paused = true;
    // Looping sounds are stopped here, because a hidden tab gets no more frames.
    this.presenter.sound.loop([]);
  }

  private readonly frame = (now: number): void => {
    requestAnimationFrame(this.frame);
    this.devices.pollGamepads();
    const seconds = Math.min(Math.max(now - (this.lastFrameAt ?? now), 0) / 1000, 1);
    this.lastFrameAt = now;
    try {
      this.control.advance(seconds);
      void this.starter.followTuning();
      this.syncWithTimeline();
      const { state } = this;
      this.show(state);
      this.presenter.present(state, this.timeline, this.openInspector?.selected, seconds);
    } catch (error) {
      this.control.fail(error);
    }
  };

  /** Catches up with a scene or a level that an opened file, a reload or the stairs have changed. */
  private syncWithTimeline(): void {
    const { world, notes } = this.timeline;
    if (notes !== this.notes && notes.length > 0) this.messages.showWarning('Not all is as it was', notes);
    this.notes = notes;
    if (this.slot.scene !== this.scene) this.slot = new SaveSlot(this.scene);
    if (this.exploredMap?.level !== world.level) this.exploredMap = exploredMapFor(world.level);
    this.exploredMap?.revealFrom(world.hero);
  }

  private get state(): PageState {
    const { scene, exploredMap, fight, messages } = this;
    return {
      ...this.shown,
      scene,
      exploredMap,
      scenes: this.library.scenes,
      world: fight.world,
      map: levelArt.mapOf(fight.world, this.library.levelSetup),
      view: fight.view(),
      bot: fight.botName,
      isInThePast: fight.isInThePast,
      phase: this.control.phase,
      set: this.timeline.overrides,
      tool: this.clicks.tool,
      hasSave: this.slot.isFilled,
      muted: this.presenter.sound.muted,
      notice: messages.notice,
      report: messages.report,
    };
  }
}
