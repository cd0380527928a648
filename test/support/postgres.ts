import { randomBytes } from 'node:crypto';
import pg from 'pg';

export async function sql(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new database on the server that TEST_DATABASE_URL names. Returns its URL. */
export async function freshDatabase() {
  const server = process.env.TEST_DATABASE_URL;
  if (!server) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server on which the tests may create databases.');
  const name = `billhook_test_${randomBytes(6).toString('hex')}`;
  await sql(server, `create database ${name}`);
  return Object.assign(new URL(server), { pathname: `/${name}` }).href;
}
