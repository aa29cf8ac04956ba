/** What `npm test` does not yet expect to pass: a whole file by its name, or one case as `file/case`. */
export const PENDING: readonly string[] = [
  'foreach',
  'formats',
  'functions',
  'groups',
  'joins',
  'piggybank',
  'relations',
  'schemaless',
  'scripts',
  'syntax',
  'types',
  'udfs',
];
