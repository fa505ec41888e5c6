// A frame is all that foekit sees of a user's game at one tick: its actors, in tiles, and its outcome.
import type { RunningBrain } from '../../brain/internal.js';
import { type ErrorKind, Expect, Hasher, refuse, show } from '../../core/index.js';
import type { ActorKey, ActorReport, GameInstance } from '../config.js';
import type { Outcome } from '../game.js';
import type { LiveGameActor } from '../tools.js';

export interface FrameActor extends LiveGameActor {
  /** The id that the game gave the actor. */
  readonly key: ActorKey;
}

export interface GameFrame {
  readonly actors: readonly FrameActor[];
  /** The hero. If the game has stopped listing the hero, this is the hero as last seen. */
  readonly hero: FrameActor;
  readonly outcome: Outcome | undefined;
  /** Whether a foe has appeared yet. A fight cannot be won before that. */
  readonly hasHadFoe: boolean;
  /** The id to give the next actor whose own id is not an unused whole number. */
  readonly nextId: number;
}

export interface GameUnits {
  readonly name: string;
  readonly unit: number;
  readonly ticksPerSecond: number;
}

const MAX_ACTORS = 50_000;
const NO_STATES: readonly string[] = Object.freeze([]);
const BOX_FIELDS = ['x', 'y', 'width', 'height'] as const;
/**
 * The fields that two runs of a fight must agree on. Ids are left out, because games often take them from a global
 * counter.
 */
const COMPARED = ['kind', 'team', 'health', 'attack', 'telegraph', 'states', ...BOX_FIELDS] as const;

export function isFoe({ team, projectile, health }: LiveGameActor): boolean {
  return team === 'foe' && !projectile && health > 0;
}

/** Checks the actors that a game has `listed`, and asks it for its outcome. `previous` is the frame before, or undefined at the start. */
export function readFrame(
  instance: GameInstance,
  listed: unknown,
  previous: GameFrame | undefined,
  units: GameUnits,
  tick: number,
): GameFrame {
  // An error at the start is a mistake in the definition. A later error is a failure of the game's code in one fight.
  const kind: ErrorKind = previous ? 'hook' : 'definition';
  const place = `${units.name}${previous ? ` › tick ${tick}` : ''} › actors`;
  const reports = new Expect(kind).list(listed, place, MAX_ACTORS) as readonly ActorReport[];
  const ids = new IdMatcher(reports, previous, (problem) => refuse(kind, place, problem));
  const actors = reports.map((report, i) => {
    const problem = problemWith(report);
    if (problem) refuse(kind, `${place}[${i}]${typeof report?.kind === 'string' ? ` (${report.kind})` : ''}`, problem);
    const before = ids.before(report.id, i);
    return actorOf(report, before?.id ?? ids.newId(report.id), before, units);
  });
  for (const [i, actor] of actors.entries())
    if (actor.projectile && !actor.attack)
      actors[i] = { ...actor, attack: ids.before(actor.key, i)?.attack ?? attackOfShooter(actor, actors, previous) };

  const hero = heroIn(actors, previous);
  const lastHero = hero ?? previous?.hero;
  if (!lastHero) return refuse(kind, place, noHero(actors));
  const hasFoe = actors.some(isFoe);
  const hasHadFoe = hasFoe || (previous?.hasHadFoe ?? false);
  let outcome = previous?.outcome;
  if (!outcome && instance.outcome) outcome = checkedOutcome(instance.outcome(), kind, units.name);
  else if (!outcome) {
    if (!hero && !hasFoe) refuse(kind, place, EVERYONE_LEFT);
    if (hasHadFoe && !hasFoe) outcome = 'won';
    else if (!hero || hero.health === 0) outcome = 'lost';
  }
  const finalHero = !hero && outcome === 'lost' ? { ...lastHero, health: 0 } : lastHero;
  return { actors, hero: finalHero, outcome, hasHadFoe, nextId: ids.next };
}

/** Updates a frame with the ids and brains that the actors have after a rewind, which may have recreated the actors. */
export function withKeysOf(listed: unknown, frame: GameFrame): GameFrame {
  const reports: readonly Partial<ActorReport>[] = Array.isArray(listed) ? listed : [];
  const actors = frame.actors.map((actor, i) => {
    const [key, brain] = [reports[i]?.id ?? actor.key, (reports[i]?.brain || undefined) as RunningBrain | undefined];
    return key === actor.key && brain === actor.brain ? actor : { ...actor, key, brain };
  });
  return { ...frame, actors, hero: actors[frame.actors.indexOf(frame.hero)] ?? frame.hero };
}

const EVERYONE_LEFT =
  'the hero and every foe have left the list, so the fight could have been either won or lost. ' +
  'Keep listing them when they die, or give the game an "outcome".';

