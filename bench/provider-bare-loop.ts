// Sends recorded requests four at a time, and reads each reply without parsing it: bare-loop.js URL REQUESTS_FILE
import { readFileSync } from 'node:fs';

const [url = '', file = ''] = process.argv.slice(2);
const bodies: object[] = JSON.parse(readFileSync(file, 'utf8'));
const queue = bodies.values();

async function work(): Promise<void> {
  for (const body of queue) {
    const headers = { 'content-type': 'application/json' };
    await (await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })).text();
  }
}

await Promise.all([work(), work(), work(), work()]);
