// `frames` measures the frame data of each attack. `scene.ts` and `own-game.ts` watch the attacks, `timing.ts` reads
// the times from what they saw, and `punish.ts` plays for the punish window. The dodge window comes from `dodge`.
import { checkedGame, isStaged, type LiveGame, type OwnGame, playVerified, runCoroutine } from '../../game/internal.js';
import type { Scene } from '../../world/index.js';
import { discoverAbilities } from '../abilities.js';
import type { Remark } from '../check/finding.js';
import { dodge } from '../dodge/dodge.js';
import type { DodgeCase } from '../dodge/result.js';
import { scaledTicks } from '../game-queries.js';
import { yieldAndCheckAbort } from '../task.js';
import { PATH_SEPARATOR } from '../text.js';
import { chosenAttacks, type FramesOptions, resolveFramesOptions } from './options.js';
import { ownGameAttacks } from './own-game.js';
import { MAX_WINDOW, type Punish, PunishMeter } from './punish.js';
import { type AttackFrames, type FramesResult, rangeOf, type TimeRange } from './result.js';
import { sceneAttacks } from './scene.js';
import { MAX_USE_SECONDS, type Timing, type WatchedAttack } from './timing.js';

/** A value, with the notes that explain what is missing from it. */
interface Noted<Value> {
  readonly value: Value;
  readonly notes: readonly (string | false | undefined)[];
}

const NO_ATTACKS = {
  scene: 'no enemy declares an attack, so there was nothing to measure. Give a state or a node an "attack".',
  ownGame:
    'no attack was seen, so nothing was measured. In "actors", give each enemy the "telegraph" and the "attack" that it is making.',
};
const NO_HERO_ATTACK = 'no control of the hero was seen to attack, so no punish window could be measured.';
const NO_PUNISH = {
  'no blow': 'no blow landed before the next attack, for a hero who dodges and then walks up to the enemy',
  'no escape': 'no simple way to dodge it was found',
  'no use': 'it was never seen to leave the enemy alive and the hero time to act',
};
const ROUGH_SEARCH =
  'this game is slow to rewind, so only a few ways to dodge were tried. Its punish windows may be wider than they are shown.';

/**
 * Measures each attack of each enemy by playing it: its startup, active and recovery times, its reach, its dodge window,
 * and the punish window that it leaves for the hero. It takes a scene, or a game of your own.
 *
 * @example
 * ```ts
 * import { frames } from 'foekit/lab';
 * import { duel } from 'foekit/scenes';
 *
 * const { attacks } = await frames(duel, { attacks: ['sword'] });
 * for (const { name, startup, punishWindow } of attacks) console.log(name, startup?.ticks, punishWindow?.seconds);
 * ```
 */
export async function frames(game: Scene | OwnGame, options: FramesOptions = {}): Promise<FramesResult> {
  const definition = checkedGame(game, 'frames');
  const { name: scene, ticksPerSecond } = definition;
  const { reaction, skip, start } = resolveFramesOptions(options);
  const { seed, set, ...measured } = await playVerified(definition, start, async (fight) => ({
    seed: fight.seed,
    set: fight.overrides,
    ...(await measureAttacks(fight, Math.ceil(reaction * ticksPerSecond - 1e-9), options)),
  }));
  const count = measured.attacks.length;
  const dodged =
    measured.complete && count > 0 && !skip.includes('dodge')
      ? // The cast is safe for a user's game too, because only the format of the witnesses differs.
        await dodge(game as Scene, {
          ...start,
          ...{ isolated: true, reaction, attacks: options.attacks, signal: options.signal },
          onProgress: ({ done, kind, attack }) =>
            options.onProgress?.({ done: count + Math.min(done, count - 1), total: 2 * count, kind, attack }),
        })
      : undefined;

  const notes = [...measured.notes];
  const attacks = measured.attacks.map(({ value: attack, notes: own }) => {
    const cases = dodged?.attacks.find(({ kind, name }) => kind === attack.kind && name === attack.name)?.cases;
    const window = cases || dodged?.complete ? dodgeWindowOf(cases ?? [], ticksPerSecond) : undefined;
    const where = attack.kind + PATH_SEPARATOR + attack.name;
    for (const message of [...own, ...(attack.uses > 0 ? (window?.notes ?? []) : [])])
      if (message) notes.push({ where, message });
    return { ...attack, dodgeWindow: window?.value ?? null };
  });
  return {
    scene,
    settings: {
      seed,
      set,
      spawn: { ...start.spawn },
      level: start.level?.name ?? null,
      reaction,
      skip,
      ticksPerSecond,
    },
    complete: dodged?.complete ?? measured.complete,
    attacks,
    notes,
  };
}

