import { brainsFor } from 'foekit';
import { check } from 'foekit/lab';
import { dummy, room } from '../support/worlds.js';

export const kit = brainsFor()({ name: 'imp', tuning: { windUp: 0.5, rare: 1 }, memory: { count: 0, list: [] } });
export const { machine, goalSelector, guard, all, any, not, tuned } = kit;

export const never = (label = 'never') => guard(label, () => false);
export const back = { after: { seconds: 0.5, to: 'idle' } };
export const onTo = (to, seconds = 0.5) => ({ after: { seconds, to } });

/** A machine that starts in `idle`. */
export const chart = (states, more = {}) => machine({ initial: 'idle', states, ...more });
export const impRoom = (brain, body = {}, rules = {}) => room(dummy({ name: 'imp', brain, ...body }), rules);

export async function findingsOf(brain, { body, rules, ...options } = {}) {
  return (await check(impRoom(brain, body, rules), { runs: 3, seconds: 10, ...options })).findings;
}

export const brief = (findings) => findings.map(({ severity, rule, where }) => `${severity} ${rule} ${where}`);
