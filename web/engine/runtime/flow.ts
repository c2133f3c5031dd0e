/** Work that gives its results one after another. */

/** Runs up to `engine.workers` tasks at once and yields their results in order. */
export async function* inOrder<Task, Result>(
  engine: { signal: AbortSignal; workers: number },
  tasks: Iterable<Task>,
  run: (task: Task) => Promise<Result>,
): AsyncGenerator<Result> {
  const remaining = tasks[Symbol.iterator]();
  const started: Promise<Result>[] = [];
  let running = 0;
  let stopped = false;

  async function track(task: Task): Promise<Result> {
    running += 1;
    const result = await run(task);
    running -= 1;
    return result;
  }

  function stop(): void {
    stopped = true;
  }

  // Running ahead keeps workers busy behind one slow task; the bound keeps results from piling up.
  function fill(): void {
    while (!stopped && running < engine.workers && started.length < 2 * engine.workers) {
      let result: Promise<Result>;
      try {
        const next = remaining.next();
        if (next.done) return;
        result = track(next.value);
      } catch (error) {
        stop();
        result = Promise.reject(error as Error);
      }
      started.push(result);
      result.then(fill, stop);
    }
  }

  try {
    fill();
    while (started.length > 0) {
      const result = await started[0];
      engine.signal.throwIfAborted();
      void started.shift();
      fill();
      yield result;
    }
  } finally {
    stop();
  }
}

/** Everything that a computation gives, whether at once or progressively. */
export async function* results<Result>(
  work: Promise<Result> | AsyncIterable<Result>,
): AsyncGenerator<Result> {
  if (Symbol.asyncIterator in work) yield* work;
  else yield await work;
}

/** The last of a computation's results. */
export async function finished<Result>(
  work: Promise<Result> | AsyncIterable<Result>,
): Promise<Result> {
  let last: { result: Result } | undefined;
  for await (const result of results(work)) last = { result };
  if (!last) throw new Error("The computation ended without a result.");
  return last.result;
}
