import { Code, FormInput } from 'lucide-react';
import { useDraft } from '@/lib/page/store/draft';
import { announce } from '@/lib/page/store/notices';
import { showPane } from '@/lib/page/store/page';
import { closeYaml, discardYaml, openYaml } from '@/lib/page/store/yaml';
import { Button } from '../ui/button';

export function YamlToggle() {
  const isOpen = useDraft(({ yamlOpen }) => yamlOpen);
  const isBroken = useDraft(({ draft }) => draft?.yaml?.pending);
  function toggle(): void {
    showPane('setup');
    if (!isOpen) void openYaml();
    else if (isBroken)
      announce('The YAML has a problem, so the forms cannot show it.', {
        label: 'Discard these edits',
        run: discardYaml,
      });
    else closeYaml();
  }
  return (
    <Button icon={isOpen ? FormInput : Code} className="max-sm:px-2" onClick={toggle}>
      <span className="max-sm:sr-only">{isOpen ? 'Back to forms' : 'Edit as YAML'}</span>
    </Button>
  );
}