function noHero(actors: readonly FrameActor[]): string {
  const teams = [...new Set(actors.map(({ team }) => show(team)))].slice(0, 8);
  const found = teams.length > 0 ? `The teams in the list are ${teams.join(', ')}` : 'The list is empty';
  return `there is no hero. ${found}. List the player with team: "hero", from the moment that "start" returns.`;
}

function checkedOutcome(outcome: unknown, kind: ErrorKind, game: string): Outcome | undefined {
  if (outcome === 'won' || outcome === 'lost') return outcome;
  if (outcome === undefined || outcome === null) return undefined;
  return refuse(kind, game, `outcome returned ${show(outcome)}. Return "won", "lost" or undefined.`);
}

function problemWith(report: ActorReport): string | undefined {
  if (typeof report !== 'object' || report === null) return `it is ${show(report)}. List only the actors that exist.`;
  const { id, kind, team, health, maxHealth, attack, telegraph, state, brain } = report;
  if (id === undefined || id === null || Number.isNaN(id))
    return `its id is ${show(id)}. Give a number, a text, or the actor's own object.`;
  if (typeof kind !== 'string') return `its kind is ${show(kind)}. Give a name, such as "slime".`;
  if (typeof team !== 'string') return `its team is ${show(team)}. Give "hero", "foe" or another name.`;
  for (const field of BOX_FIELDS) if (!Number.isFinite(report[field])) return notANumber(field, report[field]);
  if (!Number.isFinite(health) && !(health === undefined && report.projectile)) return notANumber('health', health);
  if (maxHealth !== undefined && !Number.isFinite(maxHealth)) return notANumber('maxHealth', maxHealth);
  if (attack && typeof attack !== 'string') return notAName('attack', attack);
  if (telegraph && typeof telegraph !== 'string') return notAName('telegraph', telegraph);
  if (state && typeof state !== 'string') return notAName('state', state);
  if (brain && !('program' in Object(brain)))
    return `its brain is ${show(brain)}. Give what a foekit definition's spawn() returns, or leave it out.`;
  return undefined;
}

function notANumber(field: string, value: unknown): string {
  const fix = Number.isNaN(value)
    ? 'Look for a division by zero, or for a sum with a value that is undefined.'
    : 'Give a finite number.';
  return `its ${field} is ${show(value)}. ${fix}`;
}

function notAName(field: string, value: unknown): string {
  return `its ${field} is ${show(value)}. Give a name, such as "slam", or undefined.`;
}

function actorOf(report: ActorReport, id: number, before: FrameActor | undefined, units: GameUnits): FrameActor {
  const { unit, ticksPerSecond } = units;
  const brain = (report.brain || undefined) as RunningBrain | undefined;
  const [x, y] = [report.x / unit, report.y / unit];
  const health = Math.max(report.health ?? 1, 0);
  const attack = report.attack || brain?.attack;
  const telegraph = report.telegraph || brain?.telegraph;
  const state = report.state || (!report.projectile && (attack ?? (telegraph && `${telegraph} wind-up`)));
  const vy = before ? (y - before.y) * ticksPerSecond : 0;
  return {
    id,
    key: report.id,
    kind: report.kind,
    team: report.team,
    x,
    y,
    vx: before ? (x - before.x) * ticksPerSecond : 0,
    vy,
    width: report.width / unit,
    height: report.height / unit,
    health,
    maxHealth: report.maxHealth ?? Math.max(health, before?.maxHealth ?? 0),
    projectile: Boolean(report.projectile),
    boss: Boolean(report.boss),
    onFloor: vy === 0 && (before?.vy ?? 0) >= 0,
    attack,
    telegraph,
    states: brain?.states ?? (state ? [state] : NO_STATES),
    brain,
  };
}

/**
 * Finds the hero: the same actor as before, or else an actor of the same kind, as when the game respawns the player.
 */
function heroIn(actors: readonly FrameActor[], previous: GameFrame | undefined): FrameActor | undefined {
  const last = previous?.hero;
  return (
    actors.find(({ key }) => key === last?.key) ??
    actors.find(({ team, projectile, kind }) => team === 'hero' && !projectile && kind === (last?.kind ?? kind))
  );
}

/**
 * Names the attack of a new projectile that reports none. It is the attack of the nearest attacker in the projectile's
 * team. The projectile's own kind is used if there is no attacker, or if the projectile comes straight out of another
 * creature, such as a turret.
 */
function attackOfShooter(shot: FrameActor, actors: readonly FrameActor[], previous: GameFrame | undefined): string {
  const shooters = [...actors, ...(previous?.actors ?? [])].filter(
    ({ team, projectile, attack, telegraph }) => team === shot.team && !projectile && (attack ?? telegraph),
  );
  const sources = actors.filter((each) => each.team === shot.team && !each.projectile && gapBetween(shot, each) === 0);
  const candidates = shooters.filter(({ id }) => sources.length === 0 || sources.some((source) => source.id === id));
  const shooter = nearestTo(shot, candidates);
  return shooter?.attack ?? shooter?.telegraph ?? shot.kind;
}

