import { inArgument, refuse, unknownName } from '../../core/index.js';
import { Tile } from '../../level/index.js';
import { type Input, playReplay, type Scene, type StartOptions, TICKS_PER_SECOND } from '../../world/index.js';
import type { LiveActor, Simulation } from '../../world/internal.js';
import { isScene, type Subject, subjectsOf } from '../check/subject.js';
import { inputOf, repertoireOf } from '../repertoire.js';
import { findPositions } from './arena.js';
import { attacksOf } from './attacks.js';
import { NO_INPUT } from './bout.js';
import { type Judgement, judge, type Terms } from './judge.js';
import { observe } from './observe.js';
import type { DodgeAttack, DodgeCase, DodgeResult, Verdict } from './result.js';
import { HOLDS } from './search.js';
import type { Cue } from './stage.js';

/** How to analyse a scene's attacks. */
export interface DodgeOptions extends Omit<StartOptions, 'trace'> {
  /** Seconds from a telegraph's start before the hero may act, up to 20. Default 0.25. */
  readonly reaction?: number;
  /** Between the two, in tiles. At most 32 of them. By default 2, 4, 8 and 16, and where an attack misses at all of those, one that it was seen to hit from. */
  readonly distances?: readonly number[];
  /** Controls that the hero may not use. */
  readonly without?: readonly string[];
  /** How many ticks one search may play before its verdict is `unknown`. Default a million. */
  readonly budget?: number;
  /** Called before each case. */
  readonly onCase?: (next: Pick<DodgeAttack, 'name' | 'kind'> & Pick<DodgeCase, 'distance' | 'cornered'>) => void;
}

const KEYS = ['seed', 'set', 'level', 'spawn', 'reaction', 'distances', 'without', 'budget', 'onCase'];
const NEAREST = 0.1;
const MILDEST_FIRST: readonly Verdict[] = ['safe', 'escape', 'unknown', 'none', 'instant'];

/** Finds out whether each attack of each enemy can be escaped, and how late. */
export async function dodge(scene: Scene, options: DodgeOptions = {}): Promise<DodgeResult> {
  if (!isScene(scene)) return inArgument.wrong(scene, 'dodge', 'a scene made by scene()');
  inArgument.record(options, 'dodge', KEYS);
  const { reaction = 0.25, distances = [2, 4, 8, 16], without = [], budget = 1e6, onCase, ...start } = options;
  inArgument.number(reaction, 'dodge › reaction', { min: 0, max: 20 });
  inArgument.number(budget, 'dodge › budget', { min: 1, max: 1e8, integer: true });
  if (inArgument.list(distances, 'dodge › distances', 32).length === 0)
    inArgument.wrong(distances, 'dodge › distances', 'at least one distance');
  for (const distance of distances) inArgument.number(distance, 'dodge › distances', { min: NEAREST, max: 4096 });
  for (const control of inArgument.list(without, 'dodge › without'))
    if (!scene.controls.includes(control as string))
      refuse('argument', 'dodge › without', unknownName('control', control, scene.controls));

  const world = (await scene.start(start)) as Simulation;
  const first = world.snapshot();
  const chords = chordsFor(world, without);
  const subjects = subjectsOf(scene, start.set).filter(({ isOnHerosSide }) => !isOnHerosSide);
  const armed = subjects.filter((subject) => attacksOf(subject).length > 0);
  const creatures = armed.filter(({ isProjectile }) => !isProjectile);
  const terms: Terms = {
    chords,
    reaction: Math.ceil(reaction * TICKS_PER_SECOND - 1e-9),
    budget,
    // A shot's own brain may name its attack otherwise than its shooter does, and is part of that attack all the same.
    attacks: new Set(creatures.flatMap(attacksOf).map(({ name }) => name)),
    attackers: new Set(creatures.map(({ name }) => name)),
  };
  const declared = new Set(['contact', ...armed.flatMap(attacksOf).map(({ name }) => name)]);
  const tried = new Set<number>();
  const results: DodgeAttack[] = [];
  const warnings: string[] = [];

  for (const subject of subjects.filter(({ isProjectile }) => !isProjectile)) {
    const { name: kind } = subject;
    world.rewind(first);
    const attacks = attacksOf(subject);
    const enemy = enemyOf(world, subject);
    if (!enemy) {
      if (attacks.length > 0)
        warnings.push(`${kind}: none is in the level, and there is no room for one, so it was left out.`);
      continue;
    }
    const { cues, unseen, hits } = observe(world, enemy, attacks);
    for (const name of [...hits.keys()].filter((each) => !declared.has(each)))
      warnings.push(
        `${kind}: the hero was hit by "${name}", which is neither a declared attack nor contact. If it is an attack, give its state or node an "attack".`,
      );

    for (const attack of attacks) {
      const { name } = attack;
      const own = cues.filter(({ opening }) => opening.attack === attack);
      const cases: DodgeCase[] = [];
      const tryAt = async (distance: number): Promise<void> => {
        tried.add(distance);
        for (const cornered of [false, true]) {
          onCase?.({ name, kind, distance, cornered });
          const judgement = await worstOf(world, own, { distance, cornered }, terms);
          if (judgement) cases.push({ distance, cornered, ...judgement });
        }
      };
      for (const distance of distances) await tryAt(distance);
      // A dive from overhead, or a short reach, misses at all the usual distances.
      const seenAt = options.distances === undefined && cases.every(isSafe) ? hits.get(name) : undefined;
      const extra = seenAt === undefined ? undefined : Math.max(Math.floor(seenAt * 10) / 10, NEAREST);
      if (extra !== undefined && !distances.includes(extra)) await tryAt(extra);

      results.push({ name, kind, cases: cases.sort((a, b) => a.distance - b.distance) });
      const doubt = doubtAbout(
        cases,
        own.every(({ opening }) => unseen.includes(opening)),
        hits.has(name),
      );
      if (doubt) warnings.push(`${kind} › ${name}: ${doubt}`);
    }
  }
  if (results.length === 0)
    warnings.push('No enemy declares an attack, so there was nothing to dodge. Give a state or a node an "attack".');

  const controls = scene.controls.filter((control) => chords.some((chord) => chord[control]));
  return {
    scene: scene.name,
    settings: {
      seed: world.seed,
      set: world.setup.overrides,
      spawn: { ...start.spawn },
      level: start.level?.name ?? null,
      reaction,
      distances: [...new Set([...distances, ...tried])].sort((a, b) => a - b),
      controls,
      holds: HOLDS,
    },
    passed: results.every(
      ({ cases }) => cases.length > 0 && cases.every(({ verdict }) => verdict === 'safe' || verdict === 'escape'),
    ),
    attacks: results,
    warnings,
  };
}

