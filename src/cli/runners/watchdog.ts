import { PULSE, WHERE } from './pulse.js';

const LOOK_EVERY_MS = 100;
const ANSWER_MS = 2000;

/** Calls `bark` once, if a pulse that has begun then stands still for `seconds`. Returns the way to stop watching. */
export function watch(pulse: Float64Array, seconds: number, bark: () => void): () => void {
  let beats = 0;
  // Counting looks, and not reading the clock, forgives a machine that has been asleep.
  let stillLooks = 0;
  const timer = setInterval(() => {
    stillLooks = beats > 0 && pulse[PULSE.beats] === beats ? stillLooks + 1 : 0;
    beats = pulse[PULSE.beats];
    if (stillLooks * LOOK_EVERY_MS < seconds * 1000) return;
    clearInterval(timer);
    bark();
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}

/** Where in the user's code the thread that has a task is. The inspector can interrupt a loop to ask, and opens no port. */
export async function placeOfTask(task: number): Promise<string | null> {
  if (!process.features.inspector) return null;
  const { Session } = await import('node:inspector');
  const session = new Session();
  // The name keeps the question's own frame from being taken for the user's.
  const expression = `${WHERE}(${task})\n//# sourceURL=node:watchdog`;
  const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression } });
  let timer: NodeJS.Timeout | undefined;
  const place = await new Promise<string | null>((resolve) => {
    timer = setTimeout(resolve, ANSWER_MS, null);
    session.connect();
    session.on('NodeWorker.attachedToWorker', ({ params: { sessionId } }) =>
      session.post('NodeWorker.sendMessageToWorker', { sessionId, message }),
    );
    session.on('NodeWorker.receivedMessageFromWorker', ({ params }) => {
      const answer = JSON.parse(params.message).result?.result?.value;
      // A session must not be disconnected from within its own event.
      if (answer !== undefined) setImmediate(resolve, answer);
    });
    session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  });
  clearTimeout(timer);
  session.disconnect();
  return place;
}