/** The distance between the edges of two bodies, which is 0 if they touch. It is rough, as it ignores where y is measured. */
export function gapBetween(a: LiveGameActor, b: LiveGameActor): number {
  return Math.max(Math.abs(a.x - b.x) - (a.width + b.width) / 2, Math.abs(a.y - b.y) - Math.max(a.height, b.height), 0);
}

export function nearestTo(actor: FrameActor, others: readonly FrameActor[]): FrameActor | undefined {
  let nearest: FrameActor | undefined;
  for (const other of others) if (!nearest || gapBetween(actor, other) < gapBetween(actor, nearest)) nearest = other;
  return nearest;
}

/** Finds each reported actor in the frame before, and gives a number to each new one. */
class IdMatcher {
  next: number;
  /**
   * The previous actors by key. It is not built when the list has the same actors in the same order, as on most ticks.
   */
  private readonly byKey: ReadonlyMap<ActorKey, FrameActor> | undefined;
  private readonly taken = new Set<number>();

  constructor(
    reports: readonly ActorReport[],
    private readonly previous: GameFrame | undefined,
    fail: (problem: string) => never,
  ) {
    const earlier = previous?.actors ?? [];
    this.next = previous?.nextId ?? 1;
    if (reports.length === earlier.length && earlier.every(({ key }, i) => key === reports[i]?.id)) return;
    this.byKey = new Map(earlier.map((actor) => [actor.key, actor]));
    for (const { id } of earlier) this.taken.add(id);
    const kinds = new Map<ActorKey, string>();
    for (const report of reports) {
      if (report?.id === undefined) continue;
      if (kinds.has(report.id))
        fail(`a ${kinds.get(report.id)} and a ${report.kind} both have the id ${show(report.id)}. Give each its own.`);
      kinds.set(report.id, report.kind);
    }
  }

  before(key: ActorKey, index: number): FrameActor | undefined {
    return this.byKey ? this.byKey.get(key) : this.previous?.actors[index];
  }

  newId(key: ActorKey): number {
    const { taken } = this;
    let id = key as number;
    while (!Number.isSafeInteger(id) || taken.has(id)) id = this.next++;
    taken.add(id);
    return id;
  }
}

/** Adds to a hash everything that two runs must agree on. */
export function hashFrame({ actors, outcome }: GameFrame, hasher: Hasher = new Hasher()): Hasher {
  for (const { kind, team, health, attack, telegraph, states, x, y, width, height } of actors)
    hasher.add(kind).add(team).add(health).add(attack).add(telegraph).add(states).add(x).add(y).add(width).add(height);
  return hasher.add(outcome);
}

type ComparedActor = Partial<Pick<FrameActor, 'id' | (typeof COMPARED)[number]>>;

/** The parts of a frame that are compared, which is also how a replay stores one. */
export interface ComparedFrame {
  readonly actors: readonly ComparedActor[];
  readonly outcome?: Outcome;
}

/** `kind` is the kind of the actor that differs, if an actor does. */
type FrameDifference = { readonly kind?: string; readonly text: string };

export function comparedPartOf(actor: ComparedActor): ComparedActor {
  return Object.fromEntries(COMPARED.flatMap((field) => (actor[field] === undefined ? [] : [[field, actor[field]]])));
}

/** Names the first field in which a frame is not as it was expected to be, such as `boss 2 › x is 20.5, but was 21`. */
export function firstDifference(expected: ComparedFrame, found: ComparedFrame): FrameDifference | undefined {
  const describe = (value: unknown): string => {
    const text = Array.isArray(value) ? value.join('/') || undefined : value;
    return text === undefined ? 'nothing' : show(text);
  };
  for (const [i, actor] of found.actors.entries()) {
    const { kind, id } = actor;
    const was = expected.actors[i];
    if (!was) return { kind, text: `there is a ${kind} that was not there before` };
    for (const field of COMPARED) {
      if (actor[field] === was[field]) continue;
      const [now, then] = [describe(actor[field]), describe(was[field])];
      if (now !== then) return { kind, text: `${kind} ${id} › ${field} is ${now}, but was ${then}` };
    }
  }
  const missing = expected.actors[found.actors.length];
  if (missing) return { kind: missing.kind, text: `a ${missing.kind} that was there before is missing` };
  if (expected.outcome === found.outcome) return undefined;
  return { text: `the outcome is ${describe(found.outcome)}, but was ${describe(expected.outcome)}` };
}
