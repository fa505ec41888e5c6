// `frames` measures the frame data of each attack. `scene.ts` and `own-game.ts` watch the attacks, `timing.ts` reads
// the times from what they saw, and `dodge-window.ts` and `punish.ts` search for the two windows, all within `budget.ts`.
import { checkedGame, isStaged, type LiveGame, type OwnGame, playVerified } from '../../game/internal.js';
import type { Scene } from '../../world/index.js';
import type { Remark } from '../check/finding.js';
import { checkDodgeOptions } from '../dodge/options.js';
import { RandomSearch } from '../dodge/random-search.js';
import { type SearchSettings, searchSettingsFor } from '../dodge/settings.js';
import { expectQuickRewind } from '../dodge/trial.js';
import { scaledTicks } from '../game-queries.js';
import { heroField, mergeHeroNotes, severalHeroesOf, soloGame } from '../heroes.js';
import { yieldAndCheckAbort } from '../task.js';
import { listed, PATH_SEPARATOR } from '../text.js';
import { Budget } from './budget.js';
import type { DodgeWindow } from './dodge-window.js';
import { chosenAttacks, type FramesOptions, resolveFramesOptions } from './options.js';
import { ownGameAttacks } from './own-game.js';
import { MAX_WINDOW, type Punish, PunishMeter } from './punish.js';
import { type AttackFrames, type FramesResult, rangeOf, type TimeRange } from './result.js';
import { sceneAttacks } from './scene.js';
import { type AttackUse, MAX_USE_SECONDS, type Note, type Timing, type WatchedAttack } from './timing.js';

/** A value, with the notes that explain what is missing from it. */
interface Noted<Value> {
  readonly value: Value;
  readonly notes: readonly Note[];
}

/** A window, and whether its measurement ran out of ticks. */
interface Searched extends Noted<TimeRange | null> {
  readonly isCutShort: boolean;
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
const OUT_OF_TICKS =
  'the run had too few ticks to try every case. A value may be missing, a range incomplete, or a window wider than is shown. To give an attack more ticks, measure it alone or skip a window.';
/** The share of an attack's remaining ticks that its dodge window may take, if its punish window is still to come. */
const DODGE_SHARE = 0.4;
/** One search for an escape may play this share of the attack's remaining ticks. */
const ESCAPE_SHARE = 0.05;
/** With fewer ticks than this, a search would miss easy escapes. */
const MIN_ESCAPE_TICKS = 4000;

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
  const heroes = severalHeroesOf(definition);
  const count = heroes?.length ?? 1;
  const measureFor = (hero: number) => {
    const onProgress: FramesOptions['onProgress'] = (progress) =>
      options.onProgress?.({ ...progress, done: hero * progress.total + progress.done, total: count * progress.total });
    return playVerified(soloGame(definition, hero), start, async (fight) => ({
      seed: fight.seed,
      set: fight.overrides,
      ...(await measureAttacks(fight, { ...options, reaction, skip, onProgress })),
    }));
  };
  const ofEach = [await measureFor(0)];
  while (ofEach.length < count && ofEach.every(({ complete }) => complete))
    ofEach.push(await measureFor(ofEach.length));
  const [{ seed, set }] = ofEach;
  return {
    scene,
    settings: {
      seed,
      set,
      spawn: { ...start.spawn },
      level: start.level?.name ?? null,
      reaction,
      skip,
      ...(heroes && { heroes }),
      ticksPerSecond,
    },
    complete: ofEach.every(({ complete }) => complete),
    attacks: ofEach.flatMap(({ attacks }) => attacks),
    notes: mergeHeroNotes(ofEach.map(({ notes }) => notes)),
  };
}

