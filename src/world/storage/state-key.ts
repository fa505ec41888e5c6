// The number by which a search recognises a state that it has been in before.
import { mix, streamFor } from '../../core/index.js';
import { EXTRA_FIELDS, SURROUNDING_FIELDS } from '../features/tables.js';
import { ACTOR_FIELDS, type FieldTable } from '../state/fields.js';
import type { ActorFields, WorldState } from '../state/state.js';

/** Numbers that differ by less than one part in this many, such as a 256th of a tile, count as the same. */
const PRECISION = 256;
const TWO_TO_32 = 0x1_0000_0000;

class KeyBuilder {
  private low = 0;
  private high = 0;

  get key(): number {
    return (this.high >>> 11) * TWO_TO_32 + (this.low >>> 0);
  }

  addInteger(value: number): void {
    this.low = mix(this.low ^ value ^ mix(value / TWO_TO_32));
    this.high = mix(this.high + this.low);
  }

  add(value: unknown): void {
    if (typeof value === 'string') for (let i = 0; i < value.length; i++) this.addInteger(value.charCodeAt(i));
    else if (typeof value !== 'object' || value === null) this.addInteger(Math.round(Number(value) * PRECISION));
    else {
      const parts = Array.isArray(value) ? value : Object.entries(value);
      this.addInteger(parts.length);
      for (const part of parts) this.add(part);
    }
  }

  addFields<Values>(table: FieldTable<Values>, owner: Values): void {
    for (const name in table) if (!table[name].isCosmetic) this.add(owner[name]);
  }

  /** Lists and objects in a memory must match exactly. */
  addMemory(memory: object): void {
    for (const value of Object.values(memory)) {
      if (typeof value === 'number' || typeof value === 'boolean') this.add(value);
      else this.addInteger(streamFor(JSON.stringify(value)));
    }
  }
}

/** Returns 53 bits that are equal for states with the same future, however those states were reached. */
export function stateKeyOf(world: WorldState, context: number): number {
  const builder = new KeyBuilder();
  builder.addInteger(context);
  builder.addInteger(world.buttons.held);
  builder.addInteger(world.random.state);
  builder.add(world.rawTimeScale);
  builder.addMemory(world.memory);
  builder.add(world.surroundings.tileChanges);
  builder.addFields(SURROUNDING_FIELDS, world.surroundings);
  for (const actor of world.actors) {
    const { brain, extras } = actor;
    builder.addFields<ActorFields>(ACTOR_FIELDS, actor);
    if (extras) builder.addFields(EXTRA_FIELDS, extras);
    if (!brain) continue;
    builder.addInteger(brain.random.state);
    for (const value of brain.program.behaviour.stateKey(brain.cells)) builder.addInteger(value);
    builder.addMemory(brain.memory);
  }
  for (const { x, y } of world.physics?.view() ?? []) builder.add(x + y * PRECISION);
  return builder.key;
}
