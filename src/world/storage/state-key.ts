// The number by which a search recognises a state that it has been in before.
import { mix, streamFor } from '../../core/index.js';
import { EXTRA_FIELDS, SURROUNDING_FIELDS } from '../features/tables.js';
import { ACTOR_FIELDS, type AnyTable } from '../state/fields.js';
import type { WorldState } from '../state/state.js';

/** Numbers that differ by less than one part in this many, such as a 256th of a tile, count as the same. */
const PRECISION = 256;
const TWO_TO_32 = 0x1_0000_0000;

interface KeyField {
  readonly name: string;
  readonly initial: unknown;
}

const [OF_ACTOR, OF_EXTRAS, OF_SURROUNDINGS] = [ACTOR_FIELDS, EXTRA_FIELDS, SURROUNDING_FIELDS].map((table: AnyTable) =>
  Object.entries(table).flatMap(([name, { initial, isCosmetic }]) => (isCosmetic ? [] : { name, initial })),
);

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

  /** Most fields have their initial value or are empty, and it is quicker to add only the others. */
  addFields(fields: readonly KeyField[], owner: object): void {
    for (let i = 0; i < fields.length; i++) {
      const value = Reflect.get(owner, fields[i].name);
      if (value === fields[i].initial || value?.length === 0) continue;
      this.addInteger(i + 1);
      this.add(value);
    }
    this.addInteger(0);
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
  builder.addFields(OF_SURROUNDINGS, world.surroundings);
  for (const actor of world.actors) {
    const { brain, extras } = actor;
    builder.addFields(OF_ACTOR, actor);
    if (extras) builder.addFields(OF_EXTRAS, extras);
    if (!brain) continue;
    builder.addInteger(brain.random.state);
    for (const value of brain.program.behaviour.stateKey(brain.cells)) builder.addInteger(value);
    builder.addMemory(brain.memory);
  }
  for (const { x, y } of world.physics?.view() ?? []) builder.add(x + y * PRECISION);
  return builder.key;
}
