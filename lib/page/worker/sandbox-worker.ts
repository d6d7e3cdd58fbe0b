import { evaluate } from '../../tools/sandbox/evaluate';
import type { Job } from '../../tools/sandbox/job';

addEventListener('message', ({ data }: MessageEvent<Job>) => void evaluate(data, (report) => postMessage(report)));
