// All the bullets of one world, and the patterns that are still firing. The pool knows no actor, and asks its host about them.
import { type SnapshotBuffer, toFlicks } from '../../../core/index.js';
import type { Level, Point } from '../../../level/index.js';
import { MAX_BULLETS } from '../../constants.js';
import type { PatternSpec } from '../../definitions/patterns.js';
import { type Aiming, type Emitter, startAlong, startsOfRepeat } from './emitter.js';
import { Removals } from './removals.js';
import { startsOfSplit, steered } from './steering.js';
import { type BulletSource, STRIDE, Volley } from './volley.js';

/** The bullets of each volley that have hit something, by their index. */
export type SpentBullets = ReadonlyMap<Volley, ReadonlySet<number>>;

/** A list of those who have fired in one tick. It never changes, so snapshots share it. */
export interface Firing {
  readonly tick: number;
  readonly source: BulletSource;
  readonly earlier: Firing | undefined;
}

/** What a pool needs to know of the world that it is in. Times are in flicks. */
export interface BulletHost extends Aiming {
  /** It is undefined in open space. */
  readonly level: Level | undefined;
  /** The tick that is being played, or between two ticks the next one. */
  readonly tick: number;
  /** The middle of a shooter, and the direction in which it points. */
  middleOf(source: BulletSource): Point;
  aheadOf(source: BulletSource): Point;
  /** How much time passes for the shooter of a named emitter in a tick. It is undefined if the emitter must stop. */
  timeOf(emitter: Emitter, flicks: number): number | undefined;
  /** Finds the bullets that hit something between two times. */
  findHits(volleys: readonly Volley[], from: number, until: number): SpentBullets | undefined;
}

/** The clock is set back to 0 before it is too large to count single flicks. */
const MAX_CLOCK = 0x10_0000_0000_0000;
/** A volley that has ended may stay for this long, so that the list need not be made anew on every tick. */
const REMOVAL_DELAY = toFlicks(0.25);

export class BulletPool {
  /** In flicks. Only differences from it matter, so a save holds ages and not times. */
  clock = 0;
  /** Only the lab reads this. The volleys cannot tell it who has fired, as a bullet may be gone within its first tick. */
  lastFiring: Firing | undefined = undefined;
  private volleyList: Volley[] = [];
  private emitterList: Emitter[] = [];
  /** These are applied when their list is next read. */
  private readonly volleyRemovals = new Removals();
  private readonly emitterRemovals = new Removals();
  /** How many bullets the volleys have, with those that are gone. */
  size = 0;
  /** How many starts the emitters hold. */
  private waiting = 0;
  /** The first time at which a volley must split or be removed, and the time until which some volley homes. */
  private nextEnd = Infinity;
  private homingUntil = 0;
  /** Whether a snapshot holds the two lists, so that they must be copied before they are changed. */
  private isShared = false;
  /** How many of the first volleys are known to have no stopped bullet at present. */
  private checked = 0;

  // These have a meaning only within one call.
  /** The volleys that have been fired, but have not joined the others yet, and how many bullets they have. */
  private fresh: Volley[] = [];
  private freshSize = 0;

  constructor(readonly host: BulletHost) {}

  /** The oldest are first. A volley stays here for a while after all of its bullets are gone. */
  get volleys(): readonly Volley[] {
    if (!this.volleyRemovals.isEmpty) this.setVolleys(this.volleyRemovals.appliedTo(this.volleyList));
    return this.volleyList;
  }

  get emitters(): readonly Emitter[] {
    this.applyEmitterRemovals();
    return this.emitterList;
  }

  get isHoming(): boolean {
    return this.clock < this.homingUntil;
  }

  /** Begins a pattern, and fires at once whatever it has no delay for. */
  start(pattern: PatternSpec, from: Pick<Emitter, 'source' | 'name' | 'at' | 'starts'>): void {
    const { source, name, at, starts } = from;
    this.run({ pattern, source, name, at, starts, fired: 0, due: this.clock + pattern.delay });
    for (const volley of this.takeFresh()) this.add(volley);
  }

  /** Lets time pass. Bullets home, fly, hit and split, and emitters fire the repeats that have come due. */
  step(flicks: number): void {
    if (this.volleys.length === 0 && this.emitters.length === 0) return;
    const { host } = this;
    if (this.clock > MAX_CLOCK) this.resetClock();
    const from = this.clock;
    if (this.isHoming && flicks > 0) this.mapVolleys((volley) => this.steeredFrom(from, from + flicks, volley));
    this.clock += flicks;
    this.checked = 0;

    const spent = host.findHits(this.volleys, from, this.clock);
    const splits: Emitter[] = [];
    if (spent || this.nextEnd <= this.clock) this.setVolleys(this.survivorsOf(this.volleys, spent, splits));
    if (this.emitters.length > 0) this.runEmitters(flicks);
    // In a long tick, a bullet may be fired, split and hit something, and so may those that come of it.
    while (splits.length > 0 || this.fresh.length > 0) {
      for (const emitter of splits.splice(0)) this.run(emitter);
      const fresh = this.takeFresh().flatMap((volley) => this.steeredFrom(volley.firedAt, this.clock, volley) ?? []);
      for (const volley of this.survivorsOf(fresh, host.findHits(fresh, from, this.clock), splits)) this.add(volley);
    }
  }

