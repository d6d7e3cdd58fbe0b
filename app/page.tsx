import { App } from '@/components/shell/app';
import { buildCatalog } from '@/lib/page/worker/catalog';

export default function Page() {
  return <App catalog={buildCatalog()} />;
}
