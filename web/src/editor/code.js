// CodeMirror, set up for pattern files.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/**
 * @param {[RegExp, string][]} tokens
 * @param {{open: string, close: string}} block How a comment of several lines is written.
 * @param {string} [line] How one that ends with its line begins.
 */
function language(tokens, block, line) {
  return StreamLanguage.define({
    startState: () => ({ inComment: false }),
    token(stream, state) {
      if (state.inComment || stream.match(block.open)) {
        state.inComment = !(stream.skipTo(block.close) && stream.match(block.close));
        if (state.inComment) stream.skipToEnd();
        return "comment";
      }
      const kind = tokens.find(([pattern]) => stream.match(pattern))?.[1];
      if (!kind) stream.next();
      return kind ?? null;
    },
    languageData: { commentTokens: { line, block } },
  });
}

const ron = language(
  [
    [/^\/\/.*/, "comment"],
    [/^"(?:[^"\\]|\\.)*"?/, "string"],
    [/^(?:[-+]?\.?\d[\d._]*(?:e[-+]?\d+)?|true\b|false\b)/i, "number"],
    [/^[A-Z]\w*(?=\s*\()|^Vanish\b/, "keyword"],
    [/^[A-Z]\w*/, "atom"],
    [/^[a-z_]\w*/, "propertyName"],
  ],
  { open: "/*", close: "*/" },
  "//",
);

const xml = language(
  [
    [/^<[/?!]?[\w:]+|^[/?]?>/, "keyword"],
    [/^"[^"]*"?|^'[^']*'?/, "string"],
    [/^\$\w+/, "atom"],
    [/^\.?\d[\d.]*/, "number"],
    [/^[\w:]+/, "propertyName"],
  ],
  { open: "<!--", close: "-->" },
);

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#8186ad", fontStyle: "italic" },
  { tag: tags.string, color: "var(--mint)" },
  { tag: tags.number, color: "#7cc7ff" },
  { tag: tags.keyword, color: "var(--amber)" },
  { tag: tags.atom, color: "var(--rose)" },
  { tag: tags.propertyName, color: "#c9cbea" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--faint)", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--figures)", lineHeight: "1.55" },
    ".cm-gutters": { background: "var(--panel)", color: "#62668f", border: "none" },
    ".cm-activeLine": { background: "#ffffff0a" },
    ".cm-selectionBackground": { background: "#ffcc6b40 !important" },
  },
  { dark: true },
);

/** @typedef {{line: number, column: number, cause: string}} Problem Lines and columns count characters from 1. */

export class Code {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {() => void} onEdit
   */
  constructor(parent, onEdit) {
    this.#extensions = [
      [lineNumbers(), lintGutter(), history(), drawSelection(), highlightActiveLine(), bracketMatching()],
      [syntaxHighlighting(colours), theme, indentUnit.of("    "), EditorView.lineWrapping],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "The pattern's text" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /**
   * Shows another file. It is no edit, and cannot be undone.
   * @param {string} text
   * @param {boolean} isXml
   */
  load(text, isXml) {
    this.#view.setState(EditorState.create({ doc: text, extensions: [isXml ? xml : ron, this.#extensions] }));
  }

  /** As if the user had typed it. What is the same at either end stays put. @param {string} text */
  replace(text) {
    const old = this.text;
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.#view.dispatch({ changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) }, scrollIntoView: false });
  }

  /**
   * Puts the cursor there, and brings it into view.
   * @param {number} line
   * @param {number} column
   */
  point(line, column) {
    const { from, rest } = this.#locate(line, column);
    this.#view.dispatch({ selection: { anchor: from + rest.length, head: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  /**
   * CodeMirror counts UTF-16 units, and not characters.
   * @param {number} line
   * @param {number} column
   */
  #locate(line, column) {
    const { doc } = this.#view.state;
    const row = doc.line(Math.min(line, doc.lines));
    const before = [...row.text].slice(0, column - 1).join("");
    return { from: row.from + before.length, rest: row.text.slice(before.length) };
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const { state } = this.#view;
    const marks = problems.map(({ line, column, cause }) => {
      const { from, rest } = this.#locate(line, column);
      const word = /^(?:"[^"]*"|[\p{L}\p{N}_.]+|.)/u.exec(rest)?.[0] ?? "";
      return { from, to: from + word.length, severity: /** @type {const} */ ("error"), message: cause };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
