// `dodge` on pairs of fights whose truth is known without it. `pairs.test.ts` checks that truth with a scripted hero.
import { playReplay } from 'foekit/game';
import { dodge } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { sized } from '../../support/size.ts';
import { pairs } from './pairs.ts';

/** The type of failure that each flaw is, by the name of its pair. Any other is a plain `no-escape`. */
const TYPES = {
  'a chain in a tree': 'chain',
  'two enemies, from above': 'overlap',
  'an answer to a roll': 'chain',
  'the end of a range': 'narrow',
  'tells that differ too late': 'look-alike',
  'a window of 2 ticks': 'narrow',
  'delayed harm in an own game': 'unannounced',
  'tells that look alike in an own game': 'look-alike',
};

/** Plays a replay, and returns whether the hero ends it with less health than he ever had, or has lost. */
async function showsHarm(game, witness) {
  const healths = [];
  const step = (fight, input, edits) => {
    healths.push(fight.hero.health);
    const effects = fight.step(input, edits);
    healths.push(fight.hero.health);
    return effects;
  };
  const { ok, outcome, hitsTaken } = await game.playReplay(JSON.parse(JSON.stringify(witness)), { step });
  return ok && (hitsTaken > 0 || outcome === 'lost' || healths.at(-1) < healths.at(-2));
}

describe.each(pairs)('$name', { timeout: 240_000 }, ({ name, flawed, mended }) => {
  test('fails in the real fight, with replays that show the harm', async () => {
    const { ok, realFight, attacks } = await dodge(flawed, { distances: [3], budget: sized(15_000, undefined) });
    expect(ok).toBe(false);
    expect(realFight.failures.map(({ type }) => type)).toContain(TYPES[name] ?? 'no-escape');
    const ofCases = attacks.flatMap(({ cases }) => cases.flatMap(({ failureWitness }) => failureWitness ?? []));
    for (const witness of [...realFight.failures.map((failure) => failure.witness), ...ofCases])
      expect(await showsHarm(flawed, witness)).toBe(true);
  });

  test('passes once it is mended, with replays that show the escapes', async () => {
    const { ok, realFight, attacks } = await dodge(mended, { distances: [3] });
    expect({ ok, failures: realFight.failures.map(({ message }) => message) }).toEqual({ ok: true, failures: [] });
    expect(realFight.situations).toBeGreaterThan(50);
    for (const { witness } of attacks.flatMap(({ cases }) => cases).filter((each) => each.witness))
      expect(await playReplay(mended, witness)).toMatchObject({ ok: true, hitsTaken: 0 });
  });
});
