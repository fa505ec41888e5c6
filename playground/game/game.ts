import type { TunableValue } from 'foekit';
import { type Inspector, type InspectorOptions, mountInspector, type Timeline } from 'foekit/inspector';
import type { Point } from 'foekit/level';
import { propsOf } from 'foekit/physics';
import { dungeon } from 'foekit/scenes';
import { type Effect, type Gizmo, type Scene, TICKS_PER_SECOND, type View, type World } from 'foekit/world';
import { isDarkBeacon } from '../draw/figures/beacon.js';
import { Stage } from '../draw/stage.js';
import { Chart, isDungeon } from '../dungeon/chart.js';
import type { Command } from '../input/bindings.js';
import { Devices } from '../input/devices.js';
import { Speaker } from '../sound/speaker.js';
import { Fight } from './fight.js';
import { Flow } from './flow.js';
import type { Launch } from './launch.js';
import { Library } from './library.js';
import { Messages } from './messages.js';
import { SaveSlot } from './save-slot.js';
import { optionsOf } from './staging.js';
import type { GameState, Phase, Tool } from './state.js';

const SEEDS = 100_000;
/** In a narrower window the inspector would leave the game too little, so it starts closed. */
const ROOM_FOR_INSPECTOR = 1100;

/** Where on the page the game and the inspector go. */
export interface Places extends Required<InspectorOptions> {
  readonly canvas: HTMLElement;
}

/** Joins input, a fight, the inspector, drawing and sound, once for each frame. */
export class Game {
  tool: Tool | undefined;
  readonly messages = new Messages();
  readonly library: Library;
  private readonly fight: Fight;
  private readonly timeline: Timeline;
  private readonly flow: Flow;
  private readonly inspector: Inspector<number>;
  private readonly devices: Devices;
  private readonly speaker = new Speaker();
  private readonly shown = { boxes: false, gizmos: false, inspector: innerWidth >= ROOM_FOR_INSPECTOR };
  private slot: SaveSlot;
  private chart: Chart | undefined;
  /** The tuning that the world began with. */
  private planned: Timeline['overrides'];
  private notes: Timeline['notes'] | undefined;
  /** Counts the requests for a new world, so that a slow one cannot land after a later one. */
  private requests = 0;
  private lastFrameAt: number | undefined;
  private ticksSinceDrawn = 0;

  private constructor(
    launch: Launch,
    world: World,
    private readonly stage: Stage,
    { canvas, ...places }: Places,
    private readonly show: (state: GameState) => void,
  ) {
    this.fight = new Fight(world, {
      nextInput: () => this.devices.nextInput(),
      areaAround: (hero) => stage.areaAround(hero),
      react: (effects, view, before) => this.react(effects, view, before),
      jumped: () => stage.reset(),
      failed: (error) => this.flow.fail(error),
    });
    this.timeline = this.fight.timeline;
    this.flow = new Flow(this.timeline, this.messages);
    this.planned = this.timeline.overrides;
    this.inspector = mountInspector(this.timeline, places);
    this.library = new Library(launch, this.timeline, this.messages, (staged) => this.enter(staged, 'ready'));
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
      grab: (place) => this.grab(place),
      click: (pointer) => this.useTool(pointer) || this.inspect(pointer),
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

  command(command: Command): void {
    const { shown } = this;
    const { phase } = this.flow;
    this.speaker.wake();
    if (command === 'boxes' || command === 'gizmos' || command === 'inspector') shown[command] = !shown[command];
    else if (command === 'back' || command === 'on') this.flow.nudge(command);
    else if (command === 'pause' && this.tool) this.tool = undefined;
    else if (command === 'mute') this.speaker.muted = !this.speaker.muted;
    else if (command === 'restart' || (command === 'start' && this.fight.world.outcome)) void this.restart();
    else if (command === 'start' && phase === 'planning') this.flow.standStill('ready');
    else if (phase === 'playing') this.pause();
    else this.flow.resume();
  }

  newSeed(): Promise<void> {
    return this.restart(1 + Math.floor(Math.random() * SEEDS), this.timeline.overrides, this.isGenerated);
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
      this.enter(world, 'paused');
      this.chart = isDungeon(world.level) ? new Chart(world.level, explored) : undefined;
    } catch (error) {
      this.messages.tell((error as Error).message);
    }
  }

  private async restart(
    seed = this.fight.world.seed,
    set = this.timeline.overrides,
    plans = this.flow.phase === 'planning',
  ): Promise<void> {
    const request = ++this.requests;
    try {
      const world = await this.scene.start({ ...optionsOf(this.library.staging), seed, set });
      if (request !== this.requests) return;
      this.enter(world, plans ? 'planning' : 'ready');
      this.flow.resume();
    } catch (error) {
      this.flow.refuse(error);
    }
  }

