// Works out what happened in a tick of a user's game, by comparing the frames before and after it.
import { Expect, refuse, show } from '../../core/index.js';
import type { HitReport } from '../config.js';
import type { Effect, GameTraceEntry, TraceDetail } from '../game.js';
import { type FrameActor, type GameFrame, gapBetween, nearestTo } from './frame.js';

interface HitCause {
  readonly attacker: FrameActor | undefined;
  readonly attack: string;
}

export interface FrameHit extends HitCause {
  readonly victim: FrameActor;
  readonly damage: number;
}

/** What a hit is called when it comes from touching an enemy that is making no attack. */
export const CONTACT_ATTACK = 'contact';
/** What a hit or a death is called when nothing can be blamed for it. */
export const UNKNOWN_CAUSE = '(other)';
/** Bodies that are this many tiles apart count as touching. They may have bounced apart since they did. */
const TOUCH_DISTANCE = 0.5;
/** An attack from within this many tiles is a likelier cause of a hit than a body that touches the victim. */
const ATTACK_DISTANCE = 3;

const inReport = new Expect('hook');

/** Lists the hits that the game reported, and adds a hit for each loss of health that the game did not report. */
export function hitsBetween(
  before: GameFrame,
  after: GameFrame,
  reported: readonly HitReport[] | undefined,
  game: { readonly name: string; readonly ticksPerSecond: number },
): FrameHit[] {
  const hits = reported === undefined ? [] : reportedHits(before, after, reported, `${game.name} › hits`);
  for (const [was, now] of pairActors(before, after)) {
    if (now.projectile || now.health >= was.health || hits.some(({ victim }) => victim.id === now.id)) continue;
    hits.push({ victim: now, damage: was.health - now.health, ...findCause(now, before, after, game.ticksPerSecond) });
  }
  return hits;
}

/**
 * Pairs each actor's state before the tick with its state after. A creature that has left the list counts as having
 * lost all its health. The exception is when the hero has left too without winning, which means that the game has
 * cleared its level.
 */
function pairActors(before: GameFrame, after: GameFrame): [was: FrameActor, now: FrameActor][] {
  let byId: Map<number, FrameActor> | undefined;
  return before.actors.map((was, i) => {
    if (was === before.hero) return [was, after.hero];
    if (was.projectile) return [was, was];
    if (after.actors[i]?.id === was.id) return [was, after.actors[i]];
    byId ??= new Map(after.actors.map((actor) => [actor.id, actor]));
    const isCleared = !byId.has(after.hero.id) && after.outcome !== 'won';
    return [was, byId.get(was.id) ?? (isCleared ? was : { ...was, health: 0 })];
  });
}

function reportedHits(before: GameFrame, after: GameFrame, reported: readonly HitReport[], place: string): FrameHit[] {
  const find = (key: unknown): FrameActor | undefined =>
    [...after.actors, ...before.actors].find((actor) => actor.key === key);
  return inReport.list(reported, place).map((item, i) => {
    const report = inReport.record(item, `${place}[${i}]`) as unknown as HitReport;
    const victim =
      (report.victim === undefined ? after.hero : find(report.victim)) ??
      refuse('hook', `${place}[${i}]`, `its victim, ${show(report.victim)}, is not the id of any actor.`);
    const lost = (before.actors.find(({ id }) => id === victim.id)?.health ?? victim.health) - victim.health;
    return {
      victim,
      attacker: find(report.attacker),
      attack: inReport.text(report.attack, `${place}[${i}].attack`),
      damage: inReport.number(report.damage ?? Math.max(lost, 0), `${place}[${i}].damage`),
    };
  });
}

/**
 * Guesses what caused a loss of health. In order, it looks for a projectile that has reached the victim, an attack that
 * is near or has just struck, a body that touches the victim, and any other attack under way.
 */
