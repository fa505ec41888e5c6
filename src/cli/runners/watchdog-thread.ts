import { Session } from 'node:inspector';
import { workerData } from 'node:worker_threads';
import { STALL_HANDLER, watchHeartbeat } from './heartbeat.js';

// Only the inspector can get a word in on a thread that is in a loop. It opens no port.
watchHeartbeat(workerData.counters, workerData.seconds, () => {
  const session = new Session();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: `${STALL_HANDLER}()\n//# sourceURL=node:watchdog` });
  // This keeps the thread, and so its question, alive until the process ends.
  setInterval(() => {}, 1000);
});
