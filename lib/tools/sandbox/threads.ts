import type { Report, SandboxJob } from './job';

interface Listener {
  onReport(report: Report): void;
  onCrash(why: string): void;
}

/** Gives a job to a thread, and returns what ends that job. */
export type StartSandbox = (job: SandboxJob, listener: Listener) => () => void;

type Spawn = (listener: Listener) => { post(job: SandboxJob): void; end(): void };

interface Thread extends ReturnType<Spawn> {
  listener?: Listener;
  isReusable: boolean;
}

/** A thread takes far longer to start than a job does, so one whose job ended well is kept for the next. */
export function reusingThreads(spawn: Spawn): StartSandbox {
  let spare: Thread | undefined;

  function open(): Thread {
    const thread: Thread = {
      isReusable: false,
      ...spawn({
        onReport(report) {
          thread.isReusable = report.is === 'done' && report.isReusable;
          thread.listener?.onReport(report);
        },
        onCrash(why) {
          if (spare === thread) spare = undefined;
          thread.listener?.onCrash(why);
        },
      }),
    };
    return thread;
  }

  return (job, listener) => {
    const thread = Object.assign(spare ?? open(), { listener, isReusable: false });
    spare = undefined;
    thread.post(job);
    return () => {
      Object.assign(thread, { listener: undefined });
      if (thread.isReusable && !spare) spare = thread;
      else thread.end();
    };
  };
}
