export { describeLoader, hostedLoader } from './loader.ts';
export { describeStorer, hostedStorer } from './storer.ts';
