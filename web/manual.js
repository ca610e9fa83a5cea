// Turns the authors' pages of docs/ into the editor's manual.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";

const PAGES = ["tutorial", "editor", "reference", "studio", "solver", "stages", "ships", "art", "sound", "games", "bulletml"];
/** An example that names a file of the reader's, or a look made from one, cannot run by itself. */
const NEEDS_FILES = /\bfile:|\bbackground:/;

/** @typedef {{path: string, text: string}} Example */
/** @typedef {{name: string, title: string, html: string, examples: Example[]}} Page */

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * @param {string} name
 * @param {string} folder
 * @returns {Page}
 */
function readPage(name, folder) {
  const markdown = readFileSync(`../docs/${name}.md`, "utf8").replaceAll("\r", "");
  /** @type {Example[]} */
  const examples = [];
  const marked = new Marked({
    renderer: {
      heading({ tokens, text, depth }) {
        const anchor = text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
        return `<h${depth + 1} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
      link({ href, tokens }) {
        const [, page = name, anchor = ""] = /^(?:([\w-]+)\.md)?(?:#(.*))?$/.exec(href) ?? [href, ""];
        const text = this.parser.parseInline(tokens);
        return PAGES.includes(page) ? `<a href="#" data-to="${page}#${anchor}">${text}</a>` : text;
      },
      image({ href, text }) {
        cpSync(join("../docs", href), join(folder, href));
        return `<img src="${href}" alt="${escaped(text)}" loading="lazy">`;
      },
      code({ text, lang }) {
        if (lang !== "ron" || NEEDS_FILES.test(text)) return `<pre data-language="${lang}" tabindex="0">${escaped(text)}</pre>`;
        const path = /^\/\/ (\S+\.ron)\n/.exec(text)?.[1] ?? `patterns/${name}-${examples.length + 1}.ron`;
        examples.push({ path, text: `${text}\n` });
        return `<pre data-language="ron" data-example="${examples.length - 1}" tabindex="0">${escaped(text)}</pre>`;
      },
    },
  });
  const html = marked.parse(markdown, { async: false });
  return { name, title: markdown.split("\n", 1)[0].replace("# ", ""), html, examples };
}

/** Writes manual.json, and the pictures that it shows. @param {string} folder */
export function writeManual(folder) {
  writeFileSync(join(folder, "manual.json"), JSON.stringify(PAGES.map((name) => readPage(name, folder))));
}
