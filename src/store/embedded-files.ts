/** Makes PGlite's commits survive a power cut. By default PGlite turns fsync off, and its file system ignores fsync. */
import { closeSync, existsSync, fstatSync, fsyncSync, openSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** The part of Emscripten's file system for Node that is used here. `nfd` is Node's file descriptor. */
interface EmscriptenModule {
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd: number }) => number };
    /** Turns Node's errors into the ones that PostgreSQL expects. */
    tryFSOperation: (operation: () => void) => void;
  };
}

class SyncingFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

function addFsync(module: unknown): void {
  const { NODEFS } = module as EmscriptenModule;
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    NODEFS.tryFSOperation(() => sync(nfd));
    return 0;
  };
}

function sync(descriptor: number): void {
  // Windows cannot sync a folder, and does not need to.
  if (process.platform !== 'win32' || !fstatSync(descriptor).isDirectory()) fsyncSync(descriptor);
}

export async function openDurably(folder: string): Promise<PGlite> {
  const isNew = !existsSync(join(folder, 'PG_VERSION'));
  const client = await PGlite.create({
    dataDir: folder,
    fs: new SyncingFS(folder),
    // -F turns fsync off. The write-ahead log uses fdatasync by default, which Emscripten cannot pass on to Node.
    startParams: [...PGlite.defaultStartParams.filter((each) => each !== '-F'), '-c', 'wal_sync_method=fsync'],
  });
  // PGlite unpacks a new database itself, so PostgreSQL does not know that those files have yet to be synced.
  if (isNew) syncFolder(resolve(folder));
  return client;
}

function syncFolder(folder: string): void {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const folders = entries.filter((entry) => entry.isDirectory());
  for (const { parentPath, name } of files) syncPath(join(parentPath, name), 'r+');
  for (const { parentPath, name } of folders) syncPath(join(parentPath, name), 'r');
  for (const path of [folder, dirname(folder)]) syncPath(path, 'r');
}

function syncPath(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    sync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
