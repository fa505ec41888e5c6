import { getOwn, inArgument, toSeconds } from '../../core/index.js';
import { checkedItem, checkedStatus, type Item, type Status } from '../things.js';
import { ActorState } from './actor-state.js';
import { NO_GEAR } from './extras.js';

const SHARE_OFF_BY_ARMOUR = 0.04;
const MOST_ARMOUR = 20;

/** An actor's gear and statuses. */
export abstract class EquippedActor extends ActorState {
  get gear(): Readonly<Record<string, Item>> {
    return this.extras?.gear ?? NO_GEAR;
  }

  equip(item: Item, slot = item?.slot): Item | undefined {
    const checked = checkedItem(item, inArgument, 'equip › item');
    const old = getOwn(this.gear, inArgument.name(slot, 'equip › slot'));
    this.needExtras().gear = Object.freeze({ ...this.gear, [slot]: checked });
    return old;
  }

  unequip(slot: string): Item | undefined {
    const old = getOwn(this.gear, slot);
    if (old)
      this.needExtras().gear = Object.freeze(
        Object.fromEntries(Object.entries(this.gear).filter(([key]) => key !== slot)),
      );
    return old;
  }

  wearOut(slot: string, amount: number): void {
    const item = getOwn(this.gear, slot);
    if (inArgument.number(amount, 'wearOut › amount', { min: 0 }) === 0 || item?.durability === undefined) return;
    const wear = (item.wear ?? 0) + amount;
    if (wear < item.durability) this.equip({ ...item, wear }, slot);
    else {
      this.unequip(slot);
      this.onBroken(item);
    }
  }

  afterArmour(damage: number): number {
    if (!this.extras) return damage;
    const armour = Object.entries(this.gear).reduce(
      (sum, [slot, item]) => sum + (item.slot === slot ? (item.armour ?? 0) : 0),
      0,
    );
    return damage * (1 - Math.min(armour, MOST_ARMOUR) * SHARE_OFF_BY_ARMOUR);
  }

  afflict(status: Status): void {
    const checked = checkedStatus(status, inArgument, 'afflict › status');
    this.needExtras().afflict(checked);
  }

  cure(status: string): void {
    this.extras?.cure(status);
  }

  has(status: string): boolean {
    return this.extras?.status(status) !== undefined;
  }

  timeWith(status: string): number {
    const { extras } = this;
    const held = extras?.status(status);
    return extras && held ? toSeconds(extras.clock - held.since) : 0;
  }

  protected abstract onBroken(item: Item): void;
}
