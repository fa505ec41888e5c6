import { brainsFor } from 'foekit';

/** A machine, selector or tree on a plain body, with a log of its entries (+), exits (-) and of what its hooks note. */
export function started(config, { tuning, memory, body = {}, seed } = {}) {
  const kit = brainsFor()({ name: 'imp', tuning, memory });
  const log = [];
  const note = (text) => () => log.push(text);
  const source = typeof config === 'function' ? config({ ...kit, note, log }) : config;
  const definition = kit[source.goals ? 'goalSelector' : source.states ? 'machine' : 'tree'](source);
  const entries = [];
  const trace = (entry) => {
    entries.push(entry);
    if (entry.event === 'enter' || entry.event === 'start') log.push(`+${entry.name}`);
    if (entry.event === 'exit' || entry.event === 'stop') log.push(`-${entry.name}`);
  };
  const brain = definition.spawn(body, { seed, trace });
  return { definition, brain, body, entries, take: () => log.splice(0).join(' ') };
}

export function tick(brain, ticks = 1, rate = 60) {
  for (let i = 0; i < ticks; i++) brain.tick(1 / rate);
}

export function ticksUntil(brain, state, rate = 60) {
  for (let ticks = 1; ticks < 10_000; ticks++) {
    brain.tick(1 / rate);
    if (brain.is(state)) return ticks;
  }
  throw new Error(`never reached ${state}`);
}

export const throughJson = (value) => JSON.parse(JSON.stringify(value));
export const flag =
  (name) =>
  ({ body }) =>
    Boolean(body[name]);
