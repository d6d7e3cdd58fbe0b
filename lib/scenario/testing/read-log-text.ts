import { readRunLog } from '../run-log';

export const readLogText = (text) => readRunLog([Buffer.from(text)], 'run.jsonl');
