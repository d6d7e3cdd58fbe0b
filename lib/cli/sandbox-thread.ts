import { parentPort, workerData } from 'node:worker_threads';
import { evaluate } from '../tools/sandbox/evaluate';

await evaluate(workerData, (report) => parentPort?.postMessage(report));
