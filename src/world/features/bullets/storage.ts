// The saved form of a pool. It holds the values that each bullet and pattern was fired with, and refers to no kind, so it
// opens whatever has become of the kind's patterns since.
import { definedFields, hypot, inSave, loadTime, refuse, type Stored, saveTime } from '../../../core/index.js';
import { ID_LIMITS, MAX_BULLETS } from '../../constants.js';
import { MAX_PATTERN_BULLETS, PatternReader } from '../../definitions/pattern-data.js';
import { compileBullet, compilePattern, type PatternSpec, SPEED_FACTORS } from '../../definitions/patterns.js';
import type { Emitter } from './emitter.js';
import type { BulletPool } from './pool.js';
import { type BulletSource, STRIDE, Volley } from './volley.js';

const SOURCE_KEYS = ['shooter', 'firedBy', 'team', 'attack', 'mirrored', 'fromSplit'];
const VOLLEY_KEYS = ['bullet', ...SOURCE_KEYS, 'age', 'tracedFrom', 'x', 'y', 'starts'];
const EMITTER_KEYS = ['pattern', ...SOURCE_KEYS, 'name', 'fired', 'wait', 'x', 'y', 'starts'];
const COORDINATE = { min: -1e15, max: 1e15 } as const;

/** Gives each different bullet or pattern an index, so that a save holds it only once. */
class Table {
  readonly entries: unknown[] = [];
  private readonly byObject = new Map<object, number>();
  private readonly byText = new Map<string, number>();

  indexOf(data: object): number {
    const known = this.byObject.get(data);
    if (known !== undefined) return known;
    const text = JSON.stringify(data);
    const index = this.byText.get(text) ?? this.entries.push(JSON.parse(text)) - 1;
    this.byText.set(text, index);
    this.byObject.set(data, index);
    return index;
  }
}

/** Returns the field `bullets` of a saved state, or no field if nothing is flying or waiting to be fired. */
export function saveBullets(pool: BulletPool | undefined): Stored {
  if (!pool) return {};
  const { clock, host } = pool;
  const [bullets, patterns] = [new Table(), new Table()];
  const volleys = pool.volleys.flatMap((volley) => {
    const { bullet, source, firedAt, tracedFrom, x, y } = volley;
    const starts = volley.flyingStarts(clock - firedAt, host.level);
    if (starts.length === 0) return [];
    const times = { age: saveTime(clock - firedAt), tracedFrom: tracedFrom === 0 ? undefined : saveTime(tracedFrom) };
    const index = bullets.indexOf(bullet.data);
    return definedFields({ bullet: index, ...saveSource(source), ...times, x, y, starts: saveStarts(starts) });
  });
  const emitters = pool.emitters.map(({ pattern, source, name, at, starts, fired, due }) =>
    definedFields({
      pattern: patterns.indexOf(pattern.data),
      ...saveSource(source),
      ...{ name, fired, wait: saveTime(due - clock), x: at?.x, y: at?.y, starts: starts && saveStarts(starts) },
    }),
  );
  if (volleys.length === 0 && emitters.length === 0) return {};
  return { bullets: { types: bullets.entries, patterns: patterns.entries, volleys, emitters } };
}

function saveSource({ shooter, firedBy, team, attack, mirror, isSplit }: BulletSource): Stored {
  const [mirrored, fromSplit] = [mirror < 0 || undefined, isSplit || undefined];
  return { shooter, firedBy: firedBy || undefined, team, attack, mirrored, fromSplit };
}

/** Adding 0 turns -0 into 0, as JSON does. */
function saveStarts(starts: Float64Array): number[] {
  return Array.from(starts, (number) => number + 0);
}

