import { parentPort } from 'node:worker_threads';
import { evaluate } from '../tools/sandbox/evaluate';

parentPort?.on('message', (job) => evaluate(job, (report) => parentPort?.postMessage(report)));
