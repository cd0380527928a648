/** The code of earlier releases, from the repository's history. */
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Oldest first. A release is added after it is made, since a commit cannot hold its own hash. */
export const RELEASES = { '0.1.0': 'b863054', '0.2.0': '13b242e' };
export type Release = keyof typeof RELEASES;
export const PREVIOUS_RELEASE = Object.keys(RELEASES).at(-1) as Release;

/** Writes a release's source into an empty folder. The release runs on today's dependencies. */
export function checkOutRelease(release: Release, folder: string): void {
  const archive = ['archive', RELEASES[release], ':!test', ':!docs'];
  const input = execFileSync('git', archive, { cwd: ROOT, maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x', '-C', folder], { input });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
}