  /** Adds a volley, whether or not there is room for it. */
  add(volley: Volley): void {
    this.unshare();
    this.volleyList.push(volley);
    this.count(volley);
  }

  /** Notes that a shooter has fired or reflected a bullet. A split does not count. */
  noteFiring(source: BulletSource): void {
    const { tick } = this.host;
    const earlier = this.lastFiring?.tick === tick ? this.lastFiring : undefined;
    if (!source.isSplit && earlier?.source !== source) this.lastFiring = { tick, source, earlier };
  }

  /** Adds an emitter, unless the emitters already hold as many starts as a world can have bullets. */
  addEmitter(emitter: Emitter): void {
    if (this.waiting + startsHeldBy(emitter) > MAX_BULLETS) this.applyEmitterRemovals();
    if (this.waiting + startsHeldBy(emitter) > MAX_BULLETS) return;
    this.unshare();
    this.emitterList.push(emitter);
    this.waiting += startsHeldBy(emitter);
  }

  /** How many of some bullets the limit has room for. Only live bullets count, so the stopped ones are dropped if need be. */
  roomFor(wanted: number): number {
    if (this.size + this.freshSize + wanted > MAX_BULLETS) this.dropStopped();
    return Math.min(wanted, MAX_BULLETS - this.size - this.freshSize);
  }

  /** Stops one of a shooter's patterns. */
  stop(shooter: number, name: string): void {
    this.emitterRemovals.add(this.emitterList, shooter, name);
  }

  /** Removes the bullets and stops the patterns of a shooter, and those of its projectiles. */
  removeAllOf(shooter: number): void {
    this.volleyRemovals.add(this.volleyList, shooter);
    this.emitterRemovals.add(this.emitterList, shooter);
  }

  /** Removes every bullet, and whatever is about to come of a split. The patterns of living shooters go on. */
  removeFired(): void {
    this.lastFiring = undefined;
    this.setVolleys([]);
    this.setEmitters(this.emitters.filter(({ name }) => name !== undefined));
  }

  clear(): void {
    this.lastFiring = undefined;
    this.setVolleys([]);
    this.setEmitters([]);
  }

  /** Call this before a tile changes. The bullets that walls have stopped are dropped, and the others are traced anew. */
  forgetWalls(): void {
    const { clock } = this;
    const { level } = this.host;
    this.mapVolleys((volley) => {
      const age = clock - volley.firedAt;
      return volley.bullet.passesWalls ? volley : volley.withStarts(volley.flyingStarts(age, level), level, age);
    });
  }

  write(buffer: SnapshotBuffer): void {
    this.isShared = true;
    buffer.write(this.volleys);
    buffer.write(this.emitters);
    buffer.write(this.lastFiring);
    buffer.writeNumber(this.clock);
    buffer.writeNumber(this.size);
    buffer.writeNumber(this.waiting);
    buffer.writeNumber(this.nextEnd);
    buffer.writeNumber(this.homingUntil);
  }

  read(buffer: SnapshotBuffer): void {
    this.isShared = true;
    this.checked = 0;
    this.volleyRemovals.clear();
    this.emitterRemovals.clear();
    this.volleyList = buffer.read();
    this.emitterList = buffer.read();
    this.lastFiring = buffer.read();
    this.clock = buffer.readNumber();
    this.size = buffer.readNumber() | 0;
    this.waiting = buffer.readNumber() | 0;
    this.nextEnd = buffer.readNumber();
    this.homingUntil = buffer.readNumber();
  }

  /** Turns a volley's bullets by as much as they may home between two times. */
  private steeredFrom(from: number, until: number, volley: Volley): Volley | undefined {
    const { host } = this;
    const age = from - volley.firedAt;
    return age < volley.bullet.homingFor ? steered(volley, age, until - from, host.level, host) : volley;
  }

  /** Leaves out the spent bullets and the volleys that have ended. It adds an emitter to `splits` for each that splits. */
  private survivorsOf(volleys: readonly Volley[], spent: SpentBullets | undefined, splits: Emitter[]): Volley[] {
    const { clock } = this;
    const { level } = this.host;
    const survivors: Volley[] = [];
    for (const whole of volleys) {
      const hits = spent?.get(whole);
      const volley = hits ? whole.withStarts(whole.startsWithout(hits), level) : whole;
      if (!volley) continue;
      const { bullet, firedAt, x, y } = volley;
      if (volley.endsAt > clock) survivors.push(volley);
      else if (bullet.split && volley.endsAt === firedAt + bullet.lifetime) {
        const [pattern, starts] = [bullet.split, startsOfSplit(volley, level)];
        const [source, due] = [{ ...volley.source, isSplit: true }, volley.endsAt + pattern.delay];
        if (starts.length > 0) splits.push({ pattern, source, name: undefined, at: { x, y }, starts, fired: 0, due });
      }
    }
    return survivors;
  }

