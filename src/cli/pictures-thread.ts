// Lists the pictures that a scene names. The server runs this on a thread of its own, which loads the scene as it is on
// disk now, so that an edit which throws or never ends cannot stop the server.
import { parentPort, workerData } from 'node:worker_threads';
import { readKindSheet } from '../formats/internal.js';
import type { Kind } from '../world/index.js';
import { picturesOfLevelsReadBy } from './level-pictures.js';
import { isScene, loadScene } from './load-scene.js';

// Each name is a path from the file that mentions it. Whatever else in a scene names a picture must be listed here too.
let ofKinds: string[] = [];
const ofLevels = await picturesOfLevelsReadBy(async () => {
  const { scene } = await loadScene(workerData as string);
  if (isScene(scene)) ofKinds = scene.kinds.flatMap(picturesOfKind);
});
parentPort?.postMessage([...ofLevels, ...ofKinds]);

function picturesOfKind({ sheet, clips }: Kind): readonly string[] {
  try {
    // An imported picture is a URL here, and the page has it in the scene's bundle.
    return sheet ? readKindSheet(sheet, clips).pictures.filter((name) => !/^(data|file):/.test(name)) : [];
  } catch {
    // The page reads the same sheet, and reports the fault.
    return [];
  }
}
