// The thread that `startWatchdog` starts to watch the main thread.
import { Session } from 'node:inspector';
import { workerData } from 'node:worker_threads';
import { STALL_HANDLER, watchHeartbeat } from './heartbeat.js';

function watch(): void {
  watchHeartbeat(workerData.counters, (beats) => {
    // Only Node's inspector can run code on a thread that is stuck in a loop. This session opens no port.
    const session = new Session();
    session.connectToMainThread();
    // There is an answer only if the handler finds nothing wrong, because otherwise it ends the process.
    session.post('Runtime.evaluate', { expression: `${STALL_HANDLER}(${beats})\n//# sourceURL=node:watchdog` }, () => {
      setImmediate(() => session.disconnect());
      watch();
    });
  });
}

watch();
// This timer keeps the thread alive while it waits for an answer.
setInterval(() => {}, 60_000);
