import { spawnSync } from 'node:child_process';

/** Runs a command in view. If it fails it has said why, so this process just ends with its status. */
export function run(command: string, args: string[], { cwd, env }: { cwd?: string; env?: object } = {}): void {
  const { status, error } = spawnSync(command, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
