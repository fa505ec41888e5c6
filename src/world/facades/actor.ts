// The public `Actor`. Its methods check their arguments, and then call a system or a feature.

import { type Facing, isNear, type SoundOptions } from '../../body/index.js';
import { type Program, RunningBrain } from '../../brain/internal.js';
import {
  getOwn,
  inArgument,
  type Overrides,
  refuse,
  TIME_SCALE_LIMITS,
  toFlicks,
  unknownName,
} from '../../core/index.js';
import { type Buttons, checkedPoint, type LiveGameActor } from '../../game/internal.js';
import type { Level, PatrolRoute, Point } from '../../level/index.js';
import { floorBelow, hasSolidPlatforms, wallBeside } from '../../level/internal.js';
import { GRAVITY_SCALE_LIMITS, SPEED_LIMITS } from '../constants.js';
import { checkedItem, checkedLoad, checkedStatus } from '../definitions/items.js';
import { type KindSpec, type TunedKind, withProgram } from '../definitions/kind.js';
import { phaseAt, type Stats } from '../definitions/stats.js';
import { clearBullets, firePattern, stopPattern } from '../features/bullets/firing.js';
import { damageAfterArmour, gearOf, setGear, wearOut } from '../features/gear.js';
import { alertAllies, makeNoise } from '../features/noises.js';
import { canRide, mountOf, ride, riderOf } from '../features/riding.js';
import { passWaypoint, waypointOf } from '../features/routes.js';
import { afflict, cure, findStatus, secondsWithStatus, statusSpeedFactor } from '../features/statuses.js';
import { EXTRA_FIELDS } from '../features/tables.js';
import { countTokensOut, setTokenHeld } from '../features/tokens.js';
import type { PatternOptions } from '../pattern-types.js';
import { ACTOR_FIELDS, EMPTY, initialValues, RIGHTWARD } from '../state/fields.js';
import { isHero, ownerOf, partsOf } from '../state/relations.js';
import {
  type ActorFields,
  type ActorState,
  bodyFlicks,
  changeCombat,
  combatOf,
  type Extras,
  ExtrasBase,
  type Origin,
  type WorldState,
} from '../state/state.js';
import { canBlock, hasBlockers } from '../systems/collision.js';
import { hurt, strike } from '../systems/combat.js';
import { setDefenceRaised } from '../systems/defences.js';
import { emitEffect, sendEvent } from '../systems/events.js';
import { holderOf, releaseVictim, throwVictim, victimOf } from '../systems/grabs.js';
import { expireIn, setHealth } from '../systems/health.js';
import { aimHitbox, closeHitbox, openHitbox, setWarningShown } from '../systems/hitboxes.js';
import { gravityOn, setVelocity } from '../systems/motion.js';
import { anchorOf } from '../systems/parts.js';
import { poiseOf } from '../systems/poise.js';
import { directionBetween, middleOfActor } from '../systems/shapes.js';
import { climb, dropThrough } from '../systems/side-view.js';
import { become, fire } from '../systems/spawning.js';
import { addThreat, chosenHero } from '../systems/targets.js';
import { teleportWhole } from '../systems/teleporting.js';
import { retune } from '../systems/tuning.js';
import type { Actor, Blow, HitboxAim, Item, Launch, Perspective, Status, World } from '../types.js';

const INITIAL_FIELDS = initialValues<ActorFields>(ACTOR_FIELDS);
const INITIAL_EXTRAS = initialValues(EXTRA_FIELDS);
const CANNOT_RIDE =
  'it can only ride another creature that carries no one and rides nothing, and only while it carries no one.';

/** The class gets its fields from the table. They are its own properties, so a brain can spread its body as a point. */
export interface WorldActor extends ActorFields {}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: The constructor gives every field of the table its first value.
export class WorldActor implements Actor, LiveGameActor, ActorState {
  spec: KindSpec;
  brain: RunningBrain | undefined;
  extras: Extras | undefined = undefined;
  fromX = 0;
  fromY = 0;
  wasHurt = false;
  blockedSides = 0;
  stopTracing: (() => void) | undefined = undefined;

  constructor(
    readonly world: World & WorldState,
    readonly id: number,
    public tunedKind: TunedKind,
    public origin: Origin,
    randomState: number,
  ) {
    const { spec, stats, program } = tunedKind;
    Object.assign(this, INITIAL_FIELDS);
    this.spec = spec;
    this.rawHealth = stats.health;
    this.expiresIn = stats.lifetime;
    this.brain = program && new RunningBrain(program, this, randomState, this);
  }

