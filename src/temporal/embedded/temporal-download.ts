import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { EXE, isExecutable, runInstaller } from './programs.js';

/** Installs conda-forge's build under `folder` and returns the executable. `platform` selects another platform's build. */
export async function downloadWithConda(conda: string, folder: string, platform?: 'linux-64'): Promise<string> {
  const prefix = join(folder, 'env');
  const source = ['--override-channels', '--channel', 'conda-forge', 'temporalio-cli'];
  await runInstaller([conda, 'create', '--yes', '--prefix', prefix, ...source], {
    // With a package cache of its own, an install shares nothing with another, and leaves no second copy behind.
    CONDA_PKGS_DIRS: join(folder, 'packages'),
    ...(platform && { CONDA_SUBDIR: platform, CONDA_OVERRIDE_GLIBC: '2.36' }),
  });
  const executable = ['bin', 'Library/bin'].map((bin) => join(prefix, bin, `temporal${EXE}`)).find(isExecutable);
  if (!executable) throw new Error("conda-forge's temporalio-cli holds no executable named temporal.");
  return executable;
}

/** Has the SDK download its default build into the empty `folder`, and returns the executable. */
export async function downloadWithSdk(folder: string): Promise<string> {
  const { TestWorkflowEnvironment } = await import('@temporalio/testing');
  // The SDK downloads only on its way to starting a server.
  const environment = await TestWorkflowEnvironment.createLocal({
    server: {
      executable: { type: 'cached-download', downloadDir: folder },
      startupTimeout: '2 minutes',
      extraArgs: ['--output', 'none'],
    },
  });
  await environment.teardown();
  const [name] = await readdir(folder);
  if (!name) throw new Error("Temporal's SDK downloaded no executable.");
  return join(folder, name);
}
