// The weapons, arrows and armour that archers carry and drop.

import type { Item } from 'foekit/world';

export const MATERIALS = ['leather', 'gold', 'iron'] as const;
export const ARMOUR_SLOTS = ['head', 'chest', 'legs', 'feet'] as const;
const HANDS = ['mainHand', 'offHand'] as const;

type Material = (typeof MATERIALS)[number];
type ArmourSlot = (typeof ARMOUR_SLOTS)[number];

const PIECES = { head: 'helmet', chest: 'chestplate', legs: 'leggings', feet: 'boots' };
const HELMET_DURABILITY = { leather: 55, gold: 77, iron: 165 };
const ARMOUR = {
  leather: { head: 1, chest: 3, legs: 2, feet: 1 },
  gold: { head: 2, chest: 5, legs: 3, feet: 1 },
  iron: { head: 3, chest: 6, legs: 5, feet: 2 },
};

export function armourPiece(material: Material, slot: ArmourSlot): Item {
  const durability = slot === 'head' ? { durability: HELMET_DURABILITY[material] } : {};
  return {
    name: `${material} ${PIECES[slot]}`,
    slot,
    armour: ARMOUR[material][slot],
    ...durability,
    traits: { material },
  };
}

/**
 * The field's items. Any item with the trait `bow` is a bow. A bow can also have levels of `power`, `punch` and
 * `flame`, and `fires`, which names a kind of projectile to shoot in place of an arrow.
 */
export const items: Readonly<
  Record<
    | 'bow'
    | 'flameBow'
    | 'sword'
    | 'arrows'
    | 'poisonArrows'
    | 'leatherHelmet'
    | 'goldHelmet'
    | 'ironHelmet'
    | 'ironChestplate'
    | 'pumpkin'
    | 'litPumpkin'
    | 'skull',
    Item
  >
> = Object.freeze({
  bow: { name: 'bow', slot: 'mainHand', traits: { bow: true } },
  flameBow: { name: 'flame bow', slot: 'mainHand', traits: { bow: true, power: 1, punch: 1, flame: 1 } },
  sword: { name: 'sword', slot: 'mainHand', traits: { damage: 3 } },
  arrows: { name: 'arrows', slot: 'offHand', traits: { arrows: true } },
  poisonArrows: {
    name: 'poison arrows',
    slot: 'offHand',
    inflicts: [{ name: 'poisoned', seconds: 4, damage: 1 }],
    traits: { arrows: true },
  },
  leatherHelmet: armourPiece('leather', 'head'),
  goldHelmet: armourPiece('gold', 'head'),
  ironHelmet: armourPiece('iron', 'head'),
  ironChestplate: armourPiece('iron', 'chest'),
  pumpkin: { name: 'pumpkin', slot: 'head', traits: { neverDrops: true } },
  litPumpkin: { name: 'lit pumpkin', slot: 'head', traits: { neverDrops: true } },
  skull: { name: 'skull', slot: 'trophy' },
});

export function traitLevel(item: Item | undefined, trait: string): number {
  return Number(item?.traits?.[trait] ?? 0);
}

export function handWithBow(gear: Readonly<Record<string, Item>>): (typeof HANDS)[number] | undefined {
  return HANDS.find((hand) => gear[hand]?.traits?.bow);
}

/** Returns how much an archer wants an item, compared with others for the same slot. Any bow beats any blade. */
export function itemValue(item: Item | undefined): number {
  if (!item || item.slot === 'trophy') return 0;
  if (item.traits?.bow) return 100 + traitLevel(item, 'power') + traitLevel(item, 'punch') + traitLevel(item, 'flame');
  return 1 + (item.armour ?? 0) + traitLevel(item, 'damage') + (item.inflicts?.length ?? 0);
}
