// A world's list of actors, and the cached queries that keep a crowd from testing every actor against every other.
import { GridIndex } from '../../body/internal.js';
import type { Point } from '../../level/index.js';
import type { KindSpec } from '../definitions/kind.js';
import type { Setup } from '../definitions/scene.js';

/** What the list needs to know of an actor. */
export interface ListedActor extends Point {
  readonly id: number;
  readonly spec: KindSpec;
  readonly team: string;
  readonly origin: { readonly shooter: number };
  /** Its collision layer. */
  readonly layer: string;
  readonly maxHealth: number;
  readonly expiresIn: number;
  /** How far its body or its hurtbox reaches from its position, along either axis. */
  readonly extent: number;
  /** How far it went on its last move, along the axis on which it went farther. */
  readonly lastMoveLength: number;
  readonly world: { readonly setup: Setup };
}

/** The side of a cell of the spatial index, in tiles. A few bodies fill one cell. */
const CELL_SIZE = 1;
/** Up to this many actors are quicker to go through one by one than to sort into cells. */
const MAX_UNINDEXED = 12;
/** A search goes this much farther, to allow for rounding and for the nudge of a drop through a platform. */
const MARGIN = 0.01;
const NO_ACTORS: readonly never[] = [];

/** The actors that meet a condition, in order of id. Each result is worked out when it is first asked for. */
export class ActorQuery<Actor extends ListedActor> {
  private cachedMembers: Actor[] | undefined = undefined;
  private index: GridIndex<Actor> | undefined = undefined;
  private isIndexFilled = false;
  private maxExtent: number | undefined = undefined;
  private cachedMaxMove: number | undefined = undefined;

  constructor(
    private readonly list: { readonly actors: readonly Actor[]; readonly drift: number },
    private readonly isMember: (actor: Actor) => boolean,
  ) {}

  get members(): readonly Actor[] {
    this.cachedMembers ??= this.list.actors.filter(this.isMember);
    return this.cachedMembers;
  }

  /** Whether there are enough members to make a search by position worthwhile. */
  get isCrowd(): boolean {
    return this.members.length > MAX_UNINDEXED;
  }

  /** The farthest that any member went on its last move. It is true only while hits are being found. */
  get maxMoveLength(): number {
    this.cachedMaxMove ??= this.members.reduce((max, actor) => Math.max(max, actor.lastMoveLength), 0);
    return this.cachedMaxMove;
  }

  invalidateMembers(): void {
    this.cachedMembers = undefined;
    this.maxExtent = undefined;
    this.invalidatePositions();
  }

  invalidatePositions(): void {
    this.isIndexFilled = false;
    this.cachedMaxMove = undefined;
  }

  /** Takes in one actor that is new, has been put somewhere else, or has another kind. The others are not looked at. */
  update(actor: Actor): void {
    const members = this.cachedMembers;
    if (!members) return;
    const at = indexOfId(members, actor.id);
    const isMember = this.isMember(actor);
    if (isMember && at === members.length) members.push(actor);
    else if (isMember !== (members[at] === actor)) this.invalidateMembers();
    if (!isMember) return;
    if (this.maxExtent !== undefined) this.maxExtent = Math.max(this.maxExtent, actor.extent);
    if (this.isIndexFilled) this.index?.update(at);
  }

  /** An index of where the members are. It does not follow the moves of a tick until positions are invalidated. */
  byPosition(): GridIndex<Actor> {
    this.index ??= new GridIndex(CELL_SIZE);
    if (!this.isIndexFilled) this.index.fill(this.members);
    this.isIndexFilled = true;
    return this.index;
  }

  /** Every member whose body or hurtbox may be within `reach` of a point along both axes, and if asked in order of id. */
  around(point: Point, reach: number, isInOrder = false): Actor[] {
    this.maxExtent ??= this.members.reduce((max, actor) => Math.max(max, actor.extent), 0);
    return this.byPosition().around(point, (reach + this.maxExtent + this.list.drift + MARGIN) * Math.SQRT2, isInOrder);
  }
}

/** There are few teams and layers, so a list of these is quicker to search than a map. */
interface NamedQuery<Actor extends ListedActor> {
  readonly name: string | undefined;
  readonly query: ActorQuery<Actor>;
}

