// The archer's body, and the rules that act on it whatever its brain does: sunburn, snow, equipment and drops.

import { isNear } from 'foekit/body';
import { creature, type Hit, type Item, type Kind } from 'foekit/world';
import {
  applyWeather,
  burning,
  FIELD_BODY,
  isHalloween,
  isWet,
  localDifficultyOf,
  terrainUnder,
} from '../field/rules.js';
import { goalGizmos } from '../goals/index.js';
import { arrow } from './bow.js';
import { archerBrain } from './brain.js';
import { ARMOUR_SLOTS, armourPiece, items, itemValue, MATERIALS } from './items.js';
import type { ArcherRuleContext } from './tuning.js';

const SUNBURN_INTERVAL = 0.05;

function sunburn({ body, tuning: { sun }, random }: ArcherRuleContext): void {
  if (!body.world.isDay || terrainUnder(body) === 'shade' || isWet(body)) return;
  for (let beats = body.beats(SUNBURN_INTERVAL); beats > 0; beats--) {
    if (!random.chance(sun.chance)) continue;
    if (body.gear.head) body.wearOut('head', random.integer(0, 1));
    else body.afflict(burning(sun.seconds, sun.damage));
  }
}

/** Turns an archer that stays in snow into a stray. Both timers are statuses, so they are saved and show in views. */
function convertInSnow({ body, tuning: { snow, silent } }: ArcherRuleContext): void {
  if (!(snow.converts && body.has('inSnow') && body.thinking && body.health > 0)) {
    body.cure('chilled');
    body.cure('converting');
  } else if (!body.has('chilled')) body.afflict({ name: 'chilled' });
  else if (body.timeWith('converting') >= snow.takes && body.has('converting')) {
    body.cure('chilled');
    body.cure('converting');
    body.become('stray');
    if (!silent) body.sound('convert');
  } else if (body.timeWith('chilled') >= snow.startsAfter && !body.has('converting'))
    body.afflict({ name: 'converting' });
}

/** Armour is put on from the feet up, with this chance of stopping after each piece. So some archers lack a helmet. */
const SUIT_END_CHANCE = 0.25;
const LIT_PUMPKIN_CHANCE = 0.1;
const PICK_UP_WITHIN = 0.9;

function equipAtSpawn({ body, tuning: { spawn }, memory, random }: ArcherRuleContext): void {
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
      if (random.chance(SUIT_END_CHANCE)) break;
    }
  }
  memory.loots = lucky(spawn.looter);
  if (isHalloween(body.world) && !body.gear.head && random.chance(spawn.pumpkin)) {
    body.equip(random.chance(LIT_PUMPKIN_CHANCE) ? items.litPumpkin : items.pumpkin);
  }
}

function pickUpBetterItem({ body }: ArcherRuleContext): void {
  const { world } = body;
  const drop = world.drops.find(
    (each) => isNear(body, each, PICK_UP_WITHIN) && itemValue(each.item) > itemValue(body.gear[each.item.slot]),
  );
  if (!drop) return;
  world.take(drop);
  const old = body.equip(drop.item);
  if (old && !old.traits?.neverDrops) world.drop(old, body);
}

function dropLoot({ body, tuning: { drops }, random }: ArcherRuleContext, hit: Hit | undefined): void {
  const { world } = body;
  const killer = hit && world.actor(hit.source);
  if (drops.skull && killer?.tags.includes('charged') && !killer.has('tookASkull')) {
    killer.afflict({ name: 'tookASkull' });
    world.drop(items.skull, body);
  }
  if (!killer || killer !== killer.hero) return;
  for (const [slot, item] of Object.entries(body.gear)) {
    if (item.traits?.neverDrops || !random.chance(drops.gear)) continue;
    body.unequip(slot);
    world.drop(item, body);
  }
}

const FOOTSTEP_SECONDS = 0.4;

function stepArcher(context: ArcherRuleContext): void {
  const { body, tuning, memory } = context;
  applyWeather(context);
  convertInSnow(context);
  if (body.health === 0) return;
  sunburn(context);
  if (!body.thinking) return;
  if (memory.loots) pickUpBetterItem(context);
  const isWalking = (body.vx !== 0 || body.vy !== 0) && !body.mount;
  if (isWalking && !tuning.silent && body.beats(FOOTSTEP_SECONDS) > 0) body.sound(`${body.kind}Step`, { volume: 0.15 });
}

const skeleton = creature({
  brain: archerBrain,
  ...FIELD_BODY,
  width: 0.6,
  height: 1.99,
  health: 20,
  sitsLower: 0.6,
  tags: ['undead', 'skeleton'],
  fires: [arrow],
  start: (context) => {
    context.body.thinking = context.tuning.ai;
    equipAtSpawn(context);
  },
  step: stepArcher,
  die: dropLoot,
  gizmos: goalGizmos,
});

/** What an archer becomes in powder snow. Its arrows slow their victim. */
export const stray: Kind = skeleton.variant({
  brain: archerBrain.variant({
    name: 'stray',
    set: { snow: { converts: false }, drops: { skull: false }, shot: { slowTo: 0.85, slowSeconds: 30 } },
  }),
});

/** A skeleton with a bow, seen from above. It fights, hides from the sun, and changes in snow. */
export const archer: Kind = skeleton.variant({ becomes: [stray] });
