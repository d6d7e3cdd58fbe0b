import { expect, test } from '../e2e/support';
import { liveModel, reins } from './testing/support';

// So small a model cannot be expected to improve a prompt. It writes on past its cap, and that has to be paid for,
// reported and never taken for a rewrite.
test('a real model is asked for better wording, within the budget, and no gain is claimed', async () => {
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
    propose: { rounds: 1 },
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
