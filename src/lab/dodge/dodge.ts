import { inArgument } from '../../core/index.js';
import { Tile } from '../../level/index.js';
import { type Input, type Scene, TICKS_PER_SECOND } from '../../world/index.js';
import type { LiveActor, Simulation } from '../../world/internal.js';
import { type Remark, SEPARATOR } from '../check/finding.js';
import { isScene, type Subject, subjectsOf } from '../check/subject.js';
import { inputOf, type Repertoire, repertoireOf } from '../repertoire.js';
import { isStopped } from '../task.js';
import { type Attack, attacksOf } from './attacks.js';
import { NO_INPUT } from './bout.js';
import { casesAt, doubtAbout, isFair, isSafe } from './cases.js';
import type { Terms } from './judge.js';
import { type Observation, observe } from './observe.js';
import { chosenFrom, type DodgeOptions, NEAREST, settled } from './options.js';
import type { DodgeAttack, DodgeCase, DodgeResult } from './result.js';
import { HOLDS } from './search.js';

/** Finds out whether each attack of each enemy can be escaped, and how late. */
export async function dodge(scene: Scene, options: DodgeOptions = {}): Promise<DodgeResult> {
  if (!isScene(scene)) return inArgument.wrong(scene, 'dodge', 'a scene made by scene()');
  const { reaction, distances, without, budget, start } = settled(scene, options);
  const world = (await scene.start(start)) as Simulation;
  const first = world.snapshot();
  const subjects = subjectsOf(scene, start.set).filter(({ isOnHerosSide }) => !isOnHerosSide);
  const creatures = subjects.filter(({ isProjectile }) => !isProjectile);
  const repertoire = repertoireOf(world);
  const terms: Terms = {
    chords: chordsFor(world, repertoire, without),
    runSpeed: repertoire.runSpeed,
    reaction: Math.ceil(reaction * TICKS_PER_SECOND - 1e-9),
    budget,
    // A shot's own brain may name its attack otherwise than its shooter does, and is part of that attack all the same.
    attacks: new Set(creatures.flatMap(attacksOf).map(({ name }) => name)),
    attackers: new Set(creatures.filter((each) => attacksOf(each).length > 0).map(({ name }) => name)),
  };
  const declared = new Set(['contact', ...subjects.flatMap(attacksOf).map(({ name }) => name)]);
  const chosen = chosenFrom(terms.attacks, options);
  const isChosen = ({ name }: Attack): boolean => chosen.has(name);
  const total = creatures.flatMap(attacksOf).filter(isChosen).length;
  const results: DodgeAttack[] = [];
  const notes: Remark[] = [];
  let complete = true;

  const tryAttack = async (kind: string, attack: Attack, { cues, unseen, hits }: Observation): Promise<void> => {
    const { name } = attack;
    const own = cues.filter(({ opening }) => opening.attack === attack);
    const cases: DodgeCase[] = [];
    const tryAt = async (distance: number): Promise<void> => {
      complete &&= !(await isStopped(options.signal));
      if (!complete) return;
      options.onProgress?.({ done: results.length, total, kind, attack: name, distance });
      cases.push(...(await casesAt(world, own, distance, terms)));
    };
    for (const distance of distances) await tryAt(distance);
    // A dive from overhead, or a short reach, misses at all the usual distances.
    const seenAt = hits.get(name);
    const from = seenAt === undefined ? undefined : Math.max(Math.floor(seenAt * 10) / 10, NEAREST);
    if (from && !options.distances && cases.every(isSafe) && !distances.includes(from)) await tryAt(from);
    if (!complete) return;

    results.push({ name, kind, cases: cases.sort((a, b) => a.distance - b.distance) });
    const isUnseen = own.every(({ opening }) => unseen.includes(opening));
    const message = doubtAbout(cases, isUnseen, hits.has(name) ? { from } : undefined);
    if (message) notes.push({ where: kind + SEPARATOR + name, message });
  };

  for (const subject of creatures) {
    const { name: kind } = subject;
    const attacks = attacksOf(subject);
    if (!complete || (options.attacks && !attacks.some(isChosen))) continue;
    world.rewind(first);
    const enemy = enemyOf(world, subject);
    if (!enemy) {
      if (attacks.length > 0)
        notes.push({ where: kind, message: 'none is in the level, and there is no room for one, so it was left out.' });
      continue;
    }
    const observation = observe(world, enemy, attacks);
    for (const name of [...observation.hits.keys()].filter((each) => !declared.has(each)))
      notes.push({
        where: kind,
        message: `the hero was hit by "${name}", which is neither a declared attack nor contact. If it is an attack, give its state or node an "attack".`,
      });
    for (const attack of attacks.filter(isChosen)) await tryAttack(kind, attack, observation);
  }
  if (total === 0)
    notes.push({
      where: scene.name,
      message: 'no enemy declares an attack, so there was nothing to dodge. Give a state or a node an "attack".',
    });

  const tried = results.flatMap(({ cases }) => cases.map(({ distance }) => distance));
  return {
    scene: scene.name,
    ok: complete && results.every(({ cases }) => cases.length > 0 && cases.every(isFair)),
    complete,
    settings: {
      seed: world.seed,
      set: world.setup.overrides,
      spawn: { ...start.spawn },
      level: start.level?.name ?? null,
      reaction,
      distances: [...new Set([...distances, ...tried])].sort((a, b) => a - b),
      controls: scene.controls.filter((control) => terms.chords.some((chord) => chord[control])),
      holds: HOLDS,
    },
    attacks: results,
    notes,
  };
}

/** Each way of steering, alone and with each button that is not just an attack: to dodge is not to strike first. */
function chordsFor(world: Simulation, { steering, moves, modifiers }: Repertoire, without: readonly string[]): Input[] {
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
