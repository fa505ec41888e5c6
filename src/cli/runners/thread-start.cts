// Piscina tries `require` first, and Node aborts the whole process when a thread is ended while it requires an ES module.
export = async (task: import('./thread.js').ThreadTask): Promise<unknown> => (await import('./thread.js')).run(task);