  ensureExtras(): Extras {
    this.extras ??= Object.assign(new ExtrasBase(), INITIAL_EXTRAS);
    return this.extras;
  }

  prepareTuning(program: Program, changes: Overrides): () => void {
    const tunedKind = withProgram(this.tunedKind, program, changes);
    return () => retune(this, tunedKind);
  }

  // What it is

  get kind(): string {
    return this.spec.name;
  }

  get tags(): readonly string[] {
    return this.spec.tags;
  }

  get team(): string {
    return this.origin.team;
  }

  get layer(): string {
    return this.spec.layer ?? this.team;
  }

  get projectile(): boolean {
    return this.spec.isProjectile;
  }

  get boss(): boolean {
    return this.spec.boss;
  }

  get stats(): Stats {
    return this.tunedKind.stats;
  }

  get width(): number {
    const { stats } = this.tunedKind;
    return this.extras?.climbing ? stats.climbWidth : stats.width;
  }

  get height(): number {
    return this.tunedKind.stats.height;
  }

  get depth(): number {
    return this.tunedKind.stats.depth;
  }

  get extent(): number {
    const { width, height, depth, hurtWidth, hurtHeight, hurtboxReach } = this.stats;
    const { motion } = this.world;
    const upward = 2 * motion.offsetToMiddle(Math.max(height, hurtHeight));
    return Math.max(width / 2, depth / 2, hurtWidth / 2, upward, motion.offsetToMiddle(height) + hurtboxReach);
  }

  become(kind: string): void {
    become(this, kind);
  }

  remove(): void {
    if (isHero(this)) refuse('argument', this.kind, 'the hero cannot be removed. Set its health to 0 instead.');
    expireIn(this, 0);
  }

  // Its brain and its time

  get states(): readonly string[] {
    return this.brain?.states ?? EMPTY;
  }

  get attack(): string | undefined {
    return this.brain?.attack;
  }

  get telegraph(): string | undefined {
    return this.brain?.telegraph;
  }

  get warning(): string | undefined {
    return this.extras?.combat?.warnings[0]?.name;
  }

  get thinking(): boolean {
    return this.extras?.thinking ?? true;
  }

  set thinking(thinking: boolean) {
    this.ensureExtras().thinking = inArgument.flag(thinking, 'thinking');
  }

  get timeScale(): number {
    return this.rawTimeScale;
  }

  set timeScale(scale: number) {
    this.rawTimeScale = inArgument.number(scale, `${this.kind} › timeScale`, TIME_SCALE_LIMITS);
  }

  beats(seconds: number): number {
    const period = toFlicks(inArgument.number(seconds, 'beats › seconds', { min: 0.001 }));
    const { clock } = this.ensureExtras();
    const endOfTick = clock + bodyFlicks(this, this.world.tickFlicks);
    return Math.floor(endOfTick / period) - Math.floor(clock / period);
  }

  held(control: string): boolean {
    return buttonsOf(this).isHeld(control);
  }

  pressed(control: string): boolean {
    return buttonsOf(this).isPressed(control);
  }

  get pointer(): Point | undefined {
    return buttonsOf(this).pointer;
  }

  // Motion

  get perspective(): Perspective {
    return this.world.motion.perspective;
  }

  get z(): number {
    return this.extras?.z ?? 0;
  }

  get heading(): Point {
    return this.extras?.heading ?? RIGHTWARD;
  }

  get gaze(): Point {
    return this.extras?.gaze ?? this.heading;
  }

  get facing(): Facing {
    return this.rawFacing;
  }

  /** Only the sign counts, so that untyped code can give a difference of positions. */
  set facing(facing: Facing) {
    if (facing !== this.rawFacing && inArgument.number(facing, 'facing') !== 0) this.rawFacing = facing < 0 ? -1 : 1;
  }

  get gravityScale(): number {
    return this.rawGravityScale;
  }

  set gravityScale(scale: number) {
    this.rawGravityScale = inArgument.number(scale, `${this.kind} › gravityScale`, GRAVITY_SCALE_LIMITS);
  }

  get gravity(): number {
    return this.world.motion.hasGravity ? gravityOn(this) : 0;
  }

  get speedFactor(): number {
    const { extras } = this;
    if (this.staggered) return 0;
    if (!extras) return 1;
    // A mount moves for its rider even while its own brain is stopped.
    return extras.thinking || this.rider ? statusSpeedFactor(extras) : 0;
  }

