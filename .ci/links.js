// Fails if a Markdown file of an installed package links to a file that the package lacks.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** An inline link or image, a link's definition, or an HTML attribute. */
const LINK = /\]\(<?([^)\s>]+)|^\[[^\]]+\]: +(\S+)|\b(?:href|src)="([^"]+)"/gm;
const CODE = /^```[^]*?^```|`[^`\n]*`/gm;

for (const root of process.argv.slice(2)) {
  const pages = readdirSync(root, { recursive: true }).filter((name) => /^(?!node_modules).*\.md$/.test(name));
  for (const page of pages) {
    for (const match of readFileSync(join(root, page), 'utf8').replace(CODE, '').matchAll(LINK)) {
      const link = match[1] ?? match[2] ?? match[3];
      if (/^([a-z]+:|#)/.test(link)) continue;
      const target = join(root, dirname(page), decodeURIComponent(link.split('#')[0]));
      if (existsSync(target) && !relative(root, target).startsWith('..')) continue;
      console.error(`${join(root, page)} links to ${link}, which is not in the package. See "files" in package.json.`);
      process.exitCode = 1;
    }
  }
}
