import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let root;

/** A new empty folder, removed when the run ends. */
export function scratchFolder() {
  if (!root) {
    root = mkdtempSync(join(tmpdir(), 'billhook-test-'));
    process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(root, 'folder-'));
}
