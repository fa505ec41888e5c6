// All the bullets of one world, and the patterns that are still firing. The pool knows no actor, and asks its host about them.
import { type SnapshotBuffer, toFlicks } from '../../../core/index.js';
import type { Level, Point } from '../../../level/index.js';
import { MAX_BULLETS } from '../../constants.js';
import type { PatternSpec } from '../../definitions/patterns.js';
import { type Aiming, type Emitter, startAlong, startsOfRepeat } from './emitter.js';
import { startsOfSplit, steered } from './steering.js';
import { type BulletSource, STRIDE, Volley } from './volley.js';

/** The bullets of each volley that have hit something, by their index. */
export type SpentBullets = ReadonlyMap<Volley, ReadonlySet<number>>;

/** What a pool needs to know of the world that it is in. Times are in flicks. */
export interface BulletHost extends Aiming {
  /** It is undefined in open space. */
  readonly level: Level | undefined;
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
  /** The oldest are first. A volley stays here for a while after all of its bullets are gone. */
  volleys: Volley[] = [];
  emitters: Emitter[] = [];
  /** How many bullets the volleys have, with those that are gone. */
  size = 0;
  /** How many starts the emitters hold. */
  private waiting = 0;
  /** The first time at which a volley must split or be removed, and the time until which some volley homes. */
  private nextEnd = Infinity;
  private homingUntil = 0;
  /** Whether a snapshot holds the two lists, so that they must be copied before they are changed. */
  private isShared = false;

  // These have a meaning only within one call.
  /** The volleys that have been fired, but have not joined the others yet, and how many bullets they have. */
  private fresh: Volley[] = [];
  private freshSize = 0;
  private hasDroppedStopped = false;

  constructor(readonly host: BulletHost) {}

  get isHoming(): boolean {
    return this.clock < this.homingUntil;
  }

  /** Begins a pattern, and fires at once whatever it has no delay for. */
  start(pattern: PatternSpec, from: Pick<Emitter, 'source' | 'name' | 'at' | 'starts'>): void {
    const { source, name, at, starts } = from;
    this.hasDroppedStopped = false;
    this.run({ pattern, source, name, at, starts, fired: 0, due: this.clock + pattern.delay });
    for (const volley of this.takeFresh()) this.add(volley);
  }

  /** Lets time pass. Bullets home, fly, hit and split, and emitters fire the repeats that have come due. */
  step(flicks: number): void {
    if (this.volleys.length === 0 && this.emitters.length === 0) return;
    const { host } = this;
    if (this.clock > MAX_CLOCK) this.resetClock();
    const from = this.clock;
    if (this.isHoming && flicks > 0) this.steer(flicks);
    this.clock += flicks;
    this.hasDroppedStopped = false;

    const spent = host.findHits(this.volleys, from, this.clock);
    const splits: Emitter[] = [];
    if (spent || this.nextEnd <= this.clock) this.setVolleys(this.survivorsOf(this.volleys, spent, splits));
    if (this.emitters.length > 0) this.runEmitters(flicks);
    // In a long tick, a bullet may be fired, split and hit something, and so may those that come of it.
    while (splits.length > 0 || this.fresh.length > 0) {
      this.hasDroppedStopped = false;
      for (const emitter of splits.splice(0)) this.run(emitter);
      const fresh = this.takeFresh();
      for (const volley of this.survivorsOf(fresh, host.findHits(fresh, from, this.clock), splits)) this.add(volley);
    }
  }

  /** Adds a volley, whether or not there is room for it. */
  add(volley: Volley): void {
    this.unshare();
    this.volleys.push(volley);
    this.count(volley);
  }

  /** Adds an emitter, unless the emitters already hold as many starts as a world can have bullets. */
  addEmitter(emitter: Emitter): void {
    if (this.waiting + startsHeldBy(emitter) > MAX_BULLETS) return;
    this.unshare();
    this.emitters.push(emitter);
    this.waiting += startsHeldBy(emitter);
  }

