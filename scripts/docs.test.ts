import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runScenario } from '../lib/run/testing/run-scenario';
import { readScenario } from '../lib/scenario/yaml/scenario-file';

const inDocs = readdirSync('docs', { recursive: true }).map((name) => join('docs', name));
const PAGES = ['README.md', 'CHANGELOG.md', ...inDocs.filter((path) => path.endsWith('.md'))];

const read = (path) => readFileSync(path, 'utf8');
const proseOf = (path) => read(path).replace(/^```.*?^```/gms, '');

/** As GitHub makes them from the headings. */
function anchorsIn(path) {
  const headings = proseOf(path).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(page, link) {
  const [file, anchor] = link.split('#');
  const target = file ? join(dirname(page), file) : page;
  return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor));
}

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const links = proseOf(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  expect(links.filter((link) => !resolves(page, link))).toEqual([]);
});

const SCENARIOS = [
  ...inDocs.filter((path) => path.endsWith('.yaml')).map((path) => [path, read(path)]),
  ...PAGES.flatMap((page) => (read(page).match(/(?<=^```yaml\n).*?(?=^```)/gms) ?? []).map((text) => [page, text])),
].filter(([, text]) => /^task:/m.test(text) && !/^ +mcp:/m.test(text));

test.each(SCENARIOS)('the scenario in %s runs', async (_page, text) => {
  const { status } = await runScenario(readScenario(text).input);
  expect(status).not.toBe('failed');
});