  /** While a dungeon is being planned, tuning makes another. */
  private async replan(): Promise<void> {
    const { world, overrides: set } = this.timeline;
    this.planned = set;
    await this.restart(world.seed, set);
    // Options that cannot work go back to those of the map that is shown.
    if (this.timeline.overrides !== set) return;
    this.timeline.restart(world);
    this.planned = this.timeline.overrides;
  }

  private enter(world: World, phase: Phase): void {
    this.flow.enter(world, phase);
    this.planned = this.timeline.overrides;
  }

  private grab(place: Point): boolean {
    const { world, isInThePast } = this.fight;
    const touched = world.scene.props.length > 0 && !this.tool && !isInThePast ? propsOf(world).at(place) : undefined;
    if (!this.fight.view().props.some(({ id, pickable }) => id === touched?.id && pickable)) return false;
    this.flow.resume();
    return true;
  }

  private useTool(pointer: Point): boolean {
    const { tool } = this;
    if (!tool) return false;
    const payload = { ...tool.payload, ...this.stage.pointedAt(pointer, this.fight.view()) };
    this.flow.attempt(() => this.timeline.step([{ action: tool.action, payload }]));
    return true;
  }

  /** In play, a click on someone is a slash as well. In the past it never is, as that would forget what came after. */
  private inspect(pointer: Point): boolean {
    const actor = this.shown.inspector ? this.stage.actorAt(pointer, this.fight.view()) : undefined;
    if (actor) this.inspector.selected = actor.id;
    return this.fight.isInThePast || (actor !== undefined && this.timeline.paused);
  }

  private playOn(): void {
    this.speaker.wake();
    this.flow.playOn();
  }

  private pause(): void {
    this.timeline.paused = true;
    // A hidden tab gets no more frames in which to do this.
    this.speaker.loop([]);
  }

  private readonly frame = (now: number): void => {
    requestAnimationFrame(this.frame);
    this.devices.pollGamepads();
    const seconds = Math.min(Math.max(now - (this.lastFrameAt ?? now), 0) / 1000, 1);
    this.lastFrameAt = now;
    try {
      this.flow.advance(seconds);
      if (this.flow.phase === 'planning' && this.timeline.overrides !== this.planned) void this.replan();
      this.present(seconds);
    } catch (error) {
      this.flow.fail(error);
    }
  };

  private present(seconds: number): void {
    const { scene, shown, timeline, messages, tool } = this;
    const { phase } = this.flow;
    const { world, notes, overrides: set } = timeline;
    const view = this.fight.view();
    if (notes !== this.notes && notes.length > 0) messages.warn('Not all is as it was', notes);
    this.notes = notes;
    if (this.slot.scene !== scene) this.slot = new SaveSlot(scene);
    this.speaker.loop(phase === 'playing' ? view.actors.flatMap(({ loops }) => loops) : []);
    if (this.chart?.level !== world.level) this.chart = isDungeon(world.level) ? new Chart(world.level) : undefined;
    this.chart?.lookFrom(world.hero);
    this.show({
      ...{ world, view, scene, phase, set, tool, ...shown },
      scenes: this.library.scenes,
      chart: this.chart,
      bot: this.fight.botName,
      isInThePast: this.fight.isInThePast,
      hasSave: this.slot.isFilled,
      muted: this.speaker.muted,
      notice: messages.notice,
      report: messages.report,
    });
    if (phase === 'planning') return;
    const selected = shown.inspector ? this.inspector.selected : undefined;
    const gizmos =
      shown.gizmos || selected !== undefined ? gizmosOf(world, view, shown.gizmos ? undefined : selected) : [];
    const pace = phase === 'playing' ? timeline.speed : Number(phase === 'ready');
    // Poses and sparks move on with single steps too.
    const shownSeconds = seconds * pace || this.ticksSinceDrawn / TICKS_PER_SECOND;
    this.ticksSinceDrawn = 0;
    this.stage.draw(view, world.level, shownSeconds, {
      boxes: shown.boxes,
      labels: shown.gizmos,
      gizmos,
      goals: world.actors.filter(isDarkBeacon),
      selected,
      isStill: timeline.paused,
    });
  }

  private react(effects: readonly Effect[], view: View, before: View): void {
    this.ticksSinceDrawn++;
    for (const effect of effects) this.stage.react(effect, view);
    this.speaker.react(effects, view);
    if (view.outcome && !before.outcome) this.speaker.play(view.outcome);
  }
}

/** A kind's gizmos that throw must not keep the game from being drawn. The inspector's Body tab has the error. */
function gizmosOf(world: World, { actors }: View, id: number | undefined): readonly Gizmo[] {
  try {
    return id === undefined ? actors.flatMap((actor) => world.gizmos(actor.id)) : world.gizmos(id);
  } catch {
    return [];
  }
}