/** Each way of steering, alone and with each button that is not just an attack: to dodge is not to strike first. */
function chordsFor(world: Simulation, without: readonly string[]): Input[] {
  const { steering, moves, modifiers } = repertoireOf(world);
  const drops = !world.isTopDown && modifiers.includes('down') && world.level.tiles.includes(Tile.oneWay);
  const chords = [
    ...steering,
    ...moves.flatMap((button) => [...steering, ...(drops ? [['down']] : [])].map((held) => [...held, button])),
  ];
  const allowed = chords.filter((held) => held.length > 0 && !held.some((control) => without.includes(control)));
  return [NO_INPUT, ...allowed.map(inputOf)];
}

/** One that the level has, or else a new one where there is room beside another actor. */
function enemyOf(world: Simulation, { name }: Subject): LiveActor | undefined {
  const placed = world.actors.find(({ kind }) => kind === name);
  const spot = world.actors.findLast((actor) => !actor.spec.isProjectile && world.fits(name, actor));
  return placed ?? (spot && world.spawn(name, { x: spot.x, y: spot.y }));
}

/** Of all the ways in which an attack begins. */
async function worstOf(
  world: Simulation,
  cues: readonly Cue[],
  { distance, cornered }: Pick<DodgeCase, 'distance' | 'cornered'>,
  terms: Terms,
): Promise<Judgement | undefined> {
  const judgements = cues.flatMap((cue) => {
    world.rewind(cue.before);
    const positions = findPositions(world.actor(cue.enemyId) as LiveActor, distance, cornered);
    return positions ? [judge(world, cue, positions, terms)] : [];
  });
  const severity = ({ verdict }: Judgement): number => MILDEST_FIRST.indexOf(verdict);
  const [worst] = judgements.sort(
    (a, b) => severity(b) - severity(a) || (a.latestReaction ?? 0) - (b.latestReaction ?? 0),
  );
  if (!worst?.witness) return worst;
  const { ok, hitsTaken, divergence } = await playReplay(world.scene, JSON.parse(JSON.stringify(worst.witness)));
  if (ok && hitsTaken === 0) return worst;
  const sign = divergence?.reason ?? 'the hero is hit in it';
  return refuse(
    'hook',
    world.scene.name,
    `an escape does not replay: ${sign}. Some state is kept outside the brains, which "check" can find.`,
  );
}

function isSafe({ verdict }: DodgeCase): boolean {
  return verdict === 'safe';
}

function doubtAbout(cases: readonly DodgeCase[], isUnseen: boolean, hasHit: boolean): string | undefined {
  if (cases.length === 0) return 'the level has no room for it at any of these distances.';
  const doubts = [
    cases.every(isSafe) &&
      `it misses a hero who stands still, at every distance that was tried${hasHit ? ', though it was seen to hit in play' : ''}`,
    isUnseen && 'it was never seen to begin, so it was forced from a standing start',
  ].filter(Boolean);
  return doubts.length > 0 ? `${doubts.join('; ')}.` : undefined;
}
