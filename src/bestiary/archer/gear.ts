import { isNear } from 'foekit/body';
import type { Hit, Item } from 'foekit/world';
import { isHalloween, localDifficultyOf } from '../field/rules.js';
import { ARMOUR_SLOTS, armourPiece, items, MATERIALS, worthOf } from './items.js';
import type { RuleContext } from './kit.js';

/** Armour is put on from the feet up, and stops early this often, so some archers have it and no helmet. */
const SUIT_ENDS = 0.25;
const LIT_PUMPKINS = 0.1;
const PICK_UP_WITHIN = 0.9;

export function outfit({ body, tuning: { spawn }, memory, random }: RuleContext): void {
  const lucky = (chance: number): boolean => random.chance(chance * localDifficultyOf(body.world));
  const enchanted = (item: Item, traits: Record<string, number>): Item => ({
    ...item,
    traits: { ...item.traits, enchanted: true, ...traits },
  });

  const enchantment = (): Record<string, number> =>
    random.pick<Record<string, number>>([{ power: 1 }, { power: 2 }, { punch: 1 }, { flame: 1 }]);
  body.equip(lucky(spawn.enchantedBow) ? enchanted(items.bow, enchantment()) : items.bow);
  if (lucky(spawn.armour)) {
    const material = random.pick(MATERIALS);
    for (const slot of ARMOUR_SLOTS.toReversed()) {
      const piece = armourPiece(material, slot);
      body.equip(lucky(spawn.enchantedArmour) ? { ...enchanted(piece, {}), armour: (piece.armour ?? 0) + 1 } : piece);
      if (random.chance(SUIT_ENDS)) break;
    }
  }
  memory.loots = lucky(spawn.looter);
  if (isHalloween(body.world) && !body.gear.head && random.chance(spawn.pumpkin)) {
    body.equip(random.chance(LIT_PUMPKINS) ? items.litPumpkin : items.pumpkin);
  }
}

export function loot({ body }: RuleContext): void {
  const { world } = body;
  const drop = world.drops.find(
    (each) => isNear(body, each, PICK_UP_WITHIN) && worthOf(each.item) > worthOf(body.gear[each.item.slot]),
  );
  if (!drop) return;
  world.take(drop);
  const old = body.equip(drop.item);
  if (old && !old.traits?.neverDrops) world.drop(old, body);
}

export function dropSpoils({ body, tuning: { drops }, random }: RuleContext, hit: Hit | undefined): void {
  const { world } = body;
  const killer = hit && world.actor(hit.source);
  if (drops.skull && killer?.tags.includes('charged') && !killer.has('tookASkull')) {
    killer.afflict({ name: 'tookASkull' });
    world.drop(items.skull, body);
  }
  if (killer !== world.hero) return;
  for (const [slot, item] of Object.entries(body.gear)) {
    if (item.traits?.neverDrops || !random.chance(drops.gear)) continue;
    body.unequip(slot);
    world.drop(item, body);
  }
}
