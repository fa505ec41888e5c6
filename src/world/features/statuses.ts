// Statuses such as burning or slowed, which hurt an actor over time or change its speed.
import { FLICKS_PER_SECOND, inSave, loadTime, saveTime, toFlicks, toSeconds } from '../../core/index.js';
import { AMOUNT_LIMITS, SPEED_FACTOR_LIMITS } from '../definitions/items.js';
import { listField, type ValuesOf } from '../state/fields.js';
import type { ActorState, Extras } from '../state/state.js';
import { drainHealth } from '../systems/damage.js';
import type { Status } from '../types.js';

/** A status that an actor has. Its times are on the clock of the actor's extras. */
interface ActiveStatus {
  readonly name: string;
  readonly since: number;
  readonly until: number;
  readonly damage: number;
  readonly speed: number;
}

type HasClock = { readonly clock: number };

export const STATUS_FIELDS = { statuses: listField(loadStatus, saveStatus) };

declare module '../state/state.js' {
  interface ExtraFields extends ValuesOf<typeof STATUS_FIELDS> {}
}

export function statusesOf({ extras }: ActorState): readonly ActiveStatus[] {
  return extras?.statuses ?? STATUS_FIELDS.statuses.initial;
}

export function findStatus(actor: ActorState, name: string): ActiveStatus | undefined {
  return statusesOf(actor).find((status) => status.name === name);
}

export function secondsWithStatus(actor: ActorState, name: string): number {
  const status = findStatus(actor, name);
  return status ? toSeconds(actor.ensureExtras().clock - status.since) : 0;
}

/** A status that the actor has already keeps the timing of its damage, and lasts until the later of the two ends. */
export function afflict(actor: ActorState, { name, seconds = Infinity, damage = 0, speed = 1 }: Status): void {
  const extras = actor.ensureExtras();
  const { clock, statuses } = extras;
  const old = findStatus(actor, name);
  const until = Math.max(clock + toFlicks(seconds), old?.until ?? 0);
  const status = { name, since: old?.since ?? clock, until, damage, speed };
  extras.statuses = old ? statuses.map((each) => (each === old ? status : each)) : [...statuses, status];
}

export function cure({ extras }: ActorState, isCured: (status: ActiveStatus) => boolean): void {
  if (extras?.statuses.some(isCured)) extras.statuses = extras.statuses.filter((status) => !isCured(status));
}

export function statusSpeedFactor({ statuses }: Extras): number {
  return statuses.length === 0 ? 1 : statuses.reduce((factor, { speed }) => factor * speed, 1);
}

/** Runs after an actor's clock has moved on by `flicks`. It deals the damage that is due, and removes the statuses that are over. */
export function stepStatuses(actor: ActorState, extras: Extras, flicks: number): void {
  // The work is in another function, so that an actor with no status allocates no closure.
  if (extras.statuses.length > 0) applyStatuses(actor, extras.clock - flicks, extras.clock);
}

function applyStatuses(actor: ActorState, before: number, now: number): void {
  for (const { name, since, until, damage } of statusesOf(actor)) {
    const wholeSecondsAt = (time: number): number => Math.floor((Math.min(time, until) - since) / FLICKS_PER_SECOND);
    const count = wholeSecondsAt(now) - wholeSecondsAt(before);
    if (damage > 0 && count > 0) drainHealth(actor, name, damage * count);
  }
  cure(actor, ({ until }) => until <= now);
}

function saveStatus({ name, since, until, damage, speed }: ActiveStatus, { clock }: HasClock): object {
  const left = until === Infinity ? null : saveTime(until - clock);
  return { name, elapsed: saveTime(clock - since), left, damage, speed };
}

function loadStatus(data: unknown, place: string, { clock }: HasClock): ActiveStatus {
  const { name, elapsed, left, damage, speed } = inSave.record(data, place);
  return {
    name: inSave.text(name, `${place}.name`),
    since: clock - loadTime(elapsed, `${place}.elapsed`),
    until: left === null ? Infinity : clock + loadTime(left, `${place}.left`),
    damage: inSave.number(damage, `${place}.damage`, AMOUNT_LIMITS),
    speed: inSave.number(speed, `${place}.speed`, SPEED_FACTOR_LIMITS),
  };
}
