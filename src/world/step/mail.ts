import type { Alert } from '../../body/index.js';
import type { LiveActor } from '../actors/live-actor.js';
import type { Simulation } from '../simulation.js';

type Letter = readonly [event: string, payload: unknown];

/** Events can cause events, as when two creatures hit back at each other. After this many rounds the rest are dropped. */
const MOST_ROUNDS = 16;

/** The events that wait for the hit phase to end. */
export class Mail {
  private waiting: Map<LiveActor, Letter[]> | undefined = undefined;
  private alerted: Set<LiveActor> | undefined = undefined;
  private isDelivering = false;
  private isAnyHurt = false;

  constructor(private readonly world: Simulation) {}

  get isWaiting(): boolean {
    return this.waiting !== undefined;
  }

  noteHurt(actor: LiveActor): void {
    actor.wasHurt = true;
    this.isAnyHurt = true;
  }

  post(to: LiveActor, event: string, payload: unknown): void {
    this.add(to, [event, payload]);
    this.deliverIfAtRest();
  }

  /** Each gets only its first alert, or a pack that passed them on would multiply them in every round. */
  alert(alert: Alert, near: readonly LiveActor[], hears: (actor: LiveActor) => boolean): void {
    for (const actor of near) {
      if (this.alerted?.has(actor) || !hears(actor)) continue;
      this.alerted ??= new Set();
      this.alerted.add(actor);
      this.add(actor, ['alert', alert]);
    }
    if (this.waiting) this.deliverIfAtRest();
  }

  /** Tells each brain, in order of id, of its hits and then of its clips' events. */
  deliver(): void {
    if (!(this.waiting || this.isAnyHurt || this.world.scene.hasClipEvents)) return;
    this.isAnyHurt = false;
    this.isDelivering = true;
    for (let round = 0; round === 0 || (this.waiting && round < MOST_ROUNDS); round++) {
      const letters = this.waiting;
      this.waiting = undefined;
      const withClips = round === 0 && this.world.isStepping;
      for (const actor of withClips ? this.world.actors : this.addressees(letters))
        if (actor.brain && (letters || actor.wasHurt || actor.spec.eventClips))
          this.tell(actor, letters?.get(actor), withClips);
    }
    this.waiting = undefined;
    this.alerted = undefined;
    this.isDelivering = false;
  }

  private add(to: LiveActor, letter: Letter): void {
    this.waiting ??= new Map();
    this.waiting.get(to)?.push(letter) ?? this.waiting.set(to, [letter]);
  }

  /** Between ticks nothing may wait, or a save would lose it. */
  private deliverIfAtRest(): void {
    if (this.world.isStepping || this.isDelivering) return;
    this.deliver();
    this.world.throwFault();
  }

  private addressees(letters: Map<LiveActor, unknown> | undefined): LiveActor[] {
    return [...(letters?.keys() ?? [])].filter((to) => this.world.actor(to.id) === to).sort((a, b) => a.id - b.id);
  }

  private tell(actor: LiveActor, letters: readonly Letter[] | undefined, withClips: boolean): void {
    const { brain, spec } = actor;
    try {
      // Forced guards are asked now, so that an enemy dies on the tick of its last hit.
      if ((letters || (withClips && actor.wasHurt)) && !brain?.isBusy) brain?.advance(0);
      if (letters) for (const [event, payload] of letters) brain?.receive(event, payload);
      if (withClips && spec.eventClips) brain?.sendClipEvents(spec.eventClips);
    } catch (error) {
      this.world.fail(error);
    }
  }
}
