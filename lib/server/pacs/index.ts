export { readPacsConfig, type PacsConfig } from './config';
export { pullStudy, type PullOptions } from './pull';
export { PacsError } from './request';
export { searchPacs, type PacsExam, type PacsSearch } from './search';
