// Names and writes the replays that a command leaves in its --witnesses folder.
import { join } from 'node:path';
import type { StoredReplay } from '../game/internal.js';
import { prepareOutputFolder, writeReplay } from './output-file.js';

const MAX_WORD_LENGTH = 40;

export class WitnessFolder {
  private readonly taken = new Set<string>();

  /** Makes the folder at once, so that one that cannot be written to is refused before any work is done. */
  constructor(
    private readonly folder: string,
    private readonly sceneFile: string | undefined,
  ) {
    prepareOutputFolder(folder);
  }

  /**
   * Writes a replay to a file of its own, and returns the file's path. The file is named after the user's `names`, and
   * then the command's own `labels`, which are used as they are.
   */
  write(replay: StoredReplay, names: readonly string[], labels: readonly (string | number)[]): string {
    // The user's names may hold characters that a file's name cannot, or may differ only in case.
    const words = names.map((name) => name.replace(/[^\p{L}\p{N}]+/gu, '_').slice(0, MAX_WORD_LENGTH));
    let stem = [...words, ...labels].join('-');
    while (this.taken.has(stem.toLowerCase())) stem += '_';
    this.taken.add(stem.toLowerCase());
    const file = join(this.folder, `${stem}.replay.json`);
    writeReplay(file, replay, this.sceneFile);
    return file;
  }
}
