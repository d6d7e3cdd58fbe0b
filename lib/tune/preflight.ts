// Apart from planning, so that a stored experiment with one of these mistakes still opens.
import { sentence } from '../core/format';
import { isSameJson } from '../core/json';
import type { Path } from '../core/paths';
import { findMisnamed } from '../run/misnamed-checks';
import type { Expectation } from '../scenario/expect-schema';
import { DocumentError, MOST_PROBLEMS, type Problem } from '../scenario/validation/problems';
import { createSandbox } from '../tools/sandbox/sandbox';
import type { StartSandbox } from '../tools/sandbox/threads';
import type { Plan } from './plan';

/** The page checks after every edit, and each compilation starts a sandbox. */
const compiles = new Set<string>();

async function findSyntaxError(code: string | undefined, start?: StartSandbox): Promise<string | undefined> {
  if (!code || compiles.has(code)) return undefined;
  const { text } = await createSandbox(start)({ code: `async () => {${code}\n}; return true;`, arguments: {} });
  if (text.startsWith('SyntaxError')) return `The JavaScript does not compile. ${text}`;
  compiles.add(code);
}

/** Throws a `DocumentError` for checks and JavaScript that no run could get right. */
export async function requireWorkable({ variants, cases }: Plan, start?: StartSandbox): Promise<void> {
  // A check may name a collection that only some cases bring.
  const world = Object.fromEntries(cases.flatMap((each) => Object.entries(each.world ?? {})));
  const scenarios = variants.map(({ scenario }) => ({ ...scenario, world: { ...world, ...scenario.world } }));
  const problems: Problem[] = [];
  async function check(at: Path, expect: Expectation = {}): Promise<void> {
    for (const { path, message } of findMisnamed(expect, scenarios))
      problems.push({ path: [...at, ...path], message: sentence(message) });
    const lacksReturn = expect.code && !/\breturn\b/.test(expect.code);
    const message = lacksReturn
      ? 'The JavaScript needs a return, of true or false.'
      : await findSyntaxError(expect.code, start);
    if (message) problems.push({ path: [...at, 'code'], message });
  }

  for (const [index, { expect, tools }] of scenarios.entries()) {
    const at = index === 0 ? [] : ['variants', index];
    if (index === 0 || !isSameJson(expect, scenarios[0]?.expect)) await check([...at, 'expect'], expect);
    for (const [place, { code }] of tools.entries()) {
      const isInherited = index > 0 && scenarios[0]?.tools.some((tool) => tool.code === code);
      const message = !isInherited && (await findSyntaxError(code, start));
      if (message) problems.push({ path: [...at, 'tools', place, 'code'], message });
    }
  }
  for (const [index, { expect }] of cases.entries())
    if (expect && problems.length < MOST_PROBLEMS) await check(['cases', index, 'expect'], expect);
  if (problems.length > 0) throw new DocumentError(problems);
}
