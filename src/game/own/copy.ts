// One started copy of a user's game. Every call into the user's code goes through here.
import type { RunningBrain } from '../../brain/internal.js';
import {
  development,
  foekitError,
  Hasher,
  hookError,
  inDefinition,
  isFoekitError,
  type Overrides,
  refuse,
  type Snapshot,
  streamFor,
  type Tunables,
  valuesOf,
} from '../../core/index.js';
import { type Level, type Point, parseLevel } from '../../level/index.js';
import { checkedPoint, type HeldInput } from '../buttons.js';
import type { ActorReport, ControlInput, GameInstance, GameStartContext, HitReport } from '../config.js';
import {
  type GraphSnapshot,
  hashSnapshot,
  identityOf,
  ObjectGraph,
  sizeOf,
  sizeOfGraph,
  uncopiedIn,
} from '../snapshots.js';
import type { Heartbeat } from '../tools.js';
import { afterRealTime, Environment, type EnvironmentState } from './environment.js';
import { type GameFrame, type GameUnits, readFrame } from './frame.js';
import { type Adjustment, type FightChange, isTick } from './history.js';

/** A checked `GameConfig`. */
export interface CheckedConfig extends GameUnits {
  readonly controls: readonly string[];
  readonly allTunables: Tunables;
  readonly heartbeat: Heartbeat | undefined;
  readonly create: (context: GameStartContext<object>) => GameInstance | Promise<GameInstance>;
}

export interface CopySetup {
  readonly seed: number;
  readonly overrides: Overrides;
  /**
   * The seed that is passed to the game's `start`, when the preflight needs it to differ from the seed of
   * `Math.random`.
   */
  readonly reportedSeed?: number;
}

/** All the state of a copy at one moment. */
export interface SavedCopy {
  readonly copy: GameCopy;
  readonly environment: EnvironmentState;
  readonly brains: readonly (readonly [RunningBrain, Snapshot])[];
  /** What the game's own `snapshot` returned, or else an automatic snapshot. */
  readonly state: unknown;
}

const MAX_START_SECONDS = 30;
const OPTIONAL_METHODS = 'snapshot rewind outcome hits reseed waypoint place setHealth pointAt';
/** These methods change nothing that the tools read afterwards, so they may be async. */
const OPTIONAL_CALLBACKS = ['draw', 'mute', 'stop'];

/**
 * The async start that is under way. It owns the simulated globals until it ends, so other async starts wait for it.
 */
let starting: Promise<unknown> | undefined;
/** The `start` functions that are known to be synchronous, and so need not wait. */
const syncStarts = new WeakSet<object>();

export function startCopy(config: CheckedConfig, setup: CopySetup): GameCopy | Promise<GameCopy> {
  const { name, create } = config;
  if (starting && !syncStarts.has(create)) return starting.then(() => startCopy(config, setup));
  const environment = new Environment(setup.seed, config.ticksPerSecond);
  let hasReadSeed = false;
  const context = {
    get seed(): number {
      hasReadSeed = true;
      return setup.reportedSeed ?? setup.seed;
    },
    tuning: valuesOf(config.allTunables, setup.overrides),
  };
  const fail = (error: unknown): never => {
    throw isFoekitError(error) ? error : hookError(name, 'start', error);
  };
  const wrap = (instance: GameInstance): GameCopy =>
    new GameCopy(config, setup.seed, checkedInstance(instance, name), environment, hasReadSeed);

  config.heartbeat?.(setup.seed, 0);
  let started: GameInstance | Promise<GameInstance>;
  try {
    started = environment.start(() => {
      const instance = create(context);
      return instance instanceof Promise ? withStartTimeout(instance, name) : instance;
    });
  } catch (error) {
    return fail(error);
  }
  if (!(started instanceof Promise)) {
    syncStarts.add(create);
    return wrap(started);
  }
  const end = (): void => {
    starting = undefined;
  };
  starting = started.then(end, end);
  return started.then(wrap, fail);
}

function withStartTimeout(start: Promise<GameInstance>, name: string): Promise<GameInstance> {
  const problem =
    `start has not finished after ${MAX_START_SECONDS} seconds. ` +
    'Look for something that it waits for and that never comes, such as a file, a frame or a click.';
  return new Promise((resolve, reject) => {
    const cancel = afterRealTime(MAX_START_SECONDS * 1000, () => reject(foekitError('definition', name, problem)));
    start.then(resolve, reject).finally(cancel);
  });
}

