/** How long work may keep its thread before timers and messages get a turn. */
const SLICE_MS = 12;

/** A timer would do, but browsers hold nested ones back by 4 ms, and those of a hidden tab by a second. */
function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Gives a function for long work to await often. It lets other tasks run once the work has used up its time slice. */
export function createYielder(): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < sliceEnd) return undefined;
    return yieldToEvents().then(() => {
      sliceEnd = performance.now() + SLICE_MS;
    });
  };
}
