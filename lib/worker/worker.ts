import { expose } from 'comlink';
import { documentApi } from './document-api';
import { logApi } from './log-api';
import { modelApi } from './model-api';
import { runApi } from './run-api';

const api = { ...runApi, ...logApi, ...documentApi, ...modelApi };

export type EngineApi = typeof api;

expose(api);