async function measureAttacks(
  game: LiveGame,
  options: FramesOptions & Required<Pick<FramesOptions, 'reaction' | 'skip'>>,
): Promise<Pick<FramesResult, 'complete' | 'attacks' | 'notes'>> {
  const { name: where, ticksPerSecond } = game.definition;
  const { reaction, skip, signal } = options;
  await expectQuickRewind(game);
  const settings = await searchSettingsFor(game, checkDodgeOptions(game.definition, { reaction }), undefined);
  const { abilities } = settings;
  const budget = new Budget(game);
  const known = isStaged(game)
    ? sceneAttacks(game, options, budget)
    : await ownGameAttacks(game, abilities, budget, signal);
  const attacks: AttackFrames[] = [];
  const notes: Remark[] = (game.verifier?.notes ?? []).map((message) => ({ where, message }));
  if (await yieldAndCheckAbort(signal)) return { complete: false, attacks, notes };
  const chosen = chosenAttacks(known, options);
  const canPunish = !skip.includes('punish') && abilities.attacks.length > 0;
  if (known.length === 0) notes.push({ where, message: NO_ATTACKS[isStaged(game) ? 'scene' : 'ownGame'] });
  else if (!skip.includes('punish') && !canPunish) notes.push({ where, message: NO_HERO_ATTACK });

  let isAnyCutShort = false;
  for (const { kind, name, watch } of chosen) {
    options.onProgress?.({ done: attacks.length, total: chosen.length, kind, attack: name });
    budget.beginAttack(chosen.length - attacks.length);
    const watched = watch();
    game.verifier?.relyOnPresent();
    const times = timesOf(watched, ticksPerSecond);
    const isStopped = await yieldAndCheckAbort(signal);
    const dodge =
      !isStopped && !skip.includes('dodge') && times.value.uses > 0
        ? dodgeWindowOf(game, watched, settings, budget, canPunish ? DODGE_SHARE : 1)
        : undefined;
    const punish =
      !isStopped && canPunish && times.value.active ? punishWindowOf(game, watched, settings, budget) : undefined;
    game.verifier?.relyOnPresent();
    attacks.push({
      name,
      kind,
      ...heroField(game.definition, game.heroIndex ?? 0),
      ...times.value,
      dodgeWindow: dodge?.value ?? null,
      punishWindow: punish?.value ?? null,
    });
    const cutShort = [
      ...watched.cutShort,
      ...(dodge?.isCutShort ? ['dodge window'] : []),
      ...(punish?.isCutShort ? ['punish window'] : []),
    ];
    isAnyCutShort ||= cutShort.length > 0;
    const cutNote = cutShort.length > 0 && `not every case was tried for its ${listed(cutShort)}.`;
    for (const message of [
      ...watched.notes,
      ...times.notes,
      ...(dodge?.notes ?? []),
      ...(punish?.notes ?? []),
      cutNote,
    ])
      if (message) notes.push({ where: kind + PATH_SEPARATOR + name, message });
    if (isStopped) return { complete: false, attacks, notes };
  }
  if (isAnyCutShort) notes.push({ where, message: OUT_OF_TICKS });
  return { complete: true, attacks, notes };
}

function timesOf(
  { timings, reach, cutShort, impacts = [] }: WatchedAttack,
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
  const [hitStop, hold] = (['hitStop', 'hold'] as const).map((time) =>
    rangeOf(
      impacts.map((impact) => impact[time] || undefined),
      ticksPerSecond,
    ),
  );
  const limit = `within ${MAX_USE_SECONDS} s`;
  const notes = [
    !startup && 'it was never seen to do harm, so it has no times.',
    startup && !active && `it did not end ${limit}, or the fight ended first, so it has only a startup.`,
    active &&
      !nextAttack &&
      `no other attack followed it ${limit}${recovery ? '' : ', and it has no recovery, as the enemy died or did nothing else'}.`,
    startup && !reach && !cutShort.includes('reach') && 'it never hit a hero who stood still, so it has no reach.',
  ].map((note) => timings.length > 0 && note);
  const ofHits = { ...(hitStop && { hitStop }), ...(hold && { hold }) };
  return { value: { uses: timings.length, harm, startup, active, recovery, nextAttack, ...ofHits, reach }, notes };
}

function punishWindowOf(
  game: LiveGame,
  { useGroups }: WatchedAttack,
  { abilities, reaction }: SearchSettings,
  budget: Budget,
): Searched {
  const best = new Map<AttackUse, Punish>();
  const ticksOf = (result: Punish | undefined): number => (typeof result === 'object' ? result.ticks : -1);
  const isCutShort = !budget.finishes(1, () => {
    // The fine search is much slower, so the rough one first gives an answer that stands if the ticks run out.
    for (const detail of ['rough', 'fine'] as const) {
      const meter = new PunishMeter(game, abilities, reaction, budget, detail);
      for (const uses of useGroups) {
        // The shortest and the longest pause come first, as they mostly give the two ends of the range.
        for (const use of new Set([...uses.slice(0, 1), ...uses.toReversed()])) {
          const result = meter.measure(use);
          if (ticksOf(result) >= ticksOf(best.get(use))) best.set(use, result);
        }
        if (uses.some((use) => ticksOf(best.get(use)) >= 0)) break;
      }
    }
  });
  const results = [...best.values()];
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
    isCutShort,
    notes: [
      !value && (results.length > 0 || !isCutShort) && `${reason}, so its punish window could not be measured.`,
      isCutOff && `its punish window was still open after ${value.seconds[1]} s, and was not followed further.`,
    ],
  };
}

function dodgeWindowOf(
  game: LiveGame,
  { dodgeTests }: WatchedAttack,
  usual: SearchSettings,
  budget: Budget,
  share: number,
): Searched {
  const ticks = Math.max(budget.ticksLeft * ESCAPE_SHARE, MIN_ESCAPE_TICKS);
  const settings: SearchSettings = {
    ...usual,
    budget: ticks,
    randomBudget: ticks,
    effort: budget,
    rules: { ...usual.rules, effort: budget },
    search: new RandomSearch(game, usual.abilities, [], budget),
  };
  const windows: DodgeWindow[] = [];
  const isCutShort = !budget.finishes(share, () => {
    for (const test of dodgeTests) windows.push(test(settings));
  });
  const value = rangeOf(
    windows.filter((window) => window !== 'safe'),
    game.definition.ticksPerSecond,
  );
  return {
    value,
    isCutShort,
    notes: [
      windows.includes(0) && 'where no escape was found, its dodge window counts as 0. "dodge" searches for longer.',
      !value &&
        !isCutShort &&
        'it missed a hero who stood still in each place that was tried, so it has no dodge window.',
    ],
  };
}
