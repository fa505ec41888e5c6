// Tells others what has happened: effects go to the game's drawing, traces to listeners, and events to brains.
import type { Alert } from '../../body/index.js';
import type { TraceDetail } from '../../game/internal.js';
import type { ActorState, QueuedEvent, WorldState } from '../state/state.js';
import type { Effect } from '../types.js';
import { deferError, runHook, throwDeferredError } from './hooks.js';

/** Events can cause events, as when two creatures hit back at each other. After this many rounds the rest are dropped. */
const MAX_EVENT_ROUNDS = 16;

/** Adds a sound or a sight to those that the next `step` returns. */
export function emitEffect(
  world: WorldState,
  type: Effect['type'],
  name: string,
  { id, x, y, facing }: Pick<ActorState, 'id' | 'x' | 'y' | 'facing'>,
  more?: Partial<Effect>,
): void {
  const effect = { type, name, actor: id, x, y, facing };
  if (more) Object.assign(effect, more);
  if (world.host) world.host.onEffect(effect);
  else if (world.effects) world.effects.push(effect);
  else world.effects = [effect];
}

export function trace({ world, id, kind, x, y }: ActorState, detail: TraceDetail): void {
  for (const listener of world.listeners)
    runHook(world, 'a trace listener', () => listener({ tick: world.tick, actor: id, kind, ...detail, x, y }));
}

/** Passes the trace of an actor's brain on to the world's listeners. Without listeners, the brain is not traced. */
export function connectBrainTrace(actor: ActorState): void {
  actor.stopTracing?.();
  const isHeard = actor.world.listeners.length > 0;
  actor.stopTracing = isHeard ? actor.brain?.trace(({ time: _, ...detail }) => trace(actor, detail)) : undefined;
}

/** Has the actor's brain check its guards again in this tick, even if it gets no event. */
export function markHurt(actor: ActorState): void {
  actor.wasHurt = true;
  actor.world.events.isAnyActorHurt = true;
}

export function sendEvent(actor: ActorState, name: string, payload: unknown): void {
  queueEvent(actor, [name, payload]);
  deliverIfBetweenTicks(actor.world);
}

/** Does some work that sends several events. Between ticks, no brain hears any of them until all the work is done. */
export function holdingEvents<Result>(world: WorldState, work: () => Result): Result {
  const { events } = world;
  if (world.isStepping || events.isDelivering) return work();
  events.isDelivering = true;
  try {
    return work();
  } finally {
    events.isDelivering = false;
    deliverIfBetweenTicks(world);
  }
}

/** An actor gets only the first alert of a tick. Otherwise a pack that passed alerts on would multiply them. */
export function sendAlert(
  world: WorldState,
  alert: Alert,
  candidates: readonly ActorState[],
  hears: (actor: ActorState) => boolean,
): void {
  const { events } = world;
  for (const actor of candidates) {
    if (events.alerted?.has(actor) || !hears(actor)) continue;
    events.alerted ??= new Set();
    events.alerted.add(actor);
    queueEvent(actor, ['alert', alert]);
  }
  if (events.queues) deliverIfBetweenTicks(world);
}

/** Tells each brain, in order of id, of the events in its queue and then of the events of its clips. */
export function deliverEvents(world: WorldState): void {
  const { events } = world;
  if (!(events.queues || events.isAnyActorHurt || world.scene.hasClipEvents)) return;
  events.isAnyActorHurt = false;
  events.isDelivering = true;
  for (let round = 0; round === 0 || (events.queues && round < MAX_EVENT_ROUNDS); round++) {
    const { queues } = events;
    events.queues = undefined;
    const isFirstOfTick = round === 0 && world.isStepping;
    for (const actor of isFirstOfTick ? world.actors : recipients(world, queues))
      if (actor.brain && (queues || actor.wasHurt || actor.spec.clipsWithEvents))
        deliverTo(actor, queues?.get(actor), isFirstOfTick);
  }
  events.queues = undefined;
  events.alerted = undefined;
  events.isDelivering = false;
}

function queueEvent(actor: ActorState, event: QueuedEvent): void {
  const { events } = actor.world;
  events.queues ??= new Map();
  events.queues.get(actor)?.push(event) ?? events.queues.set(actor, [event]);
}

/** No event may wait between ticks, because a save would lose it. */
function deliverIfBetweenTicks(world: WorldState): void {
  if (world.isStepping || world.events.isDelivering) return;
  deliverEvents(world);
  throwDeferredError(world);
}

function recipients(world: WorldState, queues: Map<ActorState, unknown> | undefined): ActorState[] {
  return [...(queues?.keys() ?? [])].filter((actor) => world.actor(actor.id) === actor).sort((a, b) => a.id - b.id);
}

function deliverTo(actor: ActorState, queue: readonly QueuedEvent[] | undefined, isFirstOfTick: boolean): void {
  const { brain, spec } = actor;
  try {
    // The brain checks its forced guards first, so that an enemy dies on the tick of its last hit.
    if ((queue || (isFirstOfTick && actor.wasHurt)) && !brain?.isBusy) brain?.advance(0);
    if (queue) for (const [name, payload] of queue) brain?.receive(name, payload);
    if (isFirstOfTick && spec.clipsWithEvents) brain?.sendClipEvents(spec.clipsWithEvents);
  } catch (error) {
    deferError(actor.world, error);
  }
}
