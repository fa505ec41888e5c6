/**
 * Work that may have to wait for a rewind. It yields what each rewind returns. Almost every rewind is over at once, and
 * a bot must then answer at once too, which an async function could not do.
 */
export type Coroutine<Result> = Generator<void | Promise<void>, Result, void>;

/** Does the work to its end. It returns a promise only if the work has yielded one. */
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
