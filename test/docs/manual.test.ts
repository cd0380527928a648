import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { allCommands } from '../../src/cli/commands.js';
import { describeRoutes } from '../../src/server/api/routes/index.js';
import { parseSettings } from '../../src/server/config/index.js';
import { settingsSchema } from '../../src/server/config/settings.js';
import { accessDocumentSchema } from '../../src/store/shapes.js';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const manual = readdirSync(new URL('docs', root), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const CODE_BLOCK = /^ *```[^]*?^ *```/gm;
const proseOf = (page) => read(page).replace(CODE_BLOCK, '');
const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => new URL(link, new URL(page, root)));

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  proseOf(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) => heading.toLowerCase().replace(/[^\w -]/g, ''))
    .map((words) => `#${words.replaceAll(' ', '-')}`);

/** The rows of a page's tables that begin with code, with that code in place of the first cell. */
const rowsOf = (page) =>
  [...read(page).matchAll(/^\| `([^`]+)` +\|(.*)/gm)].map(([, code, rest]) => [
    code,
    ...rest.split('|').map((cell) => cell.trim().replaceAll('`', '')),
  ]);

describe('the manual', () => {
  const commands = Object.values(allCommands({})).flat();

  it('links only to files and headings that exist', () => {
    const isBroken = (link) => !existsSync(link) || (link.hash && !anchorsOf(link).includes(link.hash));
    const broken = ['README.md', 'CHANGELOG.md', ...manual].flatMap((page) =>
      linksOf(page).flatMap((link) => (isBroken(link) ? `${page}: ${link.href}` : [])),
    );
    assert.deepEqual(broken, []);
  });

  it('lists every page on its first page', () => {
    const listed = linksOf('docs/README.md').map(({ href }) => href);
    assert.deepEqual(
      manual.filter((page) => !listed.includes(new URL(page, root).href)),
      ['docs/README.md'],
    );
  });

  it('shows no command or option that billhook lacks', () => {
    const typed = ['README.md', ...manual].flatMap((page) => [
      ...(proseOf(page).match(/(?<=`billhook )(?!is ready)[^`]+/g) ?? []),
      ...(read(page).match(CODE_BLOCK) ?? []).flatMap(
        (block) => block.match(/(?<=(^ *|\$ |npx |\| )billhook )[^|#\n]+/gm) ?? [],
      ),
    ]);
    const isWrong = (line) => {
      const [first, second, ...rest] = line.trim().split(' ');
      const named = commands.find((each) => each.name() === first);
      const hasSubcommand = named?.commands.length > 0 && /^[a-z]/.test(second ?? '');
      const command = hasSubcommand ? named.commands.find((each) => each.name() === second) : named;
      const options = [second, ...rest].filter((word) => word?.startsWith('--') && word !== '--help');
      return !command || options.some((option) => !command.options.some(({ long }) => long === option));
    };
    assert.ok(typed.length > 100);
    assert.deepEqual(typed.filter(isWrong), []);
  });

  describe('has in its reference', () => {
    it('every command', () => {
      const names = commands.flatMap((each) =>
        each.commands.length > 0 ? each.commands.map((sub) => `${each.name()} ${sub.name()}`) : each.name(),
      );
      const listed = rowsOf('docs/reference/commands.md').flatMap(
        ([code]) => code.match(/(?<=^billhook )[a-z]+( [a-z]+)?/g) ?? [],
      );
      assert.deepEqual(listed.sort(), names.sort());
    });

    it('every setting, with its default', () => {
      const rows = rowsOf('docs/reference/settings.md');
      assert.deepEqual(rows.map(([name]) => name).sort(), Object.keys(settingsSchema.shape).sort());
      assert.deepEqual(parseSettings(Object.fromEntries(rows)), parseSettings({}));
    });

    it('every route, with the lowest role that may call it', () => {
      assert.deepEqual(
        rowsOf('docs/reference/api.md')
          .map(([route, role]) => `${route} ${role}`)
          .sort(),
        describeRoutes()
          .map(({ method, path, least = 'admin' }) => `${method.toUpperCase()} ${path} ${least}`)
          .sort(),
      );
    });

    it('every field of the access document and of its subscriptions', () => {
      const { shape } = accessDocumentSchema;
      const ofSubscription = Object.keys(shape.subscriptions.element.shape).map((name) => `subscriptions[].${name}`);
      const listed = rowsOf('docs/reference/access-document.md').map(([name]) => name);
      assert.deepEqual(
        [...Object.keys(shape), ...ofSubscription].filter((name) => !listed.includes(name)),
        [],
      );
    });
  });
});
