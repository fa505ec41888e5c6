import { isRecord, refuse, show } from '../../core/index.js';
import type { Draft } from '../draft.js';
import type { Files, Source } from '../files.js';
import { inLevel, parsed } from '../schema.js';
import { jsonIn } from '../syntax.js';
import { levelDrafter } from './level.js';
import { levelSchema, projectSchema } from './schema.js';

/** One of a file's levels, not yet read. */
export interface Choice {
  readonly title: string;
  /** The world that it is in, if the project has several. */
  readonly world?: string;
  readonly draft: () => Promise<Draft>;
}

export function ldtkLevels(data: unknown, source: Source, files: Files): Choice[] {
  const project = parsed(projectSchema, data, source.file);
  const draftLevel = levelDrafter(project, files.budget);
  const load = async (level: unknown, from: Source, place: string): Promise<Draft> => {
    if (!isRecord(level) || level.layerInstances != null || !level.externalRelPath)
      return draftLevel(parsed(levelSchema, level, place), place);
    const external = await files.follow(
      from,
      inLevel.text(level.externalRelPath, `${place} › externalRelPath`),
      'level file',
    );
    return load(jsonIn(external.text, external.file), external, external.file);
  };
  const choices = [{ identifier: undefined, levels: project.levels }, ...project.worlds].flatMap(
    ({ identifier, levels }) =>
      levels.map((level) => ({
        title: level.identifier,
        world: identifier,
        draft: () => load(level, source, `${source.file} › level ${show(level.identifier)}`),
      })),
  );
  return choices.length > 0 ? choices : refuse('level', source.file, 'this LDtk project has no levels.');
}