  private runEmitters(flicks: number): void {
    const { emitters, host, clock } = this;
    let isIdle = true;
    for (let i = 0; i < emitters.length && isIdle; i++)
      isIdle =
        emitters[i].due >= clock && (emitters[i].name === undefined || host.timeOf(emitters[i], flicks) === flicks);
    if (isIdle) return;
    this.setEmitters([]);
    for (const emitter of emitters) {
      const ownFlicks = emitter.name === undefined ? flicks : host.timeOf(emitter, flicks);
      if (ownFlicks === undefined) continue;
      // A shooter whose time runs fast brings its repeats forward, though not to before this tick. A repeat that is due
      // as the tick ends belongs to the next tick, as a brain's timer does.
      const due = emitter.due + flicks - ownFlicks;
      this.run(due === emitter.due ? emitter : { ...emitter, due }, clock - flicks, clock - 1);
    }
  }

  /** Fires each repeat that is due by `latest`, and keeps the emitter if it has more. None counts as fired before `earliest`. */
  private run(emitter: Emitter, earliest = -Infinity, latest = this.clock): void {
    const { host } = this;
    const { pattern, source, name, at } = emitter;
    let { fired, due } = emitter;
    for (; fired < pattern.repeat && due <= latest; fired++, due += pattern.every) {
      const origin = at ?? host.middleOf(source);
      const starts = startsOfRepeat(pattern, fired, emitter.starts ?? this.startAhead(source), origin, source, host);
      for (const child of pattern.children)
        this.run({ pattern: child, source, name, at, starts, fired: 0, due: due + child.delay }, earliest, latest);
      const size = pattern.bullet ? this.roomFor(starts.length / STRIDE) : 0;
      if (!pattern.bullet || size === 0) continue;
      const fitting = size * STRIDE === starts.length ? starts : starts.slice(0, size * STRIDE);
      const firedAt = Math.max(due, earliest);
      this.fresh.push(new Volley(pattern.bullet, source, firedAt, origin.x, origin.y, fitting, 0, host.level));
      this.freshSize += size;
      this.noteFiring(source);
    }
    if (fired === pattern.repeat) return;
    this.addEmitter(
      fired === emitter.fired ? emitter : { pattern, source, name, at, starts: emitter.starts, fired, due },
    );
  }

  private startAhead(source: BulletSource): Float64Array {
    const { x, y } = this.host.aheadOf(source);
    return startAlong(x, y);
  }

  /** A crowd may fire at a full pool many times in one tick, so no volley is looked at twice. */
  private dropStopped(): void {
    const { volleys, clock, checked } = this;
    if (checked === volleys.length) return;
    const { level } = this.host;
    this.unshare();
    for (const whole of this.volleyList.splice(checked)) {
      const starts = whole.flyingStarts(clock - whole.firedAt, level);
      const volley = starts === whole.starts ? whole : whole.withStarts(starts, level);
      this.size -= whole.size;
      if (volley) this.add(volley);
    }
    this.checked = this.volleyList.length;
  }

  private takeFresh(): Volley[] {
    this.freshSize = 0;
    return this.fresh.splice(0);
  }

  private resetClock(): void {
    const { clock, host } = this;
    this.clock = 0;
    this.setEmitters(this.emitters.map((emitter) => ({ ...emitter, due: emitter.due - clock })));
    this.mapVolleys(
      ({ bullet, source, firedAt, x, y, starts, tracedFrom }) =>
        new Volley(bullet, source, firedAt - clock, x, y, starts, tracedFrom, host.level),
    );
  }

  private mapVolleys(change: (volley: Volley) => Volley | undefined): void {
    const changed: Volley[] = [];
    for (const volley of this.volleys) {
      const result = change(volley);
      if (result) changed.push(result);
    }
    this.setVolleys(changed);
  }

  private setVolleys(volleys: Volley[]): void {
    this.volleyList = volleys;
    this.volleyRemovals.clear();
    this.size = this.homingUntil = this.checked = 0;
    this.nextEnd = Infinity;
    for (const volley of volleys) this.count(volley);
  }

  private count({ size, endsAt, firedAt, bullet }: Volley): void {
    this.size += size;
    this.nextEnd = Math.min(this.nextEnd, bullet.split ? endsAt : endsAt + REMOVAL_DELAY);
    if (bullet.homingFor > 0) this.homingUntil = Math.max(this.homingUntil, firedAt + bullet.homingFor);
  }

  private applyEmitterRemovals(): void {
    if (!this.emitterRemovals.isEmpty) this.setEmitters(this.emitterRemovals.appliedTo(this.emitterList));
  }

  private setEmitters(emitters: Emitter[]): void {
    this.emitterList = emitters;
    this.emitterRemovals.clear();
    this.waiting = 0;
    for (const emitter of emitters) this.waiting += startsHeldBy(emitter);
  }

  private unshare(): void {
    if (!this.isShared) return;
    this.isShared = false;
    this.volleyList = this.volleyList.slice();
    this.emitterList = this.emitterList.slice();
  }
}

function startsHeldBy({ starts }: Emitter): number {
  return starts ? starts.length / STRIDE : 1;
}
