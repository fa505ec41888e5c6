import { middleOf, type SoundOptions } from '../../body/index.js';
import { getOwn, inArgument, refuse, TIME_SCALE_LIMITS, toFlicks, unknownName } from '../../core/index.js';
import type { LiveGameActor } from '../../game/internal.js';
import type { Level, Point } from '../../level/index.js';
import type { Actor, Blow, Hit, Launch } from '../actor.js';
import type { Build } from '../kinds/kind-spec.js';
import { phaseAt } from '../kinds/stats.js';
import { CORPSE_TIME } from '../rules.js';
import type { Simulation } from '../simulation.js';
import { hurtByCode, strikeAtOnce } from '../step/combat.js';
import { endFlight } from '../step/flight.js';
import { withNoise } from '../surroundings.js';
import type { Item } from '../things.js';
import { EMPTY, type Origin } from './actor-state.js';
import { alertAllies, setToken, tokensOut } from './allies.js';
import { MobileActor } from './mobile-actor.js';
import { become, fire } from './spawning.js';

/** What brains and rules can do with an actor. */
export class LiveActor extends MobileActor implements Actor, LiveGameActor {
  constructor(
    readonly world: Simulation,
    id: number,
    build: Build,
    origin: Origin,
    randomState = 0,
  ) {
    super(id, build, origin, randomState);
  }

  get hero(): LiveActor {
    return this.world.hero;
  }

  get level(): Level {
    return this.world.physics?.levelFor(this) ?? this.world.level;
  }

  get projectile(): boolean {
    return this.spec.isProjectile;
  }

  get boss(): boolean {
    return this.spec.boss;
  }

  get attack(): string | undefined {
    return this.brain?.attack;
  }

  get telegraph(): string | undefined {
    return this.brain?.telegraph;
  }

  get states(): readonly string[] {
    return this.brain?.states ?? EMPTY;
  }

  get health(): number {
    return this.life;
  }

  set health(health: number) {
    this.setHealth(inArgument.number(health, `${this.kind} › health`));
  }

  get phase(): number {
    return phaseAt(this.life, this.build.stats);
  }

  get thinking(): boolean {
    return this.extras?.thinking ?? true;
  }

  set thinking(thinking: boolean) {
    this.needExtras().thinking = inArgument.flag(thinking, 'thinking');
  }

  get timeScale(): number {
    return this.pace;
  }

  set timeScale(scale: number) {
    this.pace = inArgument.number(scale, `${this.kind} › timeScale`, TIME_SCALE_LIMITS);
  }

  nearest(radius: number, accept?: (other: Actor) => boolean): LiveActor | undefined {
    return this.world.roster
      .creatures()
      .byPosition()
      .nearest(this, radius, (other) => isCompanyFor(other, this) && (accept?.(other) ?? true));
  }

  within(radius: number): LiveActor[] {
    return this.world.roster.creatures().byPosition().withinWhere(this, radius, isCompanyFor);
  }

  beats(seconds: number): number {
    const beat = toFlicks(inArgument.number(seconds, 'beats › seconds', { min: 0.001 }));
    const { clock } = this.needExtras();
    return Math.floor((clock + Math.round(this.world.tickFlicks * this.pace)) / beat) - Math.floor(clock / beat);
  }

  held(control: string): boolean {
    return this.world.buttons.isHeld(control);
  }

  pressed(control: string): boolean {
    return this.world.buttons.isPressed(control);
  }

  openHitbox(name: string): void {
    if (!this.isOwnHitbox(name)) return;
    this.closeHitbox(name);
    this.strikes = [...this.strikes, { box: name, attack: this.brain?.attack ?? name, victims: EMPTY }];
  }

  closeHitbox(name: string): void {
    if (this.isOwnHitbox(name) && this.strikes.length > 0)
      this.strikes = this.strikes.filter(({ box }) => box !== name);
  }

  strike(hitbox: string): void {
    if (this.isOwnHitbox(hitbox))
      strikeAtOnce(this, { box: hitbox, attack: this.brain?.attack ?? hitbox, victims: EMPTY });
  }

  hurt(blow: Blow): boolean {
    return hurtByCode(this, blow);
  }

  fire(kind: string, shot: Launch = {}): void {
    fire(this, kind, shot);
  }

  become(kind: string): void {
    become(this, kind);
  }

  shotsOut(kind: string): number {
    const spec = this.world.setup.build(kind).kind;
    return this.world.actors.filter(
      (actor) => actor.spec === spec && actor.origin.shooter === this.id && actor.isAlive(),
    ).length;
  }

  tokensOut(name: string): number {
    return tokensOut(this, name);
  }

  takeToken(name: string): void {
    setToken(this, name, true);
  }

  returnToken(name: string): void {
    setToken(this, name, false);
  }

  alertAllies(about: Point, earshot: number): void {
    alertAllies(this, about, earshot);
  }

  effect(name: string): void {
    this.world.emit('visual', name, this);
  }

  sound(name: string, { carries, pitch, volume }: SoundOptions = {}): void {
    const { world, id } = this;
    world.emit(
      'sound',
      inArgument.text(name, 'sound'),
      this,
      pitch === undefined && volume === undefined ? undefined : { pitch, volume },
    );
    if (carries === undefined) return;
    inArgument.number(carries, 'sound › carries', { min: 0 });
    world.surroundings = withNoise(world.surroundings, {
      name,
      ...middleOf(this),
      carries,
      source: id,
      tick: world.tick,
    });
  }

  startLoop(sound: string): void {
    if (!this.loops.includes(inArgument.text(sound, 'startLoop'))) this.loops = [...this.loops, sound];
  }

  stopLoop(sound: string): void {
    this.loops = this.loops.filter((each) => each !== sound);
  }

  remove(): void {
    if (this === this.world.hero)
      refuse('argument', this.kind, 'the hero cannot be removed. Set its health to 0 instead.');
    this.expireIn(0);
  }

  shatter(hit?: Hit): void {
    if (this.expiresIn > 0) {
      this.world.emit('break', this.kind, this);
      endFlight(this, hit);
    }
    this.expireIn(0);
  }

  expireIn(flicks: number): void {
    this.expiresIn = flicks;
    if (flicks === 0) this.world.roster.mayHaveExpired = true;
  }

  setHealth(health: number, hit?: Hit): void {
    const before = this.life;
    this.life = Math.min(Math.max(health, 0), this.maxHealth);
    if (this.life < before) this.world.mail.noteHurt(this);
    if (before === 0 && this.life > 0) this.expireIn(this.build.stats.lifetime);
    if (before === 0 || this.life > 0) return;
    if (this.spec.isProjectile) this.shatter(hit);
    else this.die(hit);
  }

  private die(hit: Hit | undefined): void {
    this.world.emit('death', this.kind, this);
    if (!this.spec.boss && this !== this.hero) this.expiresIn = Math.min(this.expiresIn, CORPSE_TIME);
    this.world.runKindRule(this, 'die', hit);
  }

  protected onBroken(item: Item): void {
    this.world.emit('break', item.name, this);
    this.world.mail.post(this, 'broke', item);
  }

  /** False for one that its clips draw, which only they open and close. */
  private isOwnHitbox(name: string): boolean {
    const { hitboxes } = this.build.stats;
    if (!getOwn(hitboxes, name)) refuse('argument', this.kind, unknownName('hitbox', name, Object.keys(hitboxes)));
    return !this.spec.drawnBoxes.has(name);
  }
}

function isCompanyFor(other: LiveActor, actor: LiveActor): boolean {
  return other !== actor && other.isAlive();
}
