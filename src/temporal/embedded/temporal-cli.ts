import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { emulated } from './emulator.js';
import { EXE, findOnPath, isExecutable, runInstaller, type Command } from './programs.js';

export interface TemporalCliOptions {
  /** The TEMPORAL_CLI setting: a path, or a name on the PATH. */
  configured?: string;
  /** Tells the user of a download or an install. */
  say: (line: string) => void;
}

const STAGING = 'installing-';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
const canEmulate = process.platform === 'linux' && process.arch === 'arm64';

/** The command that runs the Temporal CLI, which is downloaded if this machine has none. */
export async function findTemporalCli({ configured, say }: TemporalCliOptions): Promise<Command> {
  if (configured) return [configuredCli(configured)];

  const installed = findOnPath('temporal');
  if (installed) return [installed];

  const native = cachePath(process.arch);
  const x64 = cachePath('x64');
  if (!isExecutable(native) && !(canEmulate && isExecutable(x64))) await download(say);
  return isExecutable(native) ? [native] : emulated(x64, say);
}

function configuredCli(configured: string): string {
  const path = findOnPath(configured) ?? resolve(configured);
  if (isExecutable(path)) return path;
  throw new Error(
    `TEMPORAL_CLI is ${JSON.stringify(configured)}, which is not an executable file. ` +
      'Set it to the path of the temporal program, or unset it and billhook will get one.',
  );
}

function cachePath(arch: string): string {
  const { XDG_CACHE_HOME = '' } = process.env;
  const caches = isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), '.cache');
  return join(caches, 'billhook', `temporal-${process.platform}-${arch}${EXE}`);
}

async function download(say: (line: string) => void): Promise<void> {
  const native = cachePath(process.arch);
  const conda = findOnPath('micromamba', 'mamba', 'conda');
  say(`Downloading the Temporal CLI from ${conda ? 'conda-forge' : 'Temporal'} into ${dirname(native)}, once…`);
  try {
    await (conda ? cacheFromConda(conda, say) : cacheAs(native, downloadWithSdk));
  } catch (cause) {
    throw new Error(
      'Could not download the Temporal CLI. Try again, or install it (https://docs.temporal.io/cli) and put it ' +
        `on the PATH or in TEMPORAL_CLI.\n${(cause as Error).message}`,
      { cause },
    );
  }
}

async function cacheFromConda(conda: string, say: (line: string) => void): Promise<void> {
  try {
    await cacheAs(cachePath(process.arch), (folder) => downloadWithConda(conda, folder));
  } catch (error) {
    if (!canEmulate) throw error;
    say('No Arm build could be downloaded. Trying the x86-64 build, which runs emulated and slower…');
    await cacheAs(cachePath('x64'), (folder) => downloadWithConda(conda, folder, 'linux-64'));
  }
}

/** Only a rename fills the cache, so neither an interrupted download nor a simultaneous one leaves half a file. */
async function cacheAs(path: string, downloadInto: (folder: string) => Promise<string>): Promise<void> {
  const cache = dirname(path);
  await mkdir(cache, { recursive: true });
  await removeAbandonedDownloads(cache);
  const staging = await mkdtemp(join(cache, STAGING));
  try {
    await rename(await downloadInto(staging), path);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function removeAbandonedDownloads(cache: string): Promise<void> {
  for (const name of await readdir(cache)) {
    if (!name.startsWith(STAGING)) continue;
    const folder = join(cache, name);
    const changed = await stat(folder).catch(() => undefined);
    if (changed && Date.now() - changed.mtimeMs > ABANDONED_AFTER_MS)
      await rm(folder, { recursive: true, force: true });
  }
}

/** Installs conda-forge's build under `folder` and returns the executable. `platform` selects another platform's build. */
async function downloadWithConda(conda: string, folder: string, platform?: 'linux-64'): Promise<string> {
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
async function downloadWithSdk(folder: string): Promise<string> {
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
