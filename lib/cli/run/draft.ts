import { describeArguments } from '../../models/mock/plan/notation';
import { DOUBTS } from '../../models/mock/vocabulary';
import { previewPlan } from '../../run/mock-plan';
import type { Scenario } from '../../scenario/schema';
import { oneLine, say } from '../terminal';

/** Shows the plan that the mock has drafted. One that the scenario states is known to its author. */
export function printDraft(scenario: Scenario): void {
  const plan = previewPlan(scenario);
  if (!plan?.isDraft) return;
  say(['dim', 'Plan, drafted from the task:']);
  for (const [at, step] of plan.steps.entries()) {
    const number = `  ${at + 1}. `;
    if (step.tool) say(number, step.tool, ['dim', ` ${oneLine(describeArguments(step), 200)}`.trimEnd()]);
    else
      say(
        number,
        ['yellow', 'Not understood: '],
        `"${oneLine(step.for ?? '', 200)}". ${step.doubt ? DOUBTS[step.doubt] : ''}`,
      );
  }
  if (plan.steps.some(({ tool }) => !tool)) say(['dim', 'Write the calls in model.plan, or use a real model.']);
}
