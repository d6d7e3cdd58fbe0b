import { lazy, Suspense } from 'react';
import { useScenarioSchema } from '@/components/forms/schema';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/field';
import { useDark } from '@/components/ui/use-dark';
import { useDraft } from '@/lib/page/store/draft';
import { discardYaml, typeYaml } from '@/lib/page/store/yaml';
import { describeProblem } from '@/lib/scenario/validation/problems';

const YamlEditor = lazy(() => import('@/components/editor/yaml-editor'));

export function YamlPanel() {
  const text = useDraft(({ draft }) => draft?.yaml?.text ?? '');
  const problems = useDraft(({ yamlProblems }) => yamlProblems);
  const schema = useScenarioSchema();
  const dark = useDark();
  const loading = <p className="p-4 text-muted">Loading the editor…</p>;
  return (
    <div className="flex h-full flex-col">
      <div className="min-h-0 grow">
        <Suspense fallback={loading}>
          {schema ? (
            <YamlEditor text={text} problems={problems} schema={schema} dark={dark} onChange={typeYaml} />
          ) : (
            loading
          )}
        </Suspense>
      </div>
      {problems.length > 0 && (
        <div className="flex items-start justify-between gap-3 border-t p-3">
          <ErrorText>{problems.slice(0, 4).map(describeProblem).join('\n')}</ErrorText>
          <Button small onClick={discardYaml}>
            Discard these edits
          </Button>
        </div>
      )}
    </div>
  );
}
