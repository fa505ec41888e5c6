import { refuse } from '../../core/index.js';
import { playReplay } from '../../world/index.js';
import type { LiveActor, Simulation } from '../../world/internal.js';
import { findPositions } from './arena.js';
import { type Judgement, judge, type Terms } from './judge.js';
import type { DodgeCase, Verdict } from './result.js';
import type { Cue } from './stage.js';

const MILDEST_FIRST: readonly Verdict[] = ['safe', 'escape', 'unknown', 'none', 'instant'];

/** One attack at one distance: in the open and cornered, where the level has room. */
export async function casesAt(
  world: Simulation,
  cues: readonly Cue[],
  distance: number,
  terms: Terms,
): Promise<DodgeCase[]> {
  const cases: DodgeCase[] = [];
  for (const cornered of [false, true]) {
    const judgement = await worstOf(world, cues, { distance, cornered }, terms);
    if (judgement) cases.push({ distance, cornered, ...judgement });
  }
  return cases;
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

export function isSafe({ verdict }: DodgeCase): boolean {
  return verdict === 'safe';
}

export function isFair({ verdict }: DodgeCase): boolean {
  return verdict === 'safe' || verdict === 'escape';
}

/** Why an attack's cases may not tell the whole story. */
export function doubtAbout(
  cases: readonly DodgeCase[],
  isUnseen: boolean,
  seenToHit: { from?: number } | undefined,
): string | undefined {
  if (cases.length === 0) return 'the level has no room for it at any of these distances.';
  const from = seenToHit?.from === undefined ? '' : `, from ${seenToHit.from} tiles`;
  const doubts = [
    cases.every(isSafe) &&
      `it misses a hero who stands still, at every distance that was tried${seenToHit ? `, though it was seen to hit in play${from}` : ''}`,
    isUnseen && 'it was never seen to begin, so it was forced from a standing start',
  ].filter(Boolean);
  return doubts.length > 0 ? `${doubts.join('; ')}.` : undefined;
}
