import type { ScenarioInput } from '../formats/scenario-schema';

export interface Lesson {
  id: string;
  /** As shipped it fails its own `expect`: the guards that would fix it are off. */
  scenario: ScenarioInput & { name: string };
}
