import { FILES } from './sets/files';
import { MAIL } from './sets/mail';
import { ORDERS } from './sets/orders';
import { SEARCH } from './sets/search';
import { TEST_RUNNER } from './sets/test-runner';
import type { ToolSet } from './sets/tool-set';

/** Plain data, so that the page can load it without the schemas. */
export const TOOL_SETS: ToolSet[] = [FILES, ORDERS, SEARCH, MAIL, TEST_RUNNER];
