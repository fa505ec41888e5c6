// A level as a save or a replay holds it: rows of letters, what those letters stand for, and its moving platforms.

import { inSave, refuse, type Stored, show } from '../../core/index.js';
import type { Level } from '../../level/index.js';
import {
  checkedPlatforms,
  checkedRules,
  isTerrainLetter,
  MAX_LEVEL_SIDE,
  MAX_TERRAINS,
  parseRows,
  rowsOf,
  rulesOf,
  type Terrain,
} from '../../level/internal.js';
import type { SceneSpec } from '../definitions/scene.js';
import { withSceneLetters } from '../systems/map-terrains.js';

/** Only a level that has moving platforms has `platforms`. The checks return copies, so a save shares nothing with the world. */
export function saveLevel(level: Level): Stored {
  const platforms = level.platforms && checkedPlatforms(level.platforms, inSave, level.name);
  return { level: rowsOf(level), terrain: saveTerrains(level), ...(platforms && { platforms }) };
}

/** Says what each letter of a level's rows stands for. The order is that of the tiles' numbers. */
export function saveTerrains({ name, terrains = [] }: Level): unknown[][] {
  return terrains.map((each) => [each.letter, each.name, ...(rulesOf(each) ? [checkedRules(each, inSave, name)] : [])]);
}

/**
 * The level keeps the terrains that it was saved with, and gains those that the scene has added since.
 *
 * @param prefix What an error puts before the name of a field.
 */
export function loadLevel(scene: SceneSpec, stored: Stored, prefix: string): Level {
  const terrains = loadTerrains(stored.terrain, `${prefix}terrain`);
  const place = `${prefix}level`;
  const rows = inSave.list(stored.level, place, MAX_LEVEL_SIDE).map((row) => inSave.text(row, place));
  const level = parseRows(rows.join('\n'), place, terrains);
  const [stray] = level.spawns;
  if (stray) refuse('save', `${level.name}, ${stray.where}`, `${show(stray.type)} is not a tile.`);
  const platforms = checkedPlatforms(stored.platforms ?? [], inSave, `${prefix}platforms`);
  return withSceneLetters({ ...level, platforms }, scene);
}

function loadTerrains(data: unknown, place: string): Terrain[] {
  const letters = new Set<string>();
  return inSave.list(data, place, MAX_TERRAINS).map((entry, i) => {
    const at = `${place}[${i}]`;
    const [letter, name, rules = {}] = inSave.list(entry, at, 3);
    if (!isTerrainLetter(letter) || letters.has(letter))
      return inSave.wrong(letter, at, 'a letter that stands for no other tile');
    letters.add(letter);
    return { letter, name: inSave.text(name, at), ...checkedRules(rules, inSave, `${at}[2]`) };
  });
}
