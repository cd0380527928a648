/** Reads what billhook has stored, straight from PostgreSQL and Temporal, with the sealed values opened. */
import { WorkflowNotFoundError, type Client } from '@temporalio/client';
import pMap from 'p-map';
import type { Sealer } from '../src/runtime/seal.js';
import type { ReceivedEvent, Restore, Stored } from './observations.js';
import { query } from './postgres.js';

const SEALED = /v1\.[\w-]{38,}/g;

/** Every row of every table, including tables that are added after this was written. */
export async function readTables(url: string, sealer: Sealer): Promise<Stored[]> {
  const tables = await query<{ name: string }>(
    url,
    "select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname not in ('pg_catalog', 'information_schema')",
  );
  const stored: Stored[] = [];
  for (const { name } of tables) {
    const rows = await query<{ text: string }>(url, `select to_json(t)::text as text from ${name} t`);
    stored.push(...rows.map(({ text }) => ({ where: `the table ${name}`, text: opened(text, sealer) })));
  }
  return stored;
}

/** Every run in billhook's namespace, with its id and its search attributes. */
export function readHistories(client: Client, sealer: Sealer): Promise<Stored[]> {
  return pMap(
    client.workflow.list(),
    async ({ workflowId, runId, type, raw }) => {
      const history = await client.workflow
        .getHandle(workflowId, runId)
        .fetchHistory()
        .catch((error: unknown) => {
          // The list can still show a history that has just been deleted.
          if (!(error instanceof WorkflowNotFoundError)) throw error;
        });
      const text = history ? opened(textOf([raw, history]), sealer) : '';
      return { where: `the history of ${type} ${workflowId}`, text };
    },
    { concurrency: 8 },
  );
}

/** The notifications and events that the replaced database had, and the restored one lacks, and the latter's accounts. */
export async function readLostRows(
  { replaced, restored }: { replaced: string; restored: string },
  sealer: Sealer,
): Promise<Pick<Restore, 'notifications' | 'events' | 'accountsInBackup'>> {
  async function lostRows<Row extends { id: string }>(table: string): Promise<Row[]> {
    const kept = new Set((await query<Row>(restored, `select id from billhook.${table}`)).map(({ id }) => id));
    return (await query<Row>(replaced, `select * from billhook.${table}`)).filter(({ id }) => !kept.has(id));
  }
  const others = ['notifications', 'timeline', 'invoices'].map((table) => `select account from billhook.${table}`);
  const codes = ['select code from billhook.accounts', ...others].join(' union ');
  return {
    accountsInBackup: (await query<{ code: string | null }>(restored, codes)).flatMap(({ code }) => code ?? []),
    notifications: (await lostRows('notifications')).map(({ id }) => id),
    events: (await lostRows<{ id: string; sealed_body: string }>('events')).map(({ id, sealed_body: body }) => ({
      id,
      ...(JSON.parse(sealer.open(body)) as Omit<ReceivedEvent, 'id'>),
    })),
  };
}

/** A sealed value can hold other sealed values. */
export function opened(text: string, sealer: Sealer): string {
  return text.replace(SEALED, (sealed) => opened(sealer.open(sealed), sealer));
}

/** Payloads are bytes, which JSON would turn into base64. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return typeof value === 'object' && value ? Object.values(value).map(textOf).filter(Boolean).join(' ') : '';
}
