import type { Snapshot } from '../../core/index.js';
import {
  type Edit,
  type Effect,
  type Input,
  type Recorder,
  TICKS_PER_SECOND,
  type WorldTraceEntry,
} from '../../world/index.js';
import { isInPlay, type LiveActor, type Simulation } from '../../world/internal.js';
import { isUnderWay, opens } from './attacks.js';
import type { Cue } from './stage.js';

/** How far an attack has come. It is over for the enemy at `spent`, and it is parked on the next tick. */
type Phase = 'acting' | 'spent' | 'parked';

export type Status = 'going' | 'hit' | 'clear';

/** A moment of a bout, to go back to. */
export interface Moment {
  readonly snapshot: Snapshot;
  readonly tick: number;
  readonly phase: Phase;
  readonly calm: number;
}

/** With the hazards gone he must also be somewhere that he can stay. */
const CALM_TICKS = TICKS_PER_SECOND;
/** An attack that never ends, or a trap that never goes, is outlived after this long. */
const LONGEST_BOUT = 20 * TICKS_PER_SECOND;
export const NO_INPUT: Input = Object.freeze({});

/** One attack on the hero, from its tick 0, where the world now is, until he is hit or clear of it. */
export class Bout {
  tick = 0;
  phase: Phase = 'acting';
  /** For how many ticks he has done nothing with no hazard about. */
  calm = 0;
  readonly start: Moment;
  /** Call it when the bout is done with. */
  readonly close: () => void;
  private hasBegunAgain = false;

  /** What `attackers` summon is judged by its own attacks. Any other summoned kind is part of this one. */
  constructor(
    readonly world: Simulation,
    private readonly cue: Cue,
    private readonly attackers: ReadonlySet<string>,
  ) {
    this.follow();
    this.start = this.moment();
    this.close = world.trace((entry) => this.note(entry));
  }

  moment(): Moment {
    const { tick, phase, calm } = this;
    return { snapshot: this.world.snapshot(), tick, phase, calm };
  }

  rewind({ snapshot, tick, phase, calm }: Moment): void {
    this.world.rewind(snapshot);
    this.tick = tick;
    this.phase = phase;
    this.calm = calm;
  }

  /** Holds an input for some ticks, or until it is decided. */
  hold(input: Input, ticks: number, stepper: Pick<Recorder, 'step'> = this.world): Status {
    const { world } = this;
    for (let left = ticks; left > 0; left--) {
      this.hasBegunAgain = false;
      const effects = stepper.step(input, this.phase === 'spent' ? this.parking() : undefined);
      this.tick++;
      if (world.hero.life === 0 || effects.some(this.isHit)) return 'hit';
      this.follow();
      const isQuiet = input === NO_INPUT && this.phase === 'parked' && !world.actors.some(this.isHazard);
      this.calm = isQuiet ? this.calm + 1 : 0;
      if (this.calm >= CALM_TICKS || this.tick >= LONGEST_BOUT) return 'clear';
    }
    return 'going';
  }

  private readonly isHit = ({ type, actor }: Effect): boolean => type === 'hit' && actor === this.world.hero.id;

  private readonly isHazard = (actor: LiveActor): boolean => {
    const { spec, team, origin, extras, brain } = actor;
    if (
      team === this.world.hero.team ||
      origin.shooter === 0 ||
      !actor.isAlive() ||
      !isInPlay(this.world, origin.touch, actor)
    )
      return false;
    return spec.isProjectile ? !extras?.stuck || (brain !== undefined && !brain.done) : !this.attackers.has(spec.name);
  };

  private parking(): Edit[] {
    const isParked = ({ id, kind, origin }: LiveActor): boolean =>
      id === this.cue.enemyId || (origin.shooter !== 0 && this.attackers.has(kind));
    return this.world.actors.filter(isParked).map(({ id }) => ({ park: id }));
  }

  private note(entry: WorldTraceEntry): void {
    if (entry.actor !== this.cue.enemyId) return;
    this.hasBegunAgain ||= this.cue.opening.attack.openings.some(
      (opening) => opening.isDeclared && opens(opening, entry, this.world),
    );
  }

  private follow(): void {
    const { opening, enemyId } = this.cue;
    if (this.phase !== 'acting') this.phase = 'parked';
    else if (this.hasBegunAgain || !isUnderWay(opening.attack, this.world.actor(enemyId)?.brain?.states ?? []))
      this.phase = 'spent';
  }
}
