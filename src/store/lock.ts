import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../runtime/failure.js';

/**
 * Locks a folder, because two processes on one PGlite folder lose rows silently. Each process writes its claim before
 * it looks for other claims, so at most one gets the lock. A dead process's claim is ignored. Returns a function that
 * unlocks.
 */
export function lockFolder(folder: string): () => void {
  const claims = `${folder}.lock`;
  const ours = join(claims, String(process.pid));
  mkdirSync(claims, { recursive: true, mode: 0o700 });
  writeFileSync(ours, '');

  for (const pid of readdirSync(claims).filter((name) => /^\d+$/.test(name) && Number(name) !== process.pid)) {
    if (isRunning(Number(pid))) {
      rmSync(ours);
      throw new Failure(
        'store_locked',
        `The embedded store in ${folder} is open in process ${pid}. Stop that process, or set another BILLHOOK_DATA_DIR.`,
      );
    }
    rmSync(join(claims, pid), { force: true });
  }
  return () => rmSync(ours, { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
