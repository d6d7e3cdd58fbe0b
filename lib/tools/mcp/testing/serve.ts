import { onTestFinished } from 'vitest';
import { startMcpServer } from './server';

export async function serveMcp(options?) {
  const server = await startMcpServer(options);
  onTestFinished(server.close);
  return server;
}
