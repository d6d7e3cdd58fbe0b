import { spawnSync } from 'node:child_process';

/** Runs a command with its output shown. If it fails, this process exits with the same status. */
export function run(command: string, args: string[], { cwd, env }: { cwd?: string; env?: object } = {}): void {
  const { status, error } = spawnSync(command, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
