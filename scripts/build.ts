// Builds the command into dist/ and the page into out/. `npm run build -- cli` builds the command alone.
import { buildCli } from './build/bundles';
import { unlessFresh } from './build/fingerprint';
import { buildPage } from './build/page';

const SHARED = ['lib', 'scripts', 'package.json', 'package-lock.json', 'tsconfig.json'];

await unlessFresh('dist/reins.js', SHARED, () => buildCli('dist'));
if (!process.argv.includes('cli')) {
  await unlessFresh('out/index.html', [...SHARED, 'app', 'components', 'public', 'next.config.ts'], buildPage);
}
