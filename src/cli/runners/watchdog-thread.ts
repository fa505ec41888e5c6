// The thread that `withWatchdog` starts to watch the main thread.
import { Session } from 'node:inspector';
import { workerData } from 'node:worker_threads';
import { STALL_HANDLER, watchHeartbeat } from './heartbeat.js';

// Only Node's inspector can run code on a thread that is stuck in a loop. This session opens no port.
watchHeartbeat(workerData.counters, workerData.seconds, () => {
  const session = new Session();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: `${STALL_HANDLER}()\n//# sourceURL=node:watchdog` });
  // The timer keeps this thread, and so its request, alive until the process ends.
  setInterval(() => {}, 1000);
});
