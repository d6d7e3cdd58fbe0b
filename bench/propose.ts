import assert from 'node:assert/strict';
import { startFakeServer } from '../lib/models/providers/testing/fake-server';
import type { Trial } from '../lib/tune/experiment';
import { type Proposal, readProposal } from '../lib/tune/propose/outcome';
import { planProposal } from '../lib/tune/propose/plan';
import { runProposal } from '../lib/tune/propose/run-proposal';
import { prepareVariants } from '../lib/tune/run-experiment';
import { learnFromFailures, onlyReword, playBoth, vagueToolSet } from '../lib/tune/testing/tool-sets';
import type { Figure } from './figure';
import { OFFLINE } from './wanderer';

const SETS = 20;
/** In words. A task shares two with its tool's description, so even the right tool is sometimes passed over. */
const LUCK = 2.5;

async function proposeOnEachSet(propose: (prompt: string) => string): Promise<Proposal[]> {
  const server = await startFakeServer(playBoth(propose, LUCK));
  const proposals: Proposal[] = [];
  try {
    for (let seed = 0; seed < SETS; seed++) {
      const plan = await planProposal(vagueToolSet(seed, server.url));
      const trials: Trial[] = [];
      const prepared = await prepareVariants(plan, { ...OFFLINE, fetch });
      await runProposal(plan, prepared, { onTrial: (trial) => trials.push(trial) });
      const { proposal, report } = readProposal(plan, trials, false, trials);
      assert.deepEqual([report.errors, proposal.verdict === 'unfinished'], [[], false]);
      proposals.push(proposal);
    }
  } finally {
    await server.close();
  }
  return proposals;
}

const countLifted = (proposals: Proposal[]) =>
  proposals.filter(({ heldOut: [before, after] = [] }) => before && after && after.passed > before.passed).length;
const countClaimed = (proposals: Proposal[]) => proposals.filter(({ verdict }) => verdict === 'better').length;

export async function benchPropose(): Promise<Figure[]> {
  const [learning, rewording] = [await proposeOnEachSet(learnFromFailures), await proposeOnEachSet(onlyReword)];
  const unit = `of ${SETS}`;
  return [
    { name: 'A proposer that learns lifts the held-out score', value: countLifted(learning), unit, atLeast: 18 },
    { name: '  and a gain is claimed', value: countClaimed(learning), unit },
    { name: 'One that only rewords lifts it by luck', value: countLifted(rewording), unit },
    { name: '  and a gain is claimed', value: countClaimed(rewording), unit, atMost: 1 },
  ];
}
