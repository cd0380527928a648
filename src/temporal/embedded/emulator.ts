import { existsSync } from 'node:fs';
import { findOnPath, runInstaller, type Command } from './programs.js';

const PACKAGES = ['qemu-user-static', 'libc6-amd64-cross'];
const X64_LIBRARIES = '/usr/x86_64-linux-gnu';

/** The command that runs an x86-64 program on Linux Arm. Installs the emulator if it is missing and we are root. */
export async function emulated(program: string, say: (line: string) => void): Promise<Command> {
  const qemu = findQemu() ?? (await installQemu(say));
  if (!qemu) {
    throw new Error(
      'conda-forge offered only the x86-64 build of the Temporal CLI, which needs an emulator on this machine. ' +
        `Set TEMPORAL_CLI to a native build or, on Debian and Ubuntu, run:\n` +
        `  sudo apt-get update && sudo apt-get install -y ${PACKAGES.join(' ')}`,
    );
  }
  return [qemu, '-L', X64_LIBRARIES, program];
}

function findQemu(): string | undefined {
  const hasLoader = existsSync(`${X64_LIBRARIES}/lib64/ld-linux-x86-64.so.2`);
  return hasLoader ? findOnPath('qemu-x86_64-static', 'qemu-x86_64') : undefined;
}

async function installQemu(say: (line: string) => void): Promise<string | undefined> {
  const aptGet = findOnPath('apt-get');
  if (!aptGet || process.getuid?.() !== 0) return undefined;

  say(`Installing ${PACKAGES.join(' and ')}, to run the x86-64 Temporal CLI on Arm…`);
  const apt = (...args: string[]): Promise<void> =>
    runInstaller([aptGet, '-o', 'DPkg::Lock::Timeout=300', ...args], { DEBIAN_FRONTEND: 'noninteractive' });
  const install = (): Promise<void> => apt('install', '-y', '--no-install-recommends', ...PACKAGES);
  // A new machine has no package lists, and an old one has stale ones. One bad source need not stop the install.
  await install().catch(() => apt('update').then(install, install));
  return findQemu();
}
