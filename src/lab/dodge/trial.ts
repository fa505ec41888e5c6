// A trial is a stretch of a fight in which the hero must stay unhurt. A search can play and rewind it as often as it likes.
import { refuse, type Snapshot } from '../../core/index.js';
import type { Edit, Effect, Input, LiveGame, StoredReplay } from '../../game/internal.js';
import { enemiesIn, isStriking, tellOf, wholeIdOf, wholeOf } from '../game-queries.js';
import { type InputHold, NO_INPUT } from '../moves.js';
import type { Effort } from './effort.js';

/** `going` is undecided, `hit` means that the hero has failed, and `clear` means that he has escaped. */
export type TrialStatus = 'going' | 'hit' | 'clear';

/** What plays the ticks of a trial: the game itself, or a recorder of it. */
export type Stepper = Pick<LiveGame, 'step'>;

/** One tick of a trial, which the trial can be rewound to. */
export interface TrialSnapshot<Phase = unknown> {
  readonly snapshot: Snapshot;
  readonly tick: number;
  readonly time: number;
  readonly phase: Phase;
  readonly calmTicks: number;
  readonly hasStruck: boolean;
}

/** What all the trials of one search share. */
export interface TrialRules {
  /** The controls that attack. Hitting an enemy with one during its wind-up does not count as an escape. */
  readonly strikes: readonly string[];
  readonly effort?: Effort;
}

/** How the hero failed a trial. Only a `hit` has a name, which is its attack's. */
export type Harm =
  | { readonly type: 'hit'; readonly name: string }
  | { readonly type: 'health' | 'fall' | 'lost' | 'struck-first' | 'stalled'; readonly name?: undefined };

/** If an attack never ends, or a trap never goes, surviving it for this many seconds counts as an escape. */
export const MAX_TRIAL_SECONDS = 20;
/** A hero who has slowed time so much that a trial takes this many times its length has not escaped. */
const MAX_SLOWDOWN = 20;
const NO_RULES: TrialRules = { strikes: [] };
const NO_IDS: readonly number[] = [];

/**
 * A trial begins at the game's present tick, which is the trial's tick 0, and lasts until the hero is harmed or is clear.
 * `Phase` records how far the enemies have come. The game must rewind synchronously.
 */
export abstract class DodgeTrial<Phase = unknown> {
  tick = 0;
  /** The game time that has passed, in ticks at normal speed. It is less than `tick` if time has been slowed. */
  time = 0;
  /** For how many ticks in a row there has been no hazard. */
  calmTicks = 0;
  /** How the hero last failed. */
  harm: Harm = { type: 'health' };
  /** Whether the hero may get out of the trial by striking the blow that wins the fight. */
  mayWin = true;
  readonly start: TrialSnapshot<Phase>;
  protected readonly rate: number;
  private hasStruck = false;

  constructor(
    readonly game: LiveGame,
    public phase: Phase,
    private readonly rules: TrialRules = NO_RULES,
  ) {
    this.start = this.save();
    this.rate = game.definition.ticksPerSecond;
  }

  save(): TrialSnapshot<Phase> {
    const { tick, time, phase, calmTicks, hasStruck } = this;
    return { snapshot: this.game.snapshot(), tick, time, phase, calmTicks, hasStruck };
  }

  rewind({ snapshot, tick, time, phase, calmTicks, hasStruck }: TrialSnapshot<Phase>): void {
    this.game.rewind(snapshot);
    this.rules.effort?.countRewind();
    this.tick = tick;
    this.time = time;
    this.phase = phase;
    this.calmTicks = calmTicks;
    this.hasStruck = hasStruck;
  }

  /** Plays one tick. */
  step(input: Input, stepper: Stepper = this.game): TrialStatus {
    const { game, rules } = this;
    rules.effort?.countTick();
    const edits = this.beforeTick();
    if (input !== NO_INPUT) this.hasStruck ||= rules.strikes.some((control) => input[control]);
    const windingUp = this.hasStruck ? this.enemiesWindingUp() : NO_IDS;
    const { health } = game.hero;
    const timeScale = game.staging?.timeScale ?? 1;
    const effects = stepper.step(input, edits);
    this.tick++;
    this.time += timeScale;
    const isClear = this.afterTick(input);
    const harm = this.harmIn(effects, health, windingUp);
    if (harm) return this.fail(harm);
    if (isClear || this.time >= MAX_TRIAL_SECONDS * this.rate) return 'clear';
    return this.tick >= MAX_SLOWDOWN * MAX_TRIAL_SECONDS * this.rate ? this.fail({ type: 'stalled' }) : 'going';
  }

