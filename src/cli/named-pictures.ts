// Lists the pictures that a scene names. The server runs this on a thread of its own, which loads the scene as it is on
// disk now, so that an edit which throws or never ends cannot stop the server.
import { parentPort, workerData } from 'node:worker_threads';
import { picturesOfLevelsReadBy } from './level-pictures.js';
import { loadScene } from './load-scene.js';

// Each name is a path from the file that mentions it. Whatever else in a scene names a picture must be listed here too.
const names = await picturesOfLevelsReadBy(() => loadScene(workerData as string));
parentPort?.postMessage(names);
