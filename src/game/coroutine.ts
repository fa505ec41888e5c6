/**
 * Work that may have to wait for a rewind, and so yields what each rewind returns. Almost every rewind finishes at
 * once, and a bot must then answer at once too. An async function could not do that.
 */
export type Coroutine<Result> = Generator<void | Promise<void>, Result, void>;

/** Runs a coroutine to its end. It returns a promise only if the coroutine has yielded a promise. */
export function runCoroutine<Result>(work: Coroutine<Result>, last = work.next()): Result | Promise<Result> {
  for (let step = last; ; step = work.next()) {
    if (step.done) return step.value;
    if (step.value)
      return step.value.then(
        () => runCoroutine(work),
        (error) => runCoroutine(work, work.throw(error)),
      );
  }
}
