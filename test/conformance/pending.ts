/** What `npm test` does not yet expect to pass: a whole file by its name, or one case as `file/case`. */
export const PENDING: readonly string[] = [
  'udfs',
  'functions/invoke-url-coding',
  'functions/invoke-static-numeric-methods',
  'functions/invoke-instance-methods',
  'functions/invoke-null-argument',
  'functions/invoke-unknown-method',
];
