import { proxy } from 'comlink';
import { documentApi } from './document-api';
import { lessonApi } from './lesson-api';
import { logApi } from './log-api';
import { modelApi } from './model-api';
import { realToolsApi } from './real-tools-api';
import { runApi } from './run-api';
import { serve } from './serve';

const tune = async () => proxy((await import('./tune-api')).tuneApi);
const caseWriter = async () => proxy((await import('./draft-cases')).draftCasesApi);

const api = { tune, caseWriter, ...runApi, ...logApi, ...documentApi, ...modelApi, ...lessonApi, ...realToolsApi };

export type EngineApi = typeof api;

serve(api);
