import { workerData } from 'node:worker_threads';
import { expose, type Endpoint } from 'comlink';
import { Desk } from './desk';

expose(new Desk(), workerData as Endpoint);
