/** Runs tasks one at a time, in the order given. One that fails does not hold up the next. */
export function createQueue() {
  let last: Promise<unknown> = Promise.resolve();
  return <Value>(task: () => Value | Promise<Value>): Promise<Value> => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}
