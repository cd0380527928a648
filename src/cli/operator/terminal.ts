/** All output goes through here, so that text from a customer or a provider cannot send control codes to a terminal. */
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { ApiClient } from '../../server/api/client.js';
import type { Environment } from '../../server/config/index.js';
import { connect } from './connect.js';

/** `process`, or a stand-in for it. */
export interface Host {
  stdin: Readable & { isTTY?: boolean };
  stdout: Writable;
  stderr: Writable & { isTTY?: boolean; columns?: number };
  exitCode?: number | string | null;
}

export interface Terminal {
  environment: () => Environment;
  /** The running service's API. Reading this throws if the settings have no token for it. */
  api: ApiClient;
  input: Host['stdin'];
  /** Whether the command was given --json. */
  json: boolean;
  /** Prints the command's result on standard output. */
  print: (lines: string | string[]) => void;
  /** Like `print`, but waits until the reader has taken the lines. Resolves to false if the pipe has been closed. */
  printAndWait: (lines: string[]) => Promise<boolean>;
  /** Prints `value` as JSON, or else the lines that are meant for people. */
  answer: (value: unknown, lines: string | string[]) => void;
  /** Prints remarks and errors on standard error. */
  note: (lines: string | string[]) => void;
  progress: (line: string) => void;
  /** Sets the exit code to 1, and carries on. */
  fail: () => void;
}

const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const CLEAR_LINE = '\r\x1b[K';
const LOGGED_PROGRESS_EVERY_MS = 2000;

/** Escapes control characters as JSON does, so that printed JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escapeCharacter);
}

export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function createTerminal(host: Host, environment: () => Environment): Terminal {
  const { stdout, stderr } = host;
  let logged = { line: '', at: Date.now() };
  let progressIsOnScreen = false;
  let api: ApiClient | undefined;

  // `| head` closes the pipe. A command that acts still finishes its work, and its exit code still reports on that work.
  for (const stream of [stdout, stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }

  function write(stream: Writable, lines: string | string[], done?: (error?: Error | null) => void): void {
    if (progressIsOnScreen) stderr.write(CLEAR_LINE);
    progressIsOnScreen = false;
    const text = [lines].flat().map((line) => `${printable(line)}\n`);
    stream.write(text.join(''), done);
  }

  const terminal: Terminal = {
    environment,
    json: false,
    get api() {
      return (api ??= connect(environment()));
    },
    get input() {
      return host.stdin;
    },
    print: (lines) => write(stdout, lines),
    printAndWait: (lines) => new Promise((resolve) => write(stdout, lines, (error) => resolve(!error))),
    answer: (value, lines) => write(stdout, terminal.json ? JSON.stringify(value, null, 2).split('\n') : lines),
    note: (lines) => write(stderr, lines),
    progress(line) {
      if (stderr.isTTY) {
        stderr.write(CLEAR_LINE + printable(line).slice(0, (stderr.columns ?? 80) - 1));
        progressIsOnScreen = true;
      } else if (line !== logged.line && Date.now() - logged.at >= LOGGED_PROGRESS_EVERY_MS) {
        write(stderr, line);
        logged = { line, at: Date.now() };
      }
    },
    fail() {
      host.exitCode = 1;
    },
  };
  return terminal;
}

/** Throws unless a person types yes. Each command that calls this has `--yes` to skip the question. */
export async function confirm(terminal: Terminal, warning: string): Promise<void> {
  if (!terminal.input.isTTY)
    throw new Error(`${warning} Nothing was changed, since there is nobody to ask. Pass --yes.`);
  terminal.note(`${warning} Type yes to go on.`);
  const lines = createInterface(terminal.input);
  const answer = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (String(answer.value).trim().toLowerCase() !== 'yes') throw new Error('Nothing was changed.');
}
