import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { LESSONS } from '../lib/lessons';

const LANGUAGES = [
  { key: 'code', file: 'snippet.mts', command: [process.execPath, '--import', 'tsx'] },
  { key: 'python', file: 'snippet.py', command: ['python3'] },
];

for (const { id, scenario } of LESSONS) {
  for (const { key, file, command } of LANGUAGES) {
    test(`${id}: ${file} runs alone, and prints what it says`, async () => {
      const snippet = scenario.lesson[key];
      const path = test.info().outputPath(file);
      await writeFile(path, snippet);
      const [program, ...args] = command;
      const { stdout } = await promisify(execFile)(program, [...args, path], {
        env: { ...process.env, FORCE_COLOR: '0' },
      });
      const promised = snippet.split(' Prints:\n')[1].replace(/^(\/\/|#) /gm, '');
      expect(stdout.trimEnd()).toBe(promised);
    });
  }
}