  get lastMoveLength(): number {
    return Math.max(Math.abs(this.x - this.fromX), Math.abs(this.y - this.fromY));
  }

  move(vx: number, vy = this.vy): void {
    if (!isSpeed(vx)) inArgument.number(vx, 'move › vx', SPEED_LIMITS);
    if (!isSpeed(vy)) inArgument.number(vy, 'move › vy', SPEED_LIMITS);
    setVelocity(this, vx, vy);
  }

  lookAt(point?: Point): void {
    const gaze = point && (directionBetween(this, checkedLookAt(point)) ?? this.gaze);
    this.ensureExtras().gaze = gaze;
    if (gaze) this.facing = gaze.x as Facing;
  }

  teleport(x: number, y: number): void {
    teleportWhole(this, x, y);
  }

  dropThrough(): boolean {
    return dropThrough(this);
  }

  get climbing(): boolean {
    return this.extras?.climbing ?? false;
  }

  climb(vy: number, vx = 0): boolean {
    inArgument.number(vy, 'climb › vy', SPEED_LIMITS);
    return climb(this, inArgument.number(vx, 'climb › vx', SPEED_LIMITS), vy);
  }

  // What it senses

  get hero(): WorldActor {
    const { world } = this;
    return (world.heroCount === 1 ? world.hero : chosenHero(this)) as WorldActor;
  }

  addThreat(hero: Actor, amount: number): void {
    const found = this.world.actorList.find(hero?.id);
    if (!found || !isHero(found)) refuse('argument', 'addThreat › hero', "expected one of the world's heroes.");
    addThreat(this, found, inArgument.number(amount, 'addThreat › amount', { min: -1e12, max: 1e12 }));
  }

  get level(): Level {
    return this.world.physics?.levelFor(this) ?? this.world.level;
  }

  floorBelow({ x, y }: Point): number {
    return floorBelow(this.world.level, x, y);
  }

  wallToward(side: Facing): number {
    return wallBeside(this.world.level, this.x, this.y - this.height / 2, side < 0 ? -1 : 1);
  }

  nearest(radius: number, accept?: (other: Actor) => boolean): WorldActor | undefined {
    const isWanted = (other: ActorState): boolean =>
      isOtherAndAlive(other, this) && (accept?.(other as WorldActor) ?? true);
    return this.world.actorList.creatures.byPosition().nearest(this, radius, isWanted) as WorldActor | undefined;
  }

  within(radius: number): WorldActor[] {
    return this.world.actorList.creatures.byPosition().withinWhere(this, radius, isOtherAndAlive) as WorldActor[];
  }

  // The next three are for travelling and steering, which get past whatever is in a body's way.

  get widths(): { standing: number; climbing: number } | undefined {
    const { width, climbWidth } = this.stats;
    return climbWidth < width ? { standing: width, climbing: climbWidth } : undefined;
  }

  get isBlockedOnlyByTiles(): boolean {
    return !hasBlockers(this.world) && !hasSolidPlatforms(this.world.level);
  }

  blockersWithin(range: number): readonly ActorState[] {
    const mover = this.mount ?? this;
    const blockers = this.world.actorList.blockersOf(mover.layer);
    // A crowd is mostly blocked by the hero alone, and then this saves each of its members a search.
    if (blockers.members.length <= 1 && !(blockers.members[0] && isNear(mover, blockers.members[0], range)))
      return EMPTY;
    return blockers.byPosition().withinWhere(mover, range, canBlock);
  }

  // Health

  get health(): number {
    return this.rawHealth;
  }

  set health(health: number) {
    setHealth(this, inArgument.number(health, `${this.kind} › health`));
  }

  get maxHealth(): number {
    return this.tunedKind.stats.health;
  }

  get phase(): number {
    return phaseAt(this.health, this.stats);
  }

  get invulnerable(): boolean {
    return this.invulnerableFor > 0;
  }

  get staggered(): boolean {
    return this.staggeredFor > 0;
  }

  /** A projectile that cannot be hit has no health, and is alive for as long as it flies. */
  isAlive(): boolean {
    return this.expiresIn > 0 && (this.rawHealth > 0 || this.maxHealth === 0);
  }

  hurt({ attack, by, ...load }: Blow): boolean {
    inArgument.number(load.damage, 'hurt › damage');
    inArgument.text(attack, 'hurt › attack');
    return hurt(this, attack, checkedLoad(load, inArgument, 'hurt'), by && this.world.actorList.find(by.id));
  }

