import { describeChanges } from '@/lib/scenario/edits/diff';
import type { ScenarioInput } from '@/lib/scenario/schema';

export function LearnerChanges({ base, input }: { base: ScenarioInput; input: ScenarioInput }) {
  return (
    <ul className="flex flex-col gap-1.5 text-xs wrap-anywhere">
      {describeChanges(base, input).map(({ place, before, after }, index) => (
        <li key={index} className="flex flex-wrap items-baseline gap-1.5 rounded-lg border px-2.5 py-1.5">
          <code className="mr-auto font-semibold">{place}</code>
          {before !== undefined && (
            <del className="rounded bg-red-soft px-1.5 py-0.5 text-red no-underline">
              <span className="sr-only">was </span>− {before}
            </del>
          )}
          {after !== undefined && (
            <ins className="rounded bg-green-soft px-1.5 py-0.5 text-green no-underline">
              <span className="sr-only">is now </span>+ {after}
            </ins>
          )}
        </li>
      ))}
    </ul>
  );
}
