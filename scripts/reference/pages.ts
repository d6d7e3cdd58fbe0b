import { caseReference } from './cases';
import { commandReference } from './commands';
import { eventReference } from './events';
import { guardReference } from './guards';
import { lessonReference } from './lessons';
import { libraryReference } from './library';
import { limitReference } from './limits';
import { lintRuleReference } from './lint-rules';
import { mockRuleReference } from './mock-rules';
import { scenarioReference } from './scenario';

const NOTICE = '<!-- Generated from the code by scripts/reference. Run `npm run docs` after changing it. -->';

const WRITERS = {
  'docs/guards.md': guardReference,
  'docs/scenario.md': scenarioReference,
  'docs/reference/cases.md': caseReference,
  'docs/reference/commands.md': commandReference,
  'docs/reference/events.md': eventReference,
  'docs/reference/lessons.md': lessonReference,
  'docs/reference/library.md': libraryReference,
  'docs/reference/limits.md': limitReference,
  'docs/reference/lint-rules.md': lintRuleReference,
  'docs/reference/mock-rules.md': mockRuleReference,
};

export const PAGES = Object.entries(WRITERS).map(([path, write]) => ({ path, text: `${NOTICE}\n\n${write()}` }));