  // Attacks

  openHitbox(name: string): void {
    if (isControlledByBrain(this, name)) openHitbox(this, name);
  }

  closeHitbox(name: string): void {
    if (isControlledByBrain(this, name)) closeHitbox(this, name);
  }

  strike(hitbox: string): void {
    if (isControlledByBrain(this, hitbox)) strike(this, hitbox);
  }

  aimHitbox(name: string, aim: HitboxAim = {}): void {
    checkHitboxName(this, name);
    inArgument.record(aim, 'aimHitbox', ['at', 'toward']);
    const at = aim.at && checkedPoint(aim.at, inArgument, 'aimHitbox › at');
    const toward = aim.toward && checkedPoint(aim.toward, inArgument, 'aimHitbox › toward');
    aimHitbox(this, name, at, aim.toward instanceof WorldActor ? middleOfActor(aim.toward) : toward);
  }

  showWarning(hitbox: string): void {
    if (!isControlledByBrain(this, hitbox))
      refuse('argument', this.kind, `its clips draw the hitbox "${hitbox}", so that has no shape to show beforehand.`);
    setWarningShown(this, hitbox, true);
  }

  hideWarning(hitbox: string): void {
    checkHitboxName(this, hitbox);
    setWarningShown(this, hitbox, false);
  }

  fire(kind: string, shot: Launch = {}): WorldActor {
    return fire(this, kind, shot) as WorldActor;
  }

  firePattern(name: string, options?: PatternOptions): void {
    firePattern(this, name, options);
  }

  stopPattern(name: string): void {
    stopPattern(this, name);
  }

  clearBullets(): void {
    clearBullets(this);
  }

  get summoner(): WorldActor | undefined {
    return this.world.actorList.find(this.origin.shooter) as WorldActor | undefined;
  }

  shotsOut(kind: string): number {
    const { setup, actorList } = this.world;
    const { spec } = setup.tunedKind(kind, this.spec);
    let count = 0;
    for (const each of actorList.firedBy(this.id)) if (each.spec === spec && each.isAlive()) count++;
    return count;
  }

  // Defences, poise and grabs

  raiseDefence(name: string): void {
    setDefenceRaised(this, checkedDefenceName(this, name), true);
  }

  lowerDefence(name: string): void {
    setDefenceRaised(this, checkedDefenceName(this, name), false);
  }

  get poise(): number {
    return poiseOf(this);
  }

  get holding(): WorldActor | undefined {
    return victimOf(this) as WorldActor | undefined;
  }

  get heldBy(): WorldActor | undefined {
    return holderOf(this) as WorldActor | undefined;
  }

  throwVictim(): void {
    throwVictim(this);
  }

  releaseVictim(): void {
    releaseVictim(this);
  }

  // Parts

  part(name: string): WorldActor | undefined {
    inArgument.known(name, this.kind, 'part', Object.keys(this.spec.parts));
    return partsOf(this).find((part) => combatOf(part).partName === name) as WorldActor | undefined;
  }

  command(part: string, event: string, payload?: unknown): void {
    const found = this.part(part);
    inArgument.text(event, 'command › event');
    if (found?.isAlive()) sendEvent(found, event, payload);
  }

  get owner(): WorldActor | undefined {
    return ownerOf(this) as WorldActor | undefined;
  }

  get anchor(): Point {
    return anchorOf(this) ?? { x: this.x, y: this.y };
  }

  get attached(): boolean {
    return this.owner !== undefined && !combatOf(this).detached;
  }

  set attached(isAttached: boolean) {
    if (combatOf(this).partName === null) refuse('argument', this.kind, 'only a part can be attached or detached.');
    changeCombat(this, { detached: !inArgument.flag(isAttached, `${this.kind} › attached`) });
  }

  // Statuses

  afflict(status: Status): void {
    afflict(this, checkedStatus(status, inArgument, 'afflict › status'));
  }

  cure(status: string): void {
    cure(this, ({ name }) => name === status);
  }

  has(status: string): boolean {
    return findStatus(this, status) !== undefined;
  }

  timeWith(status: string): number {
    return secondsWithStatus(this, status);
  }

  // Gear

  get gear(): Readonly<Record<string, Item>> {
    return gearOf(this);
  }

  equip(item: Item, slot = item?.slot): Item | undefined {
    const checked = checkedItem(item, inArgument, 'equip › item');
    return setGear(this, inArgument.name(slot, 'equip › slot'), checked);
  }