function checkedInstance(instance: GameInstance, name: string): GameInstance {
  const place = `${name} › what start returned`;
  if (typeof instance !== 'object' || instance === null)
    inDefinition.wrong(instance, place, 'an object with "step" and "actors"');
  const members = instance as unknown as Record<string, unknown>;
  for (const key of ['step', 'actors']) inDefinition.function(members[key], `${place} › ${key}`);
  for (const key of OPTIONAL_METHODS.split(' '))
    if (members[key] !== undefined) inDefinition.function(members[key], `${place} › ${key}`);
  for (const key of OPTIONAL_CALLBACKS)
    if (members[key] !== undefined) inDefinition.callback(members[key], `${place} › ${key}`);
  for (const key of ['ignore', 'tiles'])
    if (typeof members[key] === 'function') inDefinition.function(members[key], `${place} › ${key}`);
  if (!instance.snapshot !== !instance.rewind)
    refuse('definition', place, 'give both "snapshot" and "rewind", or neither.');
  // A game that is a class may well have a `state` of its own, such as "playing". Then the whole object is copied.
  if (Array.isArray(instance.state))
    for (const [i, root] of instance.state.entries())
      if (Object(root) !== root) inDefinition.wrong(root, `${place} › state[${i}]`, 'an object that holds state');
  if (instance.ignore !== undefined && typeof instance.ignore !== 'function')
    inDefinition.list(instance.ignore, `${place} › ignore`);
  return instance;
}

export class GameCopy {
  private readonly graph: ObjectGraph;
  /** The objects in `state` as they were at tick 0, once `keepStart` has been called. */
  private atStart: GraphSnapshot | undefined;
  private tiles: { readonly text: string; readonly level: Level } | undefined;
  private isStopped = false;
  /** The present tick, for messages and the heartbeat. */
  tick = 0;

  constructor(
    private readonly config: CheckedConfig,
    private readonly seed: number,
    readonly instance: GameInstance,
    readonly environment: Environment,
    readonly hasReadSeed: boolean,
  ) {
    const { ignore = [] } = instance;
    const ignored = new Set(typeof ignore === 'function' ? [] : ignore);
    const isIgnored = typeof ignore === 'function' ? ignore : (object: object): boolean => ignored.has(object);
    const roots = this.listsState ? (instance.state as object[]) : [instance.state ?? instance, instance].map(Object);
    this.graph = new ObjectGraph(roots, isIgnored, `${config.name} › state`);
  }

  get listsState(): boolean {
    return Array.isArray(this.instance.state);
  }

  /** Remembers the state at tick 0, so that `stop` can reset any singleton for the next fight. */
  keepStart(): void {
    if (!this.instance.snapshot) this.atStart = this.graph.take();
  }

  apply(change: FightChange): void {
    if (isTick(change)) this.step(change);
    else this.adjust(change);
  }

  listActors(): readonly ActorReport[] {
    return this.read('actors', () => this.instance.actors());
  }

  frameOf(listed: unknown, previous: GameFrame | undefined): GameFrame {
    return this.read('outcome', () => readFrame(this.instance, listed, previous, this.config, this.tick));
  }

  hits(): readonly HitReport[] | undefined {
    return this.instance.hits && this.read('hits', () => this.instance.hits?.() ?? []);
  }

  /** The game's waypoint, in tiles. */
  waypoint(): Point | undefined {
    return this.instance.waypoint && this.readPoint('waypoint', () => this.instance.waypoint?.());
  }

  /** The point under a position in the window, in tiles. */
  pointAt(clientX: number, clientY: number): Point | undefined {
    return this.readPoint('pointAt', () => this.instance.pointAt?.(clientX, clientY));
  }

  level(): Level | undefined {
    const { instance } = this;
    const place = `${this.config.name} › tiles`;
    const { tiles } = instance;
    const given = typeof tiles === 'function' ? this.read('tiles', () => tiles.call(instance)) : tiles;
    if (typeof given === 'string') {
      const rows = (): string => given.trim().replace(/^[ \t]+/gm, '');
      if (this.tiles?.text !== given) this.tiles = { text: given, level: parseLevel(rows(), place) };
      return this.tiles.level;
    }
    return given === undefined || given?.tiles instanceof Uint8Array
      ? given
      : inDefinition.wrong(given, place, 'a level, or rows of "#", "=" and "." as text');
  }

  save({ actors }: GameFrame): SavedCopy {
    const { instance } = this;
    const state = instance.snapshot ? this.read('snapshot', () => instance.snapshot?.()) : this.graph.take();
    if (state instanceof Promise)
      refuse('definition', this.config.name, 'snapshot returned a promise. It must copy the state before it returns.');
    return {
      copy: this,
      environment: this.environment.save(),
      brains: actors.flatMap(({ brain }) => (brain ? [[brain, brain.snapshot()] as const] : [])),
      state,
    };
  }

  restore({ environment, brains, state }: SavedCopy): void {
    const { instance } = this;
    if (instance.rewind) this.write('rewind', () => instance.rewind?.(state));
    else this.graph.restore(state as GraphSnapshot);
    for (const [brain, snapshot] of brains) brain.rewind(snapshot);
    this.environment.restore(environment);
  }

