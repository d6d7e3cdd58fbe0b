import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE } from '../lib/core/limits';
import { sumOf } from '../lib/core/sum';
import { buildCli } from '../scripts/build/bundles';
import { run } from '../scripts/run-command';
import { inScratch, measured } from './audit';
import { writeClaudeFolder } from './claude-folder';
import { type Figure, growth, SCALE } from './figure';

const PEER = 'ccusage@20.0.24';
const LARGE = 2048;

/** Offline, with an empty home folder, so that it sees no other session. */
function runPeer(scratch: string, config: string) {
  const startedAt = performance.now();
  const command = [join(scratch, 'node_modules/ccusage/src/cli.js'), 'claude', 'daily', '--offline', '--json'];
  const env = { HOME: join(scratch, 'home'), CLAUDE_CONFIG_DIR: config, NODE_ENV: 'production' as const };
  const { totals } = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8', cwd: env.HOME, env }));
  return { seconds: (performance.now() - startedAt) / 1000, tokens: totals.totalTokens, usd: totals.totalCost };
}

export function benchAuditFolder(dataFolder: string): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    await buildCli(join(scratch, 'dist'));
    run('npm', ['install', '--prefix', scratch, '--ignore-scripts', '--no-audit', '--no-fund', '--silent', PEER]);
    mkdirSync(join(scratch, 'home'));
    const times: number[] = [];
    const figures = [Math.round(LARGE / SCALE), LARGE].flatMap((size): Figure[] => {
      const config = join(scratch, String(size));
      writeClaudeFolder(dataFolder, join(config, 'projects'), size * MEGABYTE);
      const { seconds, megabytes, lines } = measured(join(scratch, 'dist/reins.js'), 'audit', config, '--json');
      times.push(seconds);
      const peer = runPeer(scratch, config);
      const total = (key: string) => sumOf(lines, (line) => JSON.parse(line)[key]);
      return [
        { name: `\`reins audit\` on ${size} MB of ${lines.length} Claude Code sessions`, value: seconds, unit: 's' },
        { name: 'Its peak resident memory', value: megabytes, unit: 'MB', atMost: 500 },
        { name: `${PEER} on the same folder`, value: peer.seconds, unit: 's' },
        { name: "Reins's time over the peer's", value: seconds / peer.seconds, unit: 'times', atMost: 1 },
        { name: 'Their tokens differ by', value: Math.abs(total('tokens') - peer.tokens), unit: 'tokens', atMost: 0 },
        { name: 'Their costs differ by', value: Math.abs(total('costUsd') - peer.usd) * 100, unit: 'cents', atMost: 1 },
      ];
    });
    const [small = NaN, large = NaN] = times;
    return [...figures, growth('time', small, large)];
  });
}