function findCause(victim: FrameActor, before: GameFrame, after: GameFrame, ticksPerSecond: number): HitCause {
  // A projectile often vanishes, and an attack often ends, on the tick that it hits.
  const hostile = [...after.actors, ...before.actors].filter(({ team }) => team !== victim.team);
  const touches = (actor: FrameActor): boolean =>
    gapBetween(victim, actor) <= TOUCH_DISTANCE + (Math.abs(actor.vx) + Math.abs(actor.vy)) / ticksPerSecond;
  const nearest = (fits: (actor: FrameActor) => unknown): FrameActor | undefined =>
    nearestTo(victim, hostile.filter(fits));
  const isPresent = (actor: FrameActor): boolean => after.actors.some(({ id }) => id === actor.id);
  const isAttacking = ({ projectile, attack }: FrameActor): boolean => !projectile && attack !== undefined;
  const hasJustStruck = ({ id, projectile }: FrameActor): boolean => {
    const [was, now] = [before, after].map(({ actors }) => actors.find((actor) => actor.id === id));
    const hasEndedWindUp = was?.telegraph !== undefined && now?.telegraph !== was.telegraph;
    return !projectile && (hasEndedWindUp || (now?.attack !== undefined && now.attack !== was?.attack));
  };
  const nameOf = (actor: FrameActor): string | undefined => actor.attack ?? actor.telegraph;

  const likely =
    nearest((actor) => actor.projectile && touches(actor) && !isPresent(actor)) ??
    nearest((actor) => actor.projectile && gapBetween(victim, actor) === 0) ??
    nearest((actor) => isAttacking(actor) && gapBetween(victim, actor) <= ATTACK_DISTANCE) ??
    nearest((actor) => actor.projectile && touches(actor)) ??
    nearest((actor) => nameOf(actor) && hasJustStruck(actor));
  const body = nearest((actor) => !actor.projectile && actor.health > 0 && touches(actor));
  if (!likely && body && victim.team === 'hero') return { attacker: body, attack: CONTACT_ATTACK };
  const attacker = likely ?? nearest(isAttacking);
  if (attacker) return { attacker, attack: nameOf(attacker) as string };
  // A projectile that bursts can hurt from further away than its body reaches.
  const burst = nearest((actor) => actor.projectile && !isPresent(actor));
  return { attacker: burst, attack: burst?.attack ?? UNKNOWN_CAUSE };
}

export function effectsOf(hits: readonly FrameHit[]): Effect[] {
  const effects: Effect[] = [];
  const dead = new Set<number>();
  for (const { victim, attacker, attack } of hits) {
    const { id: actor, x, y } = victim;
    const facing = attacker && attacker.x > x ? -1 : 1;
    effects.push({ type: 'hit', name: attack, actor, x, y, facing });
    if (victim.health > 0 || dead.has(actor)) continue;
    dead.add(actor);
    effects.push({ type: 'death', name: victim.kind, actor, x, y, facing });
  }
  return effects;
}

/** What a brain did during a tick, and the id of its actor. */
export type BrainEvent = readonly [id: number, detail: TraceDetail];

/** Makes the trace entries of one tick. Without a frame `before`, it makes the entries for the start of the fight. */
export function traceOf(
  tick: number,
  before: GameFrame | undefined,
  after: GameFrame,
  brainEvents: readonly BrainEvent[],
  hits: readonly FrameHit[],
): GameTraceEntry[] {
  const entries: GameTraceEntry[] = [];
  const add = ({ id, kind, x, y }: FrameActor, detail: TraceDetail): void => {
    entries.push({ tick, actor: id, kind, ...detail, x, y });
  };
  const earlier = new Map(before?.actors.map((actor) => [actor.id, actor]));
  const present = new Map(after.actors.map((actor) => [actor.id, actor]));

  for (const actor of after.actors) {
    const was = earlier.get(actor.id);
    if (!was) add(actor, { event: 'spawn', name: actor.kind });
    // A brain that was there before has traced its own changes.
    if ((actor.brain && actor.brain === was?.brain) || String(was?.states ?? '') === String(actor.states)) continue;
    for (const name of was?.states.toReversed() ?? []) add(actor, { event: 'exit', name });
    for (const name of actor.states) add(actor, { event: 'enter', name });
  }
  for (const [id, detail] of brainEvents) add((present.get(id) ?? earlier.get(id)) as FrameActor, detail);
  for (const { victim, attacker, attack, damage } of hits)
    add(victim, { event: 'hit', name: attack, health: victim.health, damage, attacker: attacker?.id ?? 0 });
  for (const actor of earlier.values()) if (!present.has(actor.id)) add(actor, { event: 'remove', name: actor.kind });
  return entries;
}
