import { HAND_OFF } from '../../core/roles';
import { BUILT_IN_TOOLS } from '../../core/tool';
import { GUARDS } from '../../guards/registry';
import { accessAt } from '../../run/ports';
import type { SandboxJob } from '../../tools/sandbox/job';
import { createSandbox } from '../../tools/sandbox/sandbox';
import { environment } from './environment';

const RESERVED = [
  HAND_OFF,
  ...[...BUILT_IN_TOOLS, ...GUARDS.flatMap(({ tools = [] }) => tools)].map(({ name }) => name),
];

const runCode = createSandbox(environment.startSandbox);
let listing: AbortController | undefined;

/** What a person does with real tools outside a run, each at the press of a button. */
export const realToolsApi = {
  tryCode: (job: SandboxJob) => runCode(job),

  async listMcpOffers(url: string, taken: string[]) {
    listing = new AbortController();
    const { signal } = listing;
    const { listMcpOffers } = await import('../../tools/mcp/offers');
    return listMcpOffers(url, (origin) => accessAt(origin, environment), [...RESERVED, ...taken], signal);
  },

  cancelMcpListing: () => listing?.abort(),
};
