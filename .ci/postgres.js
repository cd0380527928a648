// Prints the URL of a private PostgreSQL server, and keeps it running until this process is told to stop.
import { once } from 'node:events';
import { clearInterval, setInterval } from 'node:timers';
import { startPostgres } from '../chaos/postgres.ts';

const postgres = await startPostgres();
const keepAlive = setInterval(() => undefined, 60_000);
console.log(postgres.url);
await once(process, 'SIGTERM');
await postgres.stop();
clearInterval(keepAlive);
