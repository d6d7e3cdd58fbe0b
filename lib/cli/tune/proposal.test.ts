import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { startFakeServer } from '../../models/providers/testing/fake-server';
import { learnFromFailures, playBoth, vagueToolSet } from '../../tune/testing/tool-sets';
import { builtCommand } from '../testing/command';

const { reins, write } = builtCommand();

test('a proposal that ran out of money goes on with more, and prints a variant that can be pasted', async () => {
  const server = await startFakeServer(playBoth(learnFromFailures));
  onTestFinished(server.close);
  const input = { ...vagueToolSet(1, server.url, 2, 12), propose: { rounds: 1 } };
  const short = await reins(['tune', write('a.json', input), '--set', 'budgetUsd=0.01', '--json']);
  expect(JSON.parse(short.stdout).proposal.verdict).toBe('unfinished');
  expect(short.stderr).toContain('--resume and a larger --set budgetUsd');

  const { code, stdout } = await reins(['tune', 'a.json', '--resume']);
  expect(stdout).toContain('The new wording is better: it passed 12 of 12 held-out runs, against 6 of 12.');
  expect(stdout).toContain('\n- Handles requests.\n+ ');
  expect(code).toBe(0);
  // Two wordings on 24 cases, with two calls a run, and one question.
  expect(server.requests).toHaveLength(2 * 24 * 2 + 1);

  const variants = [{ name: 'current' }, ...parse(/variants:\n(.*?)\n\n/s.exec(stdout)[1])];
  const pasted = await reins(['tune', write('b.json', { ...input, variants }), '--no-propose']);
  expect(pasted.stdout).toContain('“proposed” beats “current”');
});
