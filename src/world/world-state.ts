import type { Noise } from '../body/index.js';
import {
  inArgument,
  type Memory,
  RandomStream,
  type SnapshotBuffer,
  streamFor,
  TIME_SCALE_LIMITS,
} from '../core/index.js';
import { Buttons } from '../game/internal.js';
import type { Level, Point } from '../level/index.js';
import type { LiveActor } from './actors/live-actor.js';
import { Roster } from './actors/roster.js';
import { TICK } from './rules.js';
import type { SceneSpec } from './scenes/scene-spec.js';
import type { Setup } from './scenes/setup.js';
import { audibleAt, changed, firstSurroundings, type Surroundings, withDrop, withTiles } from './surroundings.js';
import { checkedSky, type Drop, type Item, type Sky } from './things.js';
import type { Outcome } from './world.js';

const DAWN = 6;
const DUSK = 18;

/** All that a world holds from one tick to the next. */
export class WorldState {
  readonly scene: SceneSpec;
  isTopDown: boolean;
  readonly roster = new Roster();
  readonly buttons: Buttons;
  readonly memory: Memory;
  readonly random: RandomStream;
  surroundings: Surroundings;
  tick = 0;
  outcome: Outcome | undefined = undefined;
  /** A checksum of the inputs so far. By it, a recorder knows a rewind into its own past from one into another. */
  trail = 0;
  private scale = 1;

  constructor(public setup: Setup) {
    const { scene, seed, level } = setup;
    this.scene = scene;
    this.isTopDown = scene.perspective === 'top-down';
    this.buttons = new Buttons(scene.controls, scene.name);
    this.memory = scene.memory.create();
    this.random = new RandomStream(streamFor(seed, 'scene'));
    this.surroundings = firstSurroundings(level);
  }

  get tuning(): Readonly<Record<string, unknown>> {
    return this.setup.tuning;
  }

  get level(): Level {
    return this.surroundings.level;
  }

  get pointer(): Point | undefined {
    return this.buttons.pointer;
  }

  get seed(): number {
    return this.setup.seed;
  }

  get actors(): LiveActor[] {
    return this.roster.actors;
  }

  get hero(): LiveActor {
    return this.roster.actors[0];
  }

  get timeScale(): number {
    return this.scale;
  }

  set timeScale(scale: number) {
    if (scale !== this.scale) this.scale = inArgument.number(scale, 'world › timeScale', TIME_SCALE_LIMITS);
  }

  get tickFlicks(): number {
    return Math.round(TICK * this.scale);
  }

  get sky(): Sky {
    return this.surroundings.sky;
  }

  set sky(sky: Sky) {
    this.surroundings = changed(this.surroundings, { sky: checkedSky(sky, inArgument, 'world › sky') });
  }

  get isDay(): boolean {
    return this.sky.hour >= DAWN && this.sky.hour < DUSK;
  }

  get drops(): readonly Drop[] {
    return this.surroundings.drops;
  }

  get noises(): readonly Noise[] {
    return audibleAt(this.surroundings, this.tick);
  }

  actor(id: number): LiveActor | undefined {
    return this.roster.find(id);
  }

  setTile(column: number, row: number, tile: string): void {
    this.surroundings = withTiles(this.surroundings, [[column, row, tile]]);
  }

  drop(item: Item, at: Point): void {
    this.surroundings = withDrop(this.surroundings, item, at, inArgument, 'drop');
  }

  take(drop: Drop): void {
    this.surroundings = changed(this.surroundings, { drops: this.drops.filter((each) => each !== drop) });
  }

  hasLivingFoe(): boolean {
    for (const actor of this.roster.opposing(this.hero.team).members) if (isLivingCreature(actor)) return true;
    return false;
  }

  protected write(buffer: SnapshotBuffer): void {
    buffer.write(this.setup);
    buffer.write(this.surroundings);
    buffer.write(this.outcome);
    buffer.write(this.buttons.pointer);
    buffer.write(this.isTopDown);
    buffer.writeNumber(this.tick);
    buffer.writeNumber(this.trail);
    buffer.writeNumber(this.scale);
    buffer.writeNumber(this.random.state);
    buffer.writeNumber(this.buttons.held);
    buffer.writeNumber(this.buttons.pressed);
    this.scene.memory.write(this.memory, buffer);
  }

  protected read(buffer: SnapshotBuffer): void {
    const { setup, isTopDown } = this;
    this.setup = buffer.read();
    this.surroundings = buffer.read();
    this.outcome = buffer.read();
    this.buttons.pointer = buffer.read();
    this.isTopDown = buffer.read();
    if (this.setup !== setup || this.isTopDown !== isTopDown) this.roster.forget();
    this.tick = buffer.readNumber();
    this.trail = buffer.readNumber() | 0;
    this.scale = buffer.readNumber();
    this.random.state = buffer.readNumber() | 0;
    this.buttons.held = buffer.readNumber() | 0;
    this.buttons.pressed = buffer.readNumber() | 0;
    this.scene.memory.read(this.memory, buffer);
  }
}

function isLivingCreature(actor: LiveActor): boolean {
  return !actor.spec.isProjectile && actor.isAlive();
}
