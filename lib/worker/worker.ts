import { expose } from 'comlink';
import { documentApi } from './document-api';
import { logApi } from './log-api';
import { modelApi } from './model-api';
import { realToolsApi } from './real-tools-api';
import { runApi } from './run-api';

const api = { ...runApi, ...logApi, ...documentApi, ...modelApi, ...realToolsApi };

export type EngineApi = typeof api;

expose(api);
