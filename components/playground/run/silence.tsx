import { useRun } from '@/lib/page/store/run';

/** A shorter silence is ordinary, and a count would only flicker. */
const COUNT_AFTER_SECONDS = 3;
const ADVISE_AFTER_SECONDS = 15;

/** Which server a step is waiting for, and for how long. `hasBegun`: some of the reply has come. */
export function Silence({ hasBegun }: { hasBegun?: boolean }) {
  const server = useRun(({ summary }) => summary?.silence?.server ?? 'the model');
  const seconds = useRun(({ summary }) => summary?.silence?.seconds ?? 0);
  if (hasBegun && seconds < COUNT_AFTER_SECONDS) return null;
  return (
    <>
      <p className="text-muted tabular-nums">
        <span className="motion-safe:animate-pulse">Waiting for {server}…</span>
        {seconds >= COUNT_AFTER_SECONDS && ` ${seconds} s`}
      </p>
      {seconds >= ADVISE_AFTER_SECONDS && (
        <p className="text-xs text-muted">
          It may be loading the model, thinking or stuck. If you press Stop, you can resume from this step.
        </p>
      )}
    </>
  );
}
