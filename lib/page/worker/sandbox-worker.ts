import { evaluate } from '../../tools/sandbox/evaluate';
import type { SandboxJob } from '../../tools/sandbox/job';

addEventListener(
  'message',
  ({ data }: MessageEvent<SandboxJob>) => void evaluate(data, (report) => postMessage(report)),
);