/** Fills an empty pool. Its level must have been loaded already. */
export function loadBullets(pool: BulletPool, data: unknown, place: string): void {
  const saved = inSave.record(data, place, ['types', 'patterns', 'volleys', 'emitters']);
  const listAt = <Item>(key: string, load: (item: unknown, place: string) => Item): Item[] =>
    Array.from(inSave.list(saved[key], `${place}.${key}`, MAX_BULLETS), (item, i) =>
      load(item, `${place}.${key}[${i}]`),
    );
  const reader = (): PatternReader<number> =>
    new PatternReader(inSave, '', (path, given, limits) => inSave.number(given, path, limits));
  const types = listAt('types', (item, at) => compileBullet(reader().bullet(item, at), 'save', at));
  const patterns = listAt('patterns', (item, at) => compilePattern(reader().pattern(item, at), 'save', at));

  listAt('volleys', (item, at) => {
    const fields = inSave.record(item, at, VOLLEY_KEYS);
    const bullet = entryOf(types, fields.bullet, `${at}.bullet`);
    const age = loadTime(fields.age, `${at}.age`);
    const tracedFrom = loadTime(fields.tracedFrom ?? 0, `${at}.tracedFrom`);
    if (age >= bullet.lifetime) inSave.wrong(fields.age, `${at}.age`, "an age below the bullet's lifetime");
    if (tracedFrom > age) inSave.wrong(fields.tracedFrom, `${at}.tracedFrom`, "a time no later than the volley's age");
    const { x, y } = loadPoint(fields, at);
    const starts = loadStarts(fields.starts, `${at}.starts`);
    if (bullet.split) checkSize(bullet.split, starts, at);
    pool.add(new Volley(bullet, loadSource(fields, at), pool.clock - age, x, y, starts, tracedFrom, pool.host.level));
    if (pool.size > MAX_BULLETS) refuse('save', `${place}.volleys`, `a world holds at most ${MAX_BULLETS} bullets.`);
  });

  const emitters = listAt('emitters', (item, at): Emitter => {
    const fields = inSave.record(item, at, EMITTER_KEYS);
    const pattern = entryOf(patterns, fields.pattern, `${at}.pattern`);
    const name = fields.name === undefined ? undefined : inSave.text(fields.name, `${at}.name`);
    // Only a named emitter has a shooter to follow.
    const isMissing = (key: string): boolean => name !== undefined && fields[key] === undefined;
    const starts = isMissing('starts') ? undefined : loadStarts(fields.starts, `${at}.starts`);
    if (starts) checkSize(pattern, starts, at);
    return {
      pattern,
      source: loadSource(fields, at),
      name,
      at: isMissing('x') && isMissing('y') ? undefined : loadPoint(fields, at),
      starts,
      fired: inSave.number(fields.fired, `${at}.fired`, { min: 0, max: pattern.repeat - 1, integer: true }),
      due: pool.clock + loadTime(fields.wait, `${at}.wait`),
    };
  });
  for (const emitter of emitters) pool.addEmitter(emitter);
  if (pool.emitters.length < emitters.length)
    refuse('save', `${place}.emitters`, `they can hold at most ${MAX_BULLETS} starts in all.`);
}

/** A pattern is fired from each of its starts, and no kind's pattern comes to more than these limits in that way. */
function checkSize({ largestVolley, total }: PatternSpec, starts: Float64Array, place: string): void {
  const count = starts.length / STRIDE;
  if (count * largestVolley > MAX_BULLETS)
    refuse('save', place, `it would fire more than ${MAX_BULLETS} bullets at once.`);
  if (count * total > MAX_PATTERN_BULLETS)
    refuse('save', place, `it would fire more than ${MAX_PATTERN_BULLETS} bullets in all.`);
}

function entryOf<Entry>(entries: readonly Entry[], index: unknown, place: string): Entry {
  const entry = entries[inSave.number(index, place, { min: 0, integer: true })];
  return entry ?? inSave.wrong(index, place, `an index below ${entries.length}`);
}

function loadSource(fields: Stored, place: string): BulletSource {
  return {
    shooter: inSave.number(fields.shooter, `${place}.shooter`, ID_LIMITS),
    firedBy: fields.firedBy === undefined ? 0 : inSave.number(fields.firedBy, `${place}.firedBy`, ID_LIMITS),
    team: inSave.text(fields.team, `${place}.team`),
    attack: inSave.text(fields.attack, `${place}.attack`),
    mirror: inSave.flag(fields.mirrored ?? false, `${place}.mirrored`) ? -1 : 1,
    isSplit: inSave.flag(fields.fromSplit ?? false, `${place}.fromSplit`),
  };
}

function loadPoint(fields: Stored, place: string): { x: number; y: number } {
  return { x: inSave.number(fields.x, `${place}.x`, COORDINATE), y: inSave.number(fields.y, `${place}.y`, COORDINATE) };
}

function loadStarts(data: unknown, place: string): Float64Array {
  const numbers = inSave.list(data, place, MAX_BULLETS * STRIDE);
  if (numbers.length === 0 || numbers.length % STRIDE !== 0)
    refuse('save', place, `expected ${STRIDE} numbers for each bullet, but there are ${numbers.length} in all.`);
  const starts = Float64Array.from(numbers, (number) => inSave.number(number, place, COORDINATE));
  for (let at = 0; at < starts.length; at += STRIDE) {
    const scale = hypot(starts[at + 2], starts[at + 3]);
    // The margins allow for rounding.
    if (scale < SPEED_FACTORS.min / 2 || scale > SPEED_FACTORS.max * 2)
      refuse('save', `${place}[${at + 2}]`, `a direction cannot have the length ${scale}.`);
  }
  return starts;
}