  /** Holds an input for some ticks, or until the trial is decided. */
  hold(input: Input, ticks: number, stepper?: Stepper): TrialStatus {
    let status: TrialStatus = 'going';
    for (let left = ticks; left > 0 && status === 'going'; left--) status = this.step(input, stepper);
    return status;
  }

  /** Plays some moves from a snapshot, and then presses nothing until the trial is decided. */
  play(from: TrialSnapshot<Phase>, moves: readonly InputHold[], stepper?: Stepper): TrialStatus {
    this.rewind(from);
    let status: TrialStatus = 'going';
    for (const { input, ticks } of [...moves, { input: NO_INPUT, ticks: Infinity }])
      if (status === 'going') status = this.hold(input, ticks, stepper);
    return status;
  }

  /** Plays some moves from a snapshot until the trial is decided, and returns them as a replay. */
  record(from: TrialSnapshot<Phase>, moves: readonly InputHold[]): StoredReplay {
    this.rewind(from);
    const recorder = this.game.record();
    try {
      this.play(from, moves, recorder);
      this.game.verifier?.relyOnPresent();
      return recorder.replay();
    } finally {
      recorder.stop?.();
    }
  }

  /** Presses nothing, and returns a snapshot of each tick before the hero is hit. It returns undefined if he never is. */
  playIdle(): TrialSnapshot[] | undefined {
    const snapshots: TrialSnapshot[] = [];
    let status: TrialStatus = 'going';
    while (status === 'going') {
      snapshots.push(this.save());
      status = this.step(NO_INPUT);
    }
    return status === 'hit' ? snapshots : undefined;
  }

  /** A number that is equal for states with the same future. It is undefined if the game's state cannot be read. */
  key(): number | undefined {
    return undefined;
  }

  /** Prepares the coming tick, and returns the edits to make in it. */
  protected beforeTick(): readonly Edit[] | undefined {
    return undefined;
  }

  /** Updates `phase` and `calmTicks` after a tick, and returns whether the hero is clear if he is still unhurt. */
  protected abstract afterTick(input: Input): boolean;

  private fail(harm: Harm): 'hit' {
    this.harm = harm;
    return 'hit';
  }

  /** Whether the hero is falling below the height `y`, and so may be on his way into a pit. */
  protected isFallingBelow(y: number): boolean {
    const { hero, perspective } = this.game;
    return perspective === 'side' && !hero.onFloor && hero.vy > 0 && hero.y > y;
  }

  private harmIn(effects: readonly Effect[], healthBefore: number, windingUp: readonly number[]): Harm | undefined {
    const { game } = this;
    const { hero } = game;
    for (let i = 0; i < effects.length; i++) {
      const { type, actor, name } = effects[i];
      if (type !== 'hit') continue;
      if (actor === hero.id) return { type, name };
      // A hit on the tick of the blow is a parry, and a hit by a dodging hero is part of his dodge.
      const enemyId = wholeIdOf(game, actor);
      if (windingUp.includes(enemyId) && !hero.dodging && !isStriking(game, enemyId)) return { type: 'struck-first' };
    }
    if (this.hasStruck && !this.mayWin && game.outcome === 'won') return { type: 'struck-first' };
    if (hero.health >= healthBefore && hero.health > 0 && game.outcome !== 'lost') return undefined;
    if (hero.y > (game.level?.height ?? Infinity)) return { type: 'fall' };
    return { type: hero.health < healthBefore ? 'health' : 'lost' };
  }

  private enemiesWindingUp(): number[] {
    return enemiesIn(this.game)
      .filter((enemy) => tellOf(enemy) !== undefined)
      .map((enemy) => wholeOf(enemy).id);
  }
}

/** Throws if a game has to restart to rewind, and its start is async. A trial cannot wait for that. */
export async function expectQuickRewind(game: LiveGame): Promise<void> {
  const rewound = game.rewind(game.snapshot());
  if (!rewound) return;
  await rewound;
  const problem = `this tool rewinds too often to wait for an async start each time. ${game.verifier?.notes[0]}`;
  refuse('definition', game.definition.name, problem);
}
