// Items: those that an actor holds and wears, and those that lie on the ground.
import { getOwn, inSave, mapValues } from '../../core/index.js';
import { checkedPoint } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { checkedItem } from '../definitions/items.js';
import { EMPTY, type Field, listField, type ValuesOf } from '../state/fields.js';
import { type ActorState, changeSurroundings, type WorldState } from '../state/state.js';
import { emitEffect, sendEvent } from '../systems/events.js';
import type { Drop, Item } from '../types.js';

type Gear = Readonly<Record<string, Item>>;

const NO_GEAR: Gear = Object.freeze({});
const REDUCTION_PER_ARMOUR = 0.04;
const MAX_ARMOUR = 20;
const MAX_DROPS = 200;

const gear: Field<Gear> = {
  initial: NO_GEAR,
  omitted: NO_GEAR,
  load: (data, place) =>
    Object.freeze(mapValues(inSave.record(data, place), (item, slot) => checkedItem(item, inSave, `${place}.${slot}`))),
};

export const GEAR_FIELDS = { gear };
/** All worlds share the initial list of drops, and users can reach it, so it is frozen. */
export const DROP_FIELDS = { drops: { ...listField(loadDrop, undefined, MAX_DROPS), initial: EMPTY } };

declare module '../state/state.js' {
  interface ExtraFields extends ValuesOf<typeof GEAR_FIELDS> {}
  interface SurroundingFields extends ValuesOf<typeof DROP_FIELDS> {}
}

export function gearOf({ extras }: ActorState): Gear {
  return extras?.gear ?? NO_GEAR;
}

/** Puts an item in a slot, or empties the slot. Returns the item that was there. */
export function setGear(actor: ActorState, slot: string, item: Item | undefined): Item | undefined {
  const before = gearOf(actor);
  const old = getOwn(before, slot);
  const { [slot]: _, ...others } = before;
  if (item || old) actor.ensureExtras().gear = Object.freeze(item ? { ...before, [slot]: item } : others);
  return old;
}

export function wearOut(actor: ActorState, slot: string, amount: number): void {
  const item = getOwn(gearOf(actor), slot);
  if (amount === 0 || item?.durability === undefined) return;
  const wear = (item.wear ?? 0) + amount;
  const isBroken = wear >= item.durability;
  setGear(actor, slot, isBroken ? undefined : Object.freeze({ ...item, wear }));
  if (!isBroken) return;
  emitEffect(actor.world, 'break', item.name, actor);
  sendEvent(actor, 'broke', item);
}

/** An item's armour counts only while the item is in its own slot. */
export function damageAfterArmour({ extras }: ActorState, damage: number): number {
  if (!extras) return damage;
  const worn = Object.entries(extras.gear).filter(([slot, item]) => item.slot === slot);
  const armour = worn.reduce((sum, [, item]) => sum + (item.armour ?? 0), 0);
  return damage * (1 - Math.min(armour, MAX_ARMOUR) * REDUCTION_PER_ARMOUR);
}

export function addDrop(world: WorldState, at: Point, item: Item): void {
  changeSurroundings(world, { drops: [...world.surroundings.drops, Object.freeze({ ...at, item })].slice(-MAX_DROPS) });
}

export function removeDrop(world: WorldState, drop: Drop): void {
  changeSurroundings(world, { drops: world.surroundings.drops.filter((each) => each !== drop) });
}

function loadDrop(data: unknown, place: string): Drop {
  const { item } = inSave.record(data, place);
  return Object.freeze({ ...checkedPoint(data, inSave, place), item: checkedItem(item, inSave, `${place}.item`) });
}
