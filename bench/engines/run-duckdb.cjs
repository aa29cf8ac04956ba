// Runs a file of SQL. Plain CommonJS, so that no loader counts toward DuckDB's time.
const { readFileSync } = require('node:fs');
const { DuckDBConnection } = require('@duckdb/node-api');

DuckDBConnection.create().then((connection) => connection.run(readFileSync(process.argv[2], 'utf8')));