  /** A hash of all the state in a snapshot that has just been taken, or undefined if some of it cannot be read. */
  keyOf({ environment: { random, ticks, timers }, brains, state }: SavedCopy): Hasher | undefined {
    const hasher = new Hasher().add([random, ticks, timers.map(({ due, callback }) => [due, identityOf(callback)])]);
    for (const [brain] of brains) hasher.add(brain.saveState());
    const objects = this.instance.snapshot
      ? new ObjectGraph([Object(state)], () => false, `${this.config.name} › snapshot`).take()
      : (state as GraphSnapshot);
    if (Object(state) !== state) hasher.add(String(state));
    return hashSnapshot(objects, hasher) ? hasher : undefined;
  }

  sizeOf({ brains, state }: SavedCopy, counted: WeakSet<object>): number {
    const ofState = this.instance.snapshot ? sizeOf(state, counted) : sizeOfGraph(state as GraphSnapshot, counted);
    return brains.reduce((sum, [, snapshot]) => sum + sizeOf(snapshot, counted), ofState);
  }

  /** How many objects the automatic snapshot at tick 0 had. */
  get objectCount(): number {
    return this.atStart?.length ?? 0;
  }

  /** Names what an automatic snapshot reaches but cannot copy. */
  uncopied(): string[] {
    return this.instance.snapshot ? [] : uncopiedIn(this.graph.take());
  }

  draw(): void {
    this.read('draw', () => this.instance.draw?.());
  }

  mute(isMuted: boolean): void {
    if (this.instance.mute && !this.isStopped) this.read('mute', () => this.instance.mute?.(isMuted));
  }

  stop(): void {
    if (this.isStopped) return;
    this.isStopped = true;
    if (this.atStart) {
      this.graph.restore(this.atStart);
      // A brain that outlives the fight has just gone back to the version that it had at the start.
      development()?.reloadAll();
    }
    // `stop` runs with the real clock, because an engine may finish stopping on a later timer.
    this.call('stop', () => this.instance.stop?.());
  }

  private step(held: HeldInput): void {
    this.tick++;
    this.config.heartbeat?.(this.seed, this.tick);
    const input = this.inputFor(held);
    const returned: unknown = this.call('step', () => this.environment.step(() => this.instance.step(input)));
    if (returned instanceof Promise)
      refuse('definition', this.config.name, 'step returned a promise. It must play the whole tick before it returns.');
  }

  private adjust(change: Adjustment): void {
    if ('isEdit' in change) return;
    const { instance, environment, config } = this;
    const actors = this.listActors();
    if ('reseed' in change) {
      environment.reseed(change.reseed);
      for (const [i, actor] of actors.entries()) {
        const brain = actor.brain as RunningBrain | undefined;
        if (!brain) continue;
        brain.random.state = streamFor(change.reseed, i);
        if (change.redrawsWaits) brain.program.behaviour.redrawWaits(brain);
      }
      if (instance.reseed) this.write('reseed', () => instance.reseed?.(change.reseed));
      return;
    }
    const id = actors[change.actor]?.id;
    if (id === undefined) return;
    if ('health' in change) this.write('setHealth', () => instance.setHealth?.(id, change.health));
    else {
      const at = { x: change.at.x * config.unit, y: change.at.y * config.unit };
      this.write('place', () => instance.place?.(id, at));
    }
  }

  /** Makes a new object for each tick, because a game may keep the previous input to tell a press from a hold. */
  private inputFor({ held, pointer }: HeldInput): ControlInput<string> {
    const { controls, unit } = this.config;
    const input: Record<string, unknown> = {};
    for (let i = 0; i < controls.length; i++) input[controls[i]] = (held & (1 << i)) !== 0;
    if (pointer) input.pointer = { x: pointer.x * unit, y: pointer.y * unit };
    return input as ControlInput<string>;
  }

  private readPoint(member: string, work: () => Point | undefined): Point | undefined {
    const { name, unit } = this.config;
    const given = this.read(member, work);
    if (!given) return undefined;
    const { x, y } = checkedPoint(given, inDefinition, `${name} › ${member}`);
    return { x: x / unit, y: y / unit };
  }

  /** Calls a function of the game that changes its state. `member` names the function in errors. */
  private write(member: string, work: () => void): void {
    this.call(member, () => this.environment.run(work));
  }

  /** Calls a function of the game that only reads its state. */
  private read<Result>(member: string, work: () => Result): Result {
    return this.call(member, () => this.environment.read(work));
  }

  private call<Result>(member: string, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      // An error that foekit threw while reading the game already names its place.
      if (isFoekitError(error) && member !== 'step') throw error;
      throw hookError(`${this.config.name} › tick ${this.tick}`, member, error);
    }
  }
}
