import type { Settings } from '../../brain/index.js';
import type { GameSpec, KindWithBrain, LiveGame, LiveGameActor } from '../../game/internal.js';
import { type PartInfo, toPartInfo, withDescendants } from './parts.js';

/** A kind that has a brain, as it is tuned. */
export interface KindInfo extends Omit<KindWithBrain, 'description'> {
  readonly root: PartInfo;
  readonly parts: readonly PartInfo[];
}

/** The kinds that a scene declares. A game of the user's own has none until `addSubject` has seen its actors. */
export function declaredKinds({ catalog }: GameSpec, set: Settings = {}): KindInfo[] {
  return catalog?.brains(set).map(toKindInfo) ?? [];
}

/** Adds the kind of an actor that has a brain to a list, unless it is there already. */
export function addKindOf(kindInfos: KindInfo[], { hero }: LiveGame, actor: LiveGameActor): void {
  const { id, kind: name, team, projectile: isProjectile, brain } = actor;
  if (!brain || kindInfos.some((kindInfo) => kindInfo.name === name)) return;
  const [isHero, isOnHerosSide] = [id === hero.id, team === hero.team];
  kindInfos.push(toKindInfo({ name, isHero, isOnHerosSide, isProjectile, clips: {}, description: brain.describe() }));
}

function toKindInfo({ description, ...kind }: KindWithBrain): KindInfo {
  const root = toPartInfo(description.root, kind.name);
  return { ...kind, root, parts: withDescendants(root) };
}