export class ActorList<Actor extends ListedActor> {
  /** In order of id. */
  actors: Actor[] = [];
  nextId = 1;
  /** The farthest that an actor which can be hit has moved along an axis since positions were invalidated. */
  drift = 0;
  mayHaveExpired = false;
  /** This goes up whenever any number of actors may have died or come back to life, as in a rewind. */
  livesRevision = 0;
  /** The single actors that may have died or come back to life since `livesRevision` last went up. */
  readonly changedLives: Actor[] = [];
  private shotsByShooter: Map<number, Actor[]> | undefined = undefined;
  private readonly queries: ActorQuery<Actor>[] = [];
  readonly withStepRule: ActorQuery<Actor> = this.addQuery(({ spec }) => spec.rules.step !== undefined);
  readonly creatures: ActorQuery<Actor> = this.addQuery(({ spec }) => !spec.isProjectile);
  private readonly targetsByTeam: NamedQuery<Actor>[] = [];
  private readonly blockersByLayer: NamedQuery<Actor>[] = [];

  add(actor: Actor): void {
    this.actors.push(actor);
    this.mayHaveExpired ||= actor.expiresIn === 0;
    if (this.shotsByShooter) addShot(this.shotsByShooter, actor);
    this.update(actor);
  }

  replaceAll(actors: Actor[]): void {
    this.actors = actors;
    this.shotsByShooter = undefined;
    this.invalidateMembers();
  }

  /** Call this when one actor has been put somewhere else. */
  update(actor: Actor): void {
    if (this.find(actor.id) === actor) for (const query of this.queries) query.update(actor);
  }

  /** Call this when one actor has changed its kind or its tuning. */
  updateKind(actor: Actor): void {
    this.changedLives.push(actor);
    this.update(actor);
  }

  /** Call this when the kinds, teams or sizes of any actors may have changed. */
  invalidateMembers(): void {
    this.invalidateLives();
    for (const query of this.queries) query.invalidateMembers();
  }

  /** Call this when actors have moved. */
  invalidatePositions(): void {
    this.drift = 0;
    this.invalidateLives();
    for (const query of this.queries) query.invalidatePositions();
  }

  find(id: number): Actor | undefined {
    const actor = this.actors[indexOfId(this.actors, id)];
    return actor?.id === id ? actor : undefined;
  }

  /** The projectiles and creatures that an actor has fired, and that are still in the list. */
  firedBy(id: number): readonly Actor[] {
    if (!this.shotsByShooter) {
      this.shotsByShooter = new Map();
      for (const actor of this.actors) addShot(this.shotsByShooter, actor);
    }
    return this.shotsByShooter.get(id) ?? NO_ACTORS;
  }

  /** The actors that a team can hit. With no team, it is every actor that has health. */
  targetsOf(team: string | undefined): ActorQuery<Actor> {
    for (const known of this.targetsByTeam) if (known.name === team) return known.query;
    return this.addTargetsOf(team);
  }

  /** The creatures that block the actors of a collision layer. */
  blockersOf(layer: string): ActorQuery<Actor> {
    for (const known of this.blockersByLayer) if (known.name === layer) return known.query;
    return this.addBlockersOf(layer);
  }

  // The next two are apart from their callers, which run on every tick and so must hold no closure.

  private addTargetsOf(team: string | undefined): ActorQuery<Actor> {
    const query = this.addQuery((actor) => actor.team !== team && actor.maxHealth > 0);
    this.targetsByTeam.push({ name: team, query });
    return query;
  }

  private addBlockersOf(blocked: string): ActorQuery<Actor> {
    const query = this.addQuery(
      ({ spec, layer, world }) => !spec.isProjectile && (world.setup.blockers.get(blocked)?.includes(layer) ?? false),
    );
    this.blockersByLayer.push({ name: blocked, query });
    return query;
  }

  private invalidateLives(): void {
    this.livesRevision++;
    if (this.changedLives.length > 0) this.changedLives.length = 0;
  }

  private addQuery(isMember: (actor: Actor) => boolean): ActorQuery<Actor> {
    const query = new ActorQuery<Actor>(this, isMember);
    this.queries.push(query);
    return query;
  }
}

/** In a list that is in order of id, finds where an id is, or where it would go. */
function indexOfId(actors: readonly ListedActor[], id: number): number {
  let low = 0;
  for (let high = actors.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (actors[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

function addShot<Actor extends ListedActor>(shotsByShooter: Map<number, Actor[]>, actor: Actor): void {
  const { shooter } = actor.origin;
  if (shooter !== 0) shotsByShooter.get(shooter)?.push(actor) ?? shotsByShooter.set(shooter, [actor]);
}
