import { expect, test } from '../e2e/support';
import { liveModel, reins } from './testing/support';

// So small a model cannot be expected to improve a prompt. This shows that its real replies go through the whole loop.
test('a real model rewrites a prompt from failed runs, and no gain is claimed from three held-out cases', async () => {
  const capitals = { France: 'Paris', Japan: 'Tokyo', Italy: 'Rome', Spain: 'Madrid', Egypt: 'Cairo', Peru: 'Lima' };
  const { result } = await reins('tune', {
    system: 'You are a pirate. Never name a city. Talk only about the sea.',
    task: 'Ask.',
    model: liveModel({ maxOutputTokens: 30 }),
    supportModel: liveModel({ maxOutputTokens: 120 }),
    cases: Object.entries(capitals).map(([country, city]) => ({
      task: `What is the capital of ${country}?`,
      expect: { answerHas: [city], answerLacks: ['capital'] },
    })),
    propose: { rounds: 2 },
    budgetUsd: 0.05,
  }).done;
  const { proposal, headline, costUsd, supportUsd, errors } = result;
  console.log(headline, JSON.stringify(proposal.rounds));
  expect(errors).toEqual([]);
  expect(proposal.rounds.length).toBeGreaterThan(0);
  expect(['nothing-better', 'could-be-chance']).toContain(proposal.verdict);
  expect(supportUsd).toBeGreaterThan(0);
  expect(costUsd + supportUsd).toBeLessThanOrEqual(0.05);
});
