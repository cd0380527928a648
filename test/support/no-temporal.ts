/** Loaded with the quick tests. Every way to start a server, a spawned `billhook serve` included, reads TEMPORAL_CLI. */
process.env.TEMPORAL_CLI = 'withheld from *.test.ts (name the file *.temporal.ts if it needs a server)';