/** Measures everything but the dodge windows. `reaction` is in ticks. */
async function measureAttacks(
  game: LiveGame,
  reaction: number,
  options: FramesOptions,
): Promise<{ attacks: Noted<AttackFrames>[]; notes: Remark[]; complete: boolean }> {
  const { name: where, ticksPerSecond } = game.definition;
  const abilities = await runCoroutine(discoverAbilities(game));
  const known = isStaged(game) ? sceneAttacks(game, options) : await ownGameAttacks(game, abilities, options.signal);
  const attacks: Noted<AttackFrames>[] = [];
  const notes = (game.verifier?.notes ?? []).map((message) => ({ where, message }));
  if (await yieldAndCheckAbort(options.signal)) return { attacks, notes, complete: false };
  const chosen = chosenAttacks(known, options);
  const wantsPunish = !options.skip?.includes('punish');
  const total = chosen.length * (options.skip?.includes('dodge') ? 1 : 2);
  const meter = wantsPunish && abilities.attacks.length > 0 ? new PunishMeter(game, abilities, reaction) : undefined;
  if (known.length === 0) notes.push({ where, message: NO_ATTACKS[isStaged(game) ? 'scene' : 'ownGame'] });
  else if (wantsPunish && !meter) notes.push({ where, message: NO_HERO_ATTACK });
  else if (meter?.effort === 'rough') notes.push({ where, message: ROUGH_SEARCH });

  for (const { kind, name, watch } of chosen) {
    if (await yieldAndCheckAbort(options.signal)) return { attacks, notes, complete: false };
    options.onProgress?.({ done: attacks.length, total, kind, attack: name });
    const watched = watch();
    game.verifier?.relyOnPresent();
    const times = timesOf(watched, ticksPerSecond);
    const punish = meter && times.value.active ? punishWindowOf(game, meter, watched) : undefined;
    game.verifier?.relyOnPresent();
    attacks.push({
      value: { name, kind, ...times.value, dodgeWindow: null, punishWindow: punish?.value ?? null },
      notes: [watched.caveat, ...times.notes, ...(punish?.notes ?? [])],
    });
  }
  return { attacks, notes, complete: true };
}

function timesOf(
  { timings, reach }: WatchedAttack,
  ticksPerSecond: number,
): Noted<Omit<AttackFrames, 'name' | 'kind' | 'dodgeWindow' | 'punishWindow'>> {
  const between = (ends: (timing: Timing) => (number | undefined)[]): TimeRange | null =>
    rangeOf(
      timings.map(ends).map(([from, to]) => (from === undefined || to === undefined ? undefined : to - from)),
      ticksPerSecond,
    );
  const startup = between(({ activeFrom }) => [0, activeFrom]);
  const active = between(({ activeFrom, activeUntil }) => [activeFrom, activeUntil]);
  const recovery = between(({ activeUntil, recoveredAt }) => [activeUntil, recoveredAt]);
  const nextAttack = between(({ activeUntil, nextAttackAt }) => [activeUntil, nextAttackAt]);
  const harm = [...new Set(timings.flatMap((timing) => timing.harm))].sort();
  const limit = `within ${MAX_USE_SECONDS} s`;
  const notes = [
    !startup && 'it was never seen to do harm, so it has no times.',
    startup && !active && `it did not end ${limit}, or the fight ended first, so it has only a startup.`,
    active &&
      !nextAttack &&
      `no other attack followed it ${limit}${recovery ? '' : ', and it has no recovery, as the enemy died or did nothing else'}.`,
    startup && !reach && 'it never hit a hero who stood still, so it has no reach.',
  ].map((note) => timings.length > 0 && (note ?? undefined));
  return { value: { uses: timings.length, harm, startup, active, recovery, nextAttack, reach }, notes };
}

function punishWindowOf(game: LiveGame, meter: PunishMeter, { useGroups }: WatchedAttack): Noted<TimeRange | null> {
  const results: Punish[] = [];
  for (const uses of useGroups)
    if (!results.some((each) => typeof each !== 'string')) results.push(...uses.map((use) => meter.measure(use)));
  const windows = results.filter((each) => typeof each !== 'string');
  // After a killing blow nothing can hit back, so such a window counts only if every blow kills.
  const counted = windows.filter(({ isFatal }) => !isFatal || windows.every((each) => each.isFatal));
  const value = rangeOf(
    counted.map(({ ticks }) => ticks),
    game.definition.ticksPerSecond,
  );
  const reason = NO_PUNISH[results.includes('no blow') ? 'no blow' : results.length > 0 ? 'no escape' : 'no use'];
  const isCutOff = value?.ticks[1] === scaledTicks(game, MAX_WINDOW);
  return {
    value,
    notes: [
      !value && `${reason}, so its punish window could not be measured.`,
      isCutOff && `its punish window was still open after ${value.seconds[1]} s, and was not followed further.`,
    ],
  };
}

function dodgeWindowOf(cases: readonly DodgeCase[], ticksPerSecond: number): Noted<TimeRange | null> {
  const ticksOf = ({ verdict, widestWindow }: DodgeCase): number | undefined => {
    if (verdict === 'safe' || verdict === 'unknown') return undefined;
    return verdict === 'escape' ? Math.round((widestWindow ?? 0) * ticksPerSecond) : 0;
  };
  const value = rangeOf(cases.map(ticksOf), ticksPerSecond);
  const isUnknown = cases.some(({ verdict }) => verdict === 'unknown');
  return {
    value,
    notes: [
      isUnknown &&
        'in some places "dodge" found no escape before its budget ran out. Its dodge window leaves those out.',
      !value && !isUnknown && '"dodge" found no place in which it hits, so it has no dodge window.',
    ],
  };
}