  unequip(slot: string): Item | undefined {
    return setGear(this, slot, undefined);
  }

  wearOut(slot: string, amount: number): void {
    wearOut(this, slot, inArgument.number(amount, 'wearOut › amount', { min: 0 }));
  }

  damageAfterArmour(damage: number): number {
    return damageAfterArmour(this, damage);
  }

  // Riding

  get mount(): WorldActor | undefined {
    return mountOf(this) as WorldActor | undefined;
  }

  get rider(): WorldActor | undefined {
    return riderOf(this) as WorldActor | undefined;
  }

  ride(mount?: Actor): void {
    const other = mount && this.world.actorList.find(mount.id);
    if (mount && !(other && canRide(this, other))) refuse('argument', this.kind, CANNOT_RIDE);
    ride(this, other);
  }

  // Patrol routes

  get route(): PatrolRoute | undefined {
    return this.extras?.route;
  }

  get waypoint(): Point | undefined {
    return waypointOf(this);
  }

  passWaypoint(): void {
    passWaypoint(this);
  }

  // Allies

  tokensOut(name: string): number {
    return countTokensOut(this, name);
  }

  takeToken(name: string): void {
    setTokenHeld(this, inArgument.text(name, 'token'), true);
  }

  returnToken(name: string): void {
    setTokenHeld(this, inArgument.text(name, 'token'), false);
  }

  alertAllies(about: Point, earshot: number): void {
    inArgument.number(earshot, 'alertAllies › earshot', { min: 0 });
    alertAllies(this, checkedPoint(about, inArgument, 'alertAllies › point'), earshot);
  }

  // Sights and sounds

  effect(name: string): void {
    emitEffect(this.world, 'visual', name, this);
  }

  sound(name: string, { carries, pitch, volume }: SoundOptions = {}): void {
    const tone = pitch === undefined && volume === undefined ? undefined : { pitch, volume };
    emitEffect(this.world, 'sound', inArgument.text(name, 'sound'), this, tone);
    if (carries !== undefined) makeNoise(this, name, inArgument.number(carries, 'sound › carries', { min: 0 }));
  }

  startLoop(sound: string): void {
    if (!this.loops.includes(inArgument.text(sound, 'startLoop'))) this.loops = [...this.loops, sound];
  }

  stopLoop(sound: string): void {
    this.loops = this.loops.filter((each) => each !== sound);
  }
}

function checkHitboxName({ kind, stats }: ActorState, hitbox: string): void {
  if (!getOwn(stats.hitboxes, hitbox))
    refuse('argument', kind, unknownName('hitbox', hitbox, Object.keys(stats.hitboxes)));
}

/** Checks a hitbox's name. It returns false for a hitbox of the kind's clips, which only those clips open and close. */
function isControlledByBrain(actor: ActorState, hitbox: string): boolean {
  checkHitboxName(actor, hitbox);
  return !actor.spec.clipHitboxes.has(hitbox);
}

function checkedDefenceName({ kind, stats }: ActorState, name: string): string {
  const names = stats.defences.map((defence) => defence.name);
  inArgument.known(name, kind, 'defence', names);
  return name;
}

/** A hero has his own buttons, which his parts and whatever he has fired share. Any other actor reads the first hero's. */
function buttonsOf(actor: ActorState): Buttons {
  // A hero reads several buttons on every tick, and this much is small enough for V8 to inline.
  return actor.world.heroCount === 1 ? actor.world.buttons : buttonsAmongHeroes(actor);
}

function buttonsAmongHeroes(actor: ActorState): Buttons {
  const { buttons } = actor.world;
  let user = actor;
  while (!isHero(user) && user.origin.shooter < user.id) {
    const shooter = actor.world.actor(user.origin.shooter);
    if (!shooter) break;
    user = shooter;
  }
  return buttons.others[user.id - 2] ?? buttons;
}

/** A quick test that comes before the full check, because nearly every brain calls `move` on every tick. */
function isSpeed(value: number): boolean {
  return typeof value === 'number' && Math.abs(value) <= SPEED_LIMITS.max;
}

function isOtherAndAlive(other: ActorState, actor: ActorState): boolean {
  return other !== actor && other.isAlive();
}

function checkedLookAt({ x, y }: Point): Point {
  return { x: inArgument.number(x, 'lookAt › x'), y: inArgument.number(y, 'lookAt › y') };
}
