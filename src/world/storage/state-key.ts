// The number by which a search recognises a state that it has been in before.

import { isRecord, mix, type Stored } from '../../core/index.js';
import { addBulletsToKey } from '../features/bullets/keys.js';
import { EXTRA_FIELDS, SURROUNDING_FIELDS } from '../features/tables.js';
import { ACTOR_FIELDS, type AnyTable } from '../state/fields.js';
import type { WorldState } from '../state/state.js';
import { listTileChanges } from '../state/tile-changes.js';

/** Numbers that differ by less than one part in this many, such as a 256th of a tile, count as the same. */
const PRECISION = 256;
const TWO_TO_32 = 0x1_0000_0000;

const [OF_ACTOR, OF_EXTRAS, OF_SURROUNDINGS] = [ACTOR_FIELDS, EXTRA_FIELDS, SURROUNDING_FIELDS].map((table: AnyTable) =>
  Object.entries(table).flatMap(([name, { initial, isCosmetic }]) => (isCosmetic ? [] : { name, initial })),
);

/** These words tell one sort of value from another, and where a text or an object ends. */
const MARKS = { nothing: -1, false: -2, true: -3, text: -4, object: -5, end: -6 } as const;

/** It does the job of core's `Hasher`, but rounds numbers and allocates far less, because a search makes many keys. */
class KeyBuilder {
  private low = 0;
  private high = 0;

  get key(): number {
    return (this.high >>> 11) * TWO_TO_32 + (this.low >>> 0);
  }

  addWord(word: number): void {
    this.low = mix(this.low ^ word);
    this.high = mix(this.high + this.low);
  }

  addInteger(value: number): void {
    // The first word is never negative, and so is never a mark.
    this.addWord(Math.floor(value / TWO_TO_32) & 0x7fff_ffff);
    this.addWord(value);
  }

  /** A number that is not finite is added as text, and a list as an object. */
  add(value: unknown): void {
    if (typeof value === 'number' && Number.isFinite(value)) this.addInteger(Math.round(value * PRECISION));
    else if (typeof value === 'boolean') this.addWord(value ? MARKS.true : MARKS.false);
    else if (value === undefined || value === null) this.addWord(MARKS.nothing);
    else if (typeof value === 'object') this.addMembers(value as Stored);
    else this.addText(String(value));
  }

  private addMembers(object: Stored): void {
    this.addWord(MARKS.object);
    for (const key in object) {
      this.addText(key);
      this.add(object[key]);
    }
    this.addWord(MARKS.end);
  }

  private addText(text: string): void {
    this.addWord(MARKS.text);
    for (let i = 0; i < text.length; i++) this.addWord(text.charCodeAt(i));
    this.addWord(MARKS.end);
  }

  /** Most fields are empty or have their initial value, and it is quicker to add only the others. */
  addFields(fields: typeof OF_ACTOR, owner: object): void {
    for (let i = 0; i < fields.length; i++) {
      const value = (owner as Stored)[fields[i].name];
      // An object is added even if it is the initial one, because an equal copy must give the same key.
      if (Array.isArray(value) ? value.length === 0 : value === fields[i].initial && !isRecord(value)) continue;
      this.addWord(i);
      this.add(value);
    }
    this.addWord(MARKS.end);
  }

  /** Lists and objects in a memory must match exactly. */
  addMemory(memory: object): void {
    for (const value of Object.values(memory)) this.add(typeof value === 'object' ? JSON.stringify(value) : value);
  }
}

/** Returns 53 bits that are equal for states with the same future, however those states were reached. */
export function stateKeyOf(world: WorldState, context: number): number {
  const builder = new KeyBuilder();
  builder.addInteger(context);
  builder.addWord(world.buttons.held);
  for (const { held } of world.buttons.others) builder.addWord(held);
  builder.addWord(world.random.state);
  builder.add(world.rawTimeScale);
  builder.add(world.motion.hasGravity);
  builder.addMemory(world.memory);
  builder.add(listTileChanges(world.surroundings.tileChanges, world.level));
  builder.addFields(OF_SURROUNDINGS, world.surroundings);
  for (const actor of world.actors) {
    const { brain, extras } = actor;
    builder.add(actor.kind);
    builder.add(actor.origin.load);
    // A projectile changes sides when it is reflected.
    if (actor.spec.isProjectile) builder.add(actor.team);
    builder.addFields(OF_ACTOR, actor);
    if (extras) builder.addFields(OF_EXTRAS, extras);
    if (!brain) continue;
    builder.addWord(brain.random.state);
    for (const value of brain.program.behaviour.stateKey(brain.cells)) builder.addInteger(value);
    builder.addMemory(brain.memory);
  }
  for (const { x, y, angle } of world.physics?.view() ?? []) builder.add([x, y, angle]);
  if (world.bullets) addBulletsToKey(world.bullets.pool, builder);
  return builder.key;
}
