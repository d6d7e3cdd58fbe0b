import { writeFileSync } from 'node:fs';
import { PAGES } from './reference/pages';

for (const { path, text } of PAGES) writeFileSync(path, text);
