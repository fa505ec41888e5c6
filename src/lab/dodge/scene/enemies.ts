// Lists a scene's enemies with their attacks. An enemy and its attached parts are one enemy, which has all their attacks.
import type { Settings } from '../../../brain/index.js';
import type { GameSpec } from '../../../game/internal.js';
import { declaredKinds, type KindInfo } from '../../parts.js';
import { groupBy } from '../../text.js';
import { type AttackEntry, type AttackInfo, attacksOf } from '../attacks.js';

/** A kind of creature that is not on the hero's side, and that has a brain or has a part with one. */
export interface EnemyInfo {
  readonly name: string;
  readonly attacks: readonly AttackInfo[];
}

export function declaredEnemies(definition: GameSpec, set: Settings | undefined): EnemyInfo[] {
  const { catalog } = definition;
  if (!catalog) return [];
  const creatures = declaredKinds(definition, set).filter((each) => !each.isOnHerosSide && !each.isProjectile);
  return catalog.names.flatMap((name) => {
    const kinds = [name, ...catalog.partKindsOf(name)].flatMap((kind) =>
      creatures.filter((each) => each.name === kind),
    );
    if (kinds.length === 0 || catalog.isOnlyPart(name)) return [];
    const all = kinds.flatMap((kind) => attacksOf(kind).map((attack) => ({ kind, attack })));
    return { name, attacks: groupBy(all, ({ attack }) => attack.name).map((same) => joinAttacks(name, same)) };
  });
}

/** The names of the kinds of enemy that have any attack. */
export function attackersAmong(enemies: readonly EnemyInfo[]): Set<string> {
  return new Set(enemies.filter(({ attacks }) => attacks.length > 0).map(({ name }) => name));
}

/** Makes one attack of what several brains have under the same name. */
function joinAttacks(enemy: string, same: readonly { kind: KindInfo; attack: AttackInfo }[]): AttackInfo {
  const partKindOf = ({ name }: KindInfo): string | undefined => (name === enemy ? undefined : name);
  const entries: AttackEntry[] = [];
  const states = same.flatMap(({ kind, attack }) =>
    attack.states.map((each) => ({ ...each, partKind: partKindOf(kind) })),
  );
  const joined = { name: same[0].attack.name, entries, states };
  for (const { kind, attack } of same) {
    // If an owner names the attack too, it begins with the owner, and the part only carries it out.
    const isLed = same.some((other) => kind.owners.includes(other.kind.name));
    for (const entry of attack.entries)
      entries.push({ ...entry, attack: joined, partKind: partKindOf(kind), isDeclared: entry.isDeclared && !isLed });
  }
  return joined;
}