  /** How many of some bullets the limit has room for. */
  roomFor(wanted: number): number {
    this.hasDroppedStopped = false;
    return this.makeRoom(wanted);
  }

  removeVolleys(isRemoved: (volley: Volley) => boolean): void {
    if (this.volleys.some(isRemoved)) this.setVolleys(this.volleys.filter((volley) => !isRemoved(volley)));
  }

  removeEmitters(isRemoved: (emitter: Emitter) => boolean): void {
    if (this.emitters.some(isRemoved)) this.setEmitters(this.emitters.filter((emitter) => !isRemoved(emitter)));
  }

  /** Removes every bullet, and whatever is about to come of a split. The patterns of living shooters go on. */
  removeFired(): void {
    this.setVolleys([]);
    this.removeEmitters(({ name }) => name === undefined);
  }

  clear(): void {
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
    buffer.writeNumber(this.clock);
    buffer.writeNumber(this.size);
    buffer.writeNumber(this.waiting);
    buffer.writeNumber(this.nextEnd);
    buffer.writeNumber(this.homingUntil);
  }

  read(buffer: SnapshotBuffer): void {
    this.isShared = true;
    this.volleys = buffer.read();
    this.emitters = buffer.read();
    this.clock = buffer.readNumber();
    this.size = buffer.readNumber() | 0;
    this.waiting = buffer.readNumber() | 0;
    this.nextEnd = buffer.readNumber();
    this.homingUntil = buffer.readNumber();
  }

  private steer(flicks: number): void {
    const { clock, host } = this;
    this.mapVolleys((volley) => {
      const age = clock - volley.firedAt;
      return age < volley.bullet.homingFor ? steered(volley, age, flicks, host.level, host) : volley;
    });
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
      const size = pattern.bullet ? this.makeRoom(starts.length / STRIDE) : 0;
      if (!pattern.bullet || size === 0) continue;
      const fitting = size * STRIDE === starts.length ? starts : starts.slice(0, size * STRIDE);
      const firedAt = Math.max(due, earliest);
      this.fresh.push(new Volley(pattern.bullet, source, firedAt, origin.x, origin.y, fitting, 0, host.level));
      this.freshSize += size;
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

  /** Only live bullets count toward the limit, so the stopped ones are dropped before any new one is refused. */
  private makeRoom(wanted: number): number {
    if (this.size + this.freshSize + wanted > MAX_BULLETS && !this.hasDroppedStopped) {
      const { clock } = this;
      const { level } = this.host;
      this.hasDroppedStopped = true;
      this.mapVolleys((volley) => {
        const starts = volley.flyingStarts(clock - volley.firedAt, level);
        return starts === volley.starts ? volley : volley.withStarts(starts, level);
      });
    }
    return Math.min(wanted, MAX_BULLETS - this.size - this.freshSize);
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
    this.volleys = volleys;
    this.size = this.homingUntil = 0;
    this.nextEnd = Infinity;
    for (const volley of volleys) this.count(volley);
  }

  private count({ size, endsAt, firedAt, bullet }: Volley): void {
    this.size += size;
    this.nextEnd = Math.min(this.nextEnd, bullet.split ? endsAt : endsAt + REMOVAL_DELAY);
    if (bullet.homingFor > 0) this.homingUntil = Math.max(this.homingUntil, firedAt + bullet.homingFor);
  }

  private setEmitters(emitters: Emitter[]): void {
    this.emitters = emitters;
    this.waiting = 0;
    for (const emitter of emitters) this.waiting += startsHeldBy(emitter);
  }

  private unshare(): void {
    if (!this.isShared) return;
    this.isShared = false;
    this.volleys = this.volleys.slice();
    this.emitters = this.emitters.slice();
  }
}

function startsHeldBy({ starts }: Emitter): number {
  return starts ? starts.length / STRIDE : 1;
}
