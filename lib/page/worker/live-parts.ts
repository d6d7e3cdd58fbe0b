import { accessTo, type PreparedScenario } from '../../run/prepare';
import { realModelOf } from '../../scenario/schema';

/** Downloads what a run's real calls need. Were that to fail in mid-call, the call would count as possibly made. */
export async function loadLiveParts({ scenario, environment }: PreparedScenario): Promise<void> {
  if (scenario.tools.some(({ mcp }) => mcp)) await import('../../tools/mcp/servers');
  const model = realModelOf(scenario);
  if (!model) return;
  const { createRealModel } = await import('../../models/providers/real-model');
  await createRealModel(model, accessTo(model, environment));
}
