import { open } from 'node:fs/promises';
import { hasCode } from '../connect.js';
import type { Terminal } from '../terminal.js';

export interface TableFile {
  /** The file's name, for messages. */
  name: string;
  input: AsyncIterable<Buffer>;
  /** How much of the file has been read, from 0 to 1. A pipe has no size, so its share is `undefined`. */
  shareRead: () => number | undefined;
}

/** The path "-" is standard input. The file is opened when `input` is first read. */
export function openTableFile(terminal: Terminal, path: string): TableFile {
  if (path === '-') return { name: 'Standard input', input: terminal.input, shareRead: () => undefined };
  let [size, read] = [0, 0];
  async function* input(): AsyncGenerator<Buffer> {
    try {
      const file = await open(path);
      ({ size } = await file.stat());
      for await (const chunk of file.createReadStream() as AsyncIterable<Buffer>) {
        read += chunk.length;
        yield chunk;
      }
    } catch (error) {
      if (hasCode(error, 'ENOENT')) throw new Error(`There is no file ${path}.`, { cause: error });
      throw hasCode(error, 'EISDIR') ? new Error(`${path} is a folder.`) : error;
    }
  }
  return { name: path, input: input(), shareRead: () => (size > 0 ? Math.min(read / size, 1) : undefined) };
}
